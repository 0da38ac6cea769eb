// Plays the game without a page, to get a replay of it and the times at which things happen.
import { join } from "node:path";
import { createWorld } from "../../src/collision/world.ts";
import { idleIntent, STEP_SECONDS } from "../../src/character/intent.ts";
import { createQuest } from "../../src/game/quest/quest.ts";
import type { Quest } from "../../src/game/quest/state.ts";
import { stepQuest } from "../../src/game/quest/step.ts";
import type { Pair } from "../../src/character/view.ts";
import { record } from "../../src/input/recorder.ts";
import type { Replay } from "../../src/input/replay.ts";
import { loadModel } from "../../src/worker/import/load_model.ts";
import { loadHero } from "../../src/worker/import/hero/load_hero.ts";
import { buildLevel } from "../../src/worker/import/level.ts";
import { questBot, type Temper } from "../../tests/support/quest_bot.ts";
import { ASSETS } from "../cli.ts";
import { diskFiles } from "../disk_files.ts";
import { CharacterRules } from "../../src/mod.ts";
import { KEEP_WAYS } from "../../src/game/quest/keep_ways.ts";

const MOST_SECONDS = 300;

/**
 * The bot plays until `isOver`, which sees each step's events once. One more step then turns the view by `lastLook`.
 * Gives what was played, and the seconds up to that last step.
 */
export async function rehearse(
  temper: Temper,
  isOver: (quest: Quest, seconds: number) => boolean,
  lastLook: Pair = [0, 0],
): Promise<{ replay: Replay; seconds: number }> {
  const { bvh, spawn, markers } = buildLevel(await loadModel(diskFiles, join(ASSETS, "keep.glb")));
  const { info: { moveset } } = await loadHero(diskFiles, {
    paths: [join(ASSETS, "hero.glb")],
    defaultSword: join(ASSETS, "sword.glb"),
  });
  const world = createWorld(bvh);
  const quest = createQuest(
    markers,
    new CharacterRules(moveset, { world, ...spawn }),
    world,
    { moveset },
  );
  quest.ways = KEEP_WAYS;
  let player = questBot(quest, temper);
  const recorder = record({ next: () => player.next() }, "default");
  for (let seconds = STEP_SECONDS; seconds < MOST_SECONDS; seconds += STEP_SECONDS) {
    stepQuest(quest, recorder.next());
    if (isOver(quest, seconds)) {
      player = { next: () => ({ ...idleIntent(), look: [...lastLook] }) };
      recorder.next();
      return { replay: recorder.replay(), seconds };
    }
    quest.events.length = 0;
  }
  throw new Error(`The bot played for ${MOST_SECONDS} s without reaching the moment for the picture`);
}
