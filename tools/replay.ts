// Plays a replay without a browser, and prints its trace.
import { TUNINGS } from "../src/character/tuning.ts";
import { replaySource } from "../src/input/replay_source.ts";
import { EARLIER_RULES, isUnderEarlierRules } from "../src/input/replay.ts";
import { completeSetting, heroSource, trackLoading } from "../src/game/content.ts";
import { loadStage } from "../src/game/stage.ts";
import { trace } from "../src/game/trace.ts";
import { findBone } from "../src/runtime/index_graph.ts";
import {
  ASSETS,
  ENEMY_HELP,
  ENEMY_OPTIONS,
  HERO_HELP,
  HERO_OPTIONS,
  LEVEL_HELP,
  LEVEL_OPTIONS,
  modelPaths,
  numberOption,
  print,
  runCommand,
  userPath,
} from "./cli.ts";
import { startDiskRuntime } from "./disk_runtime.ts";
import { readReplay } from "./read_replay.ts";

/** To a tenth of a micrometre, which spares the reader the noise beyond. */
function round(_key: string, value: unknown): unknown {
  return typeof value === "number" ? Math.round(value * 1e7) / 1e7 : value;
}

await runCommand({
  help:
    `Usage: deno task replay FILE [--hero FILE]... [--sword FILE] [--level FILE] [--fps N] [--jitter PERCENT]
                             [--node NAME]... [--enemy FILE]

Plays a replay without a browser, and prints one line of JSON for each frame.

${HERO_HELP}
${ENEMY_HELP}
${LEVEL_HELP}
  --fps N        Frames a second (60)
  --jitter N     Makes each frame longer or shorter by up to N percent, the same on every run (0)
  --node NAME    Adds to each line where this node of the hero is, in the world. It may be repeated`,
  options: {
    ...HERO_OPTIONS,
    ...ENEMY_OPTIONS,
    ...LEVEL_OPTIONS,
    fps: { type: "string", default: "60" },
    jitter: { type: "string", default: "0" },
    node: { type: "string", multiple: true },
  },
  positionals: true,
}, async ({ values, positionals }) => {
  if (positionals.length !== 1) {
    throw new Error(`replay: expected one replay file, found ${positionals.length} (see --help)`);
  }
  const fps = numberOption("fps", values.fps, { min: 1, max: 10_000, fractional: true });
  const jitter = numberOption("jitter", values.jitter, { min: 0, max: 90, fractional: true }) / 100;
  const replay = await readReplay(userPath(positionals[0]));

  const sources = { assets: ASSETS, ...modelPaths(values) };
  const runtime = startDiskRuntime();
  const [hero, setting] = await Promise.all([
    runtime.loadHero(heroSource(sources)),
    loadStage(runtime, sources, replay.tuning, trackLoading(), replay.mode),
  ]);
  await completeSetting(setting, sources, (source) => runtime.loadHero(source));
  const nodes = values.node?.map((name) => [name, findBone(hero.model, name)] as const);
  const game = setting.createGame({
    armySize: replay.armySize,
    runtime,
    setting,
    hero,
    tuning: TUNINGS[replay.tuning],
    isEasy: replay.difficulty === "easy",
  });
  let hasMetEnemy = false;
  for await (const snapshot of trace(game, replaySource(replay), { fps, jitter })) {
    hasMetEnemy ||= game.quest?.enemies.some(({ mood }) => mood === "chase") ?? false;
    const places = nodes?.map(([name, node]) => [name, game.hero.bonePosition([0, 0, 0], node)]);
    print(JSON.stringify({ ...snapshot, nodes: places && Object.fromEntries(places) }, round));
  }
  // Outside the keep there is nobody to fight, and a sword and a dodge move him as they did.
  if (game.quest && isUnderEarlierRules(replay, hasMetEnemy)) {
    console.error(`${positionals[0]}: ${EARLIER_RULES}`);
  }
  runtime.dispose();
});
