// A bot plays the start of the siege without a page, to get a replay of it.
import { stepSiege } from "../../src/game/siege/siege.ts";
import { record } from "../../src/input/recorder.ts";
import type { Replay } from "../../src/input/replay.ts";
import { idleIntent, STEP_SECONDS } from "../../src/mod.ts";
import { siegeBot } from "../../tests/support/siege_bot.ts";
import { loadSiegeScene } from "../../tests/support/siege_scene.ts";

/** It stands for the first `idleSeconds`, which lets the opening view play out. */
export async function rehearseSiege(armySize: number, idleSeconds: number, seconds: number): Promise<Replay> {
  const siege = (await loadSiegeScene()).start(armySize), bot = siegeBot(siege);
  const recorder = record(
    { next: () => siege.status.seconds < idleSeconds ? idleIntent() : bot.next() },
    "default",
  );
  for (let step = 0; step < seconds / STEP_SECONDS; step++) stepSiege(siege, recorder.next());
  return { ...recorder.replay(), mode: "siege", armySize };
}
