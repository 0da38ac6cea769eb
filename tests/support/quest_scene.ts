// A small quest on a level built in code. The hero starts at the origin, facing +Z, with his sword out.
import type { Vec3 } from "../../src/math/vector.ts";
import { createPlacement } from "../../src/math/placement.ts";
import { RADIANS } from "../../src/math/angles.ts";
import { idleIntent, type Intent, STEP_SECONDS } from "../../src/character/intent.ts";
import type { QuestEvent } from "../../src/game/quest/actor.ts";
import { createQuest } from "../../src/game/quest/quest.ts";
import type { Quest } from "../../src/game/quest/state.ts";
import { stepQuest } from "../../src/game/quest/step.ts";
import { MOVESET } from "./driver.ts";
import { floor, type Shape, worldOf } from "./scenes.ts";
import { CharacterRules } from "../../src/character/character_rules.ts";

/** A position, and degrees of yaw. */
export type Spot = [...Vec3, number?];

const FAR_OFF: Record<string, Spot> = { dummy: [-70, 0, 0], base: [70, 0, 0], "beacon.far": [0, 0, -70] };

export function questOn(spots: Record<string, Spot>, shapes: Shape[] = [floor()]): Quest {
  const world = worldOf(...shapes);
  const markers = Object.entries({ ...FAR_OFF, ...spots })
    .map(([name, [x, y, z, degrees = 0]]) => [name, createPlacement([x, y, z], degrees * RADIANS)] as const);
  const hero = new CharacterRules(MOVESET, { world, tuning: { lungeDistance: 0 }, armed: true });
  return createQuest(new Map(markers), hero, world, { moveset: MOVESET });
}

/** Holds an intent, or asks for one at each step, and returns the events. */
export function playFor(
  quest: Quest,
  seconds: number,
  intent: Partial<Intent> | (() => Partial<Intent> | void) = {},
): QuestEvent[] {
  for (let step = 0; step < Math.round(seconds / STEP_SECONDS); step++) {
    stepQuest(quest, { ...idleIntent(), ...(typeof intent === "function" ? intent() ?? {} : intent) });
  }
  return quest.events.splice(0);
}

export function countOf(events: QuestEvent[], kind: QuestEvent["kind"]): number {
  return events.filter((event) => event.kind === kind).length;
}
