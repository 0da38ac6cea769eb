// Teaches each move when it is first needed, until it has been done.
import { STEP_SECONDS } from "../../mod.ts";
import { levelDistance } from "./geometry.ts";
import { type Arena, isHunting, nearestHunter } from "./hunting.ts";
import type { Enemy } from "./enemy.ts";

export interface Lesson {
  /** The button to show beside it. */
  readonly button: "attack" | "lock" | "guard" | "heavy" | "dodge" | null;
  readonly text: string;
}

const LESSONS = {
  chain: { button: "attack", text: "Strike. Three in a row end in a harder blow" },
  lock: { button: "lock", text: "Keep your enemy in view by locking on" },
  guard: { button: "guard", text: "Hold to guard" },
  parry: { button: "guard", text: "Press just as the blade falls to parry, then strike" },
  heavy: { button: "heavy", text: "A heavy blow breaks a guard" },
  hammer: { button: "dodge", text: "No guard stops a hammer: roll aside" },
  overhead: { button: "dodge", text: "A red flash means a blow that breaks your guard: roll aside" },
  switching: { button: null, text: "Flick the view aside to change your target" },
} as const satisfies Record<string, Lesson>;

type Name = keyof typeof LESSONS;

/** A lesson is given up after it has been shown for these seconds. */
const MOST_SECONDS = 9;
/** Metres from an enemy, or the dummy. */
const NEAR = 8;

interface Classroom extends Arena {
  readonly robots: readonly Enemy[];
  readonly champion: Enemy | null;
  readonly dummy: Pick<Enemy, "position">;
}

export class Lessons {
  /** A swordsman has stopped one of the hero's blows. */
  hasMetGuard = false;
  readonly #shown = new Map<Name, number>();

  learn(name: Name): void {
    this.#shown.set(name, Infinity);
  }

  /** The lesson to show in this step. */
  step(room: Classroom): Lesson | null {
    const { hero } = room, needed = this.#needed(room);
    const name = needed.find((name) => (this.#shown.get(name) ?? 0) < MOST_SECONDS);
    if (!name || hero.locomotion.state === "dead") return null;
    this.#shown.set(name, (this.#shown.get(name) ?? 0) + STEP_SECONDS);
    const { button } = LESSONS[name];
    const isDone = name === "chain" ? hero.blow === "finisher" : button === "lock" && hero.target !== null;
    if (isDone || (button === "dodge" && hero.locomotion.state === "dodge")) this.learn(name);
    return LESSONS[name];
  }

  /** The most pressing first. */
  #needed(room: Classroom): Name[] {
    const { hero, robots, champion, dummy, enemies } = room, foe = nearestHunter(room);
    if (levelDistance((foe ?? dummy).position, hero.position) > NEAR) return [];
    if (!foe) return ["chain"];
    const switching: Name[] = hero.target && enemies.filter(isHunting).length > 1 ? ["switching"] : [];
    if (robots.includes(foe)) return ["hammer", "lock", ...switching];
    const first: Name[] = foe === champion ? ["overhead"] : [];
    return [...first, "lock", "guard", ...this.hasMetGuard ? ["heavy" as const] : [], "parry", ...switching];
  }
}
