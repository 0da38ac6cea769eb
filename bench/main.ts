// Crowds, pose evaluation, loading and the motor, each as a ratio within one run.
import { join } from "node:path";
import type { LoadedHero, Model } from "../src/mod.ts";
import { FileError } from "../src/protocol/file_error.ts";
import { ASSETS, print, runCommand, userPath } from "../tools/cli.ts";
import { type ChainTimings, measureChains } from "./chains.ts";
import { crowd } from "./crowd.ts";
import { fullFeatures } from "./full_features.ts";
import { timedRuntime } from "./handler_runtime.ts";
import { measureHeadline } from "./headline.ts";
import { measureImportWaits } from "./import_wait.ts";
import { measureMotor } from "./motor.ts";
import { measureReducedRates } from "./reduced_rates.ts";
import {
  formatChains,
  formatHeadline,
  formatImportWaits,
  formatReducedRates,
  formatReport,
  formatSiege,
  type Report,
} from "./report.ts";
import { measureSiege } from "./siege.ts";
import { loadWithThree } from "./three_side.ts";
import { type Contender, microseconds, race, timed } from "./timing.ts";
import { createWorkload } from "./workload.ts";

const BUILT_IN_HERO = join(ASSETS, "hero.glb");
const W_COUNT = 500;
const COUNTS = [1, 50, W_COUNT, 5000];
const CROWDS = [{ count: 1000, planted: false }, { count: 5000, planted: false }, {
  count: 500,
  planted: true,
}];
const ROUNDS = 15;
/** A frame of 5,000 takes three.js most of a second. */
const SLOW_ROUNDS = 11;

/** The model's own idle and run, or failing those its first and last clips. */
function chooseClips(model: Model, { model: { hero } }: LoadedHero): number[] {
  if (model.clips.length === 0 || model.skins.length === 0) {
    throw new FileError(model.file, "expected a model with a skin and a clip to benchmark");
  }
  return [hero.roles.idle, hero.roles.run].map((role, index) => {
    const own = role?.borrowed ? -1 : model.clips.findIndex(({ name }) => name === role?.clip);
    return own >= 0 ? own : index * (model.clips.length - 1);
  });
}

/** Every size runs in the same rounds, so that the sizes can be compared with each other. */
async function measureScaling(path: string, clips: number[]): Promise<Report["scaling"]> {
  const contenders: Record<string, Contender> = {};
  for (const count of COUNTS) {
    const own = timedRuntime();
    const { footwork, three } = createWorkload(own, await own.runtime.load(path), clips, count);
    contenders[`three ${count}`] = await three(false);
    contenders[`footwork ${count}`] = footwork;
  }
  const ms = await race(contenders, SLOW_ROUNDS);
  return COUNTS.map((count) => ({
    count,
    footworkUs: microseconds(ms[`footwork ${count}`], count),
    threeUs: microseconds(ms[`three ${count}`], count),
  }));
}

/** `three` is on W. */
async function measureCrowds(path: string, three: Contender): Promise<Report["crowds"]> {
  const contenders: Record<string, Contender> = { three };
  for (const [index, { count, planted }] of CROWDS.entries()) {
    const own = timedRuntime();
    const { model } = await own.runtime.loadHero({ paths: [path], library: BUILT_IN_HERO });
    contenders[index] = crowd(own, model, count, { planted });
  }
  const ms = await race(contenders, SLOW_ROUNDS);
  return CROWDS.map((each, index) => ({
    ...each,
    footworkUs: microseconds(ms[index], each.count),
    threeUs: microseconds(ms.three, W_COUNT),
  }));
}

async function measure(path: string): Promise<Report> {
  const [plain, featured] = [timedRuntime(), timedRuntime()];
  const model = await plain.runtime.load(path);
  const hero = await featured.runtime.loadHero({ paths: [path], library: BUILT_IN_HERO });
  const clips = chooseClips(model, hero);
  const headline = hero.model.hero.humanoid && await measureHeadline(path, BUILT_IN_HERO);
  const reducedRates = await measureReducedRates(path);

  const w = createWorkload(plain, model, clips, W_COUNT);
  const three = await w.three(false);
  const ms = await race({ footwork: w.footwork, three, stripped: await w.three(true) }, ROUNDS);
  const matrixError = w.verify();
  w.dispose();

  const scaling = await measureScaling(path, clips);
  const full = hero.model.hero.humanoid &&
    await race({ footwork: fullFeatures(featured, hero.model, W_COUNT), three }, ROUNDS);
  const crowds = hero.model.hero.humanoid ? await measureCrowds(path, three) : [];
  const load = await race({
    footworkMs: () => timed(async () => plain.runtime.unload(await plain.runtime.load(path))),
    threeMs: () => timed(() => loadWithThree(path)),
  }, ROUNDS);
  return {
    model: path,
    headline,
    reducedRates,
    clips: clips.map((clip) => model.clips[clip].name),
    joints: model.skins[0].count,
    footworkUs: microseconds(ms.footwork, W_COUNT),
    threeUs: microseconds(ms.three, W_COUNT),
    threeStrippedUs: microseconds(ms.stripped, W_COUNT),
    fullFeatures: full &&
      { footworkUs: microseconds(full.footwork, W_COUNT), threeUs: microseconds(full.three, W_COUNT) },
    matrixError,
    scaling,
    crowds,
    chains: await measureChains(path, clips[1]),
    load,
    importWaits: await measureImportWaits(path, BUILT_IN_HERO),
    motor: measureMotor(),
    siege: await measureSiege(),
  };
}

async function measureChainsAlone(path: string): Promise<ChainTimings> {
  const { runtime } = timedRuntime();
  const model = await runtime.load(path);
  const hero = model.clips.length > 0 && await runtime.loadHero({ paths: [path], library: BUILT_IN_HERO });
  const chains = await measureChains(path, hero ? chooseClips(model, hero)[1] : undefined);
  if (!chains) throw new FileError(path, "expected a model with VRM's spring bones, and it has none");
  return chains;
}

await runCommand({
  help:
    `Usage: deno task bench [--model FILE] [--headline] [--rates] [--imports] [--chains] [--siege] [--json]

Times three crowds of 1,000 through a real worker, beside three.js and InstancedMesh2. Then it times the parts:
reduced rates, pose evaluation and loading beside three.js, imports, the motor and the siege's rules.

  --model FILE   A skinned glTF with clips. The built-in hero by default
  --headline     Time only the three crowds. The model must be a humanoid
  --rates        Time only the worker on 10,000 at reduced rates, beside 1,000 at the full rate
  --imports      Time only the longest wait for a pose during an import
  --chains       Time only its hair and cloth, beside three-vrm. The model then needs no clips
  --siege        Time only the siege's rules, beside the wandering crowd's
  --json         Print the figures as JSON`,
  options: {
    model: { type: "string" },
    headline: { type: "boolean" },
    rates: { type: "boolean" },
    imports: { type: "boolean" },
    chains: { type: "boolean" },
    siege: { type: "boolean" },
    json: { type: "boolean" },
  },
}, async ({ values }) => {
  const path = values.model ? userPath(values.model) : BUILT_IN_HERO;
  if (values.headline) {
    const headline = await measureHeadline(path, BUILT_IN_HERO);
    return print(values.json ? JSON.stringify({ model: path, headline }) : formatHeadline(headline));
  }
  if (values.rates) {
    const reducedRates = await measureReducedRates(path);
    return print(
      values.json ? JSON.stringify({ model: path, reducedRates }) : formatReducedRates(reducedRates),
    );
  }
  if (values.imports) {
    const importWaits = await measureImportWaits(path, BUILT_IN_HERO);
    return print(values.json ? JSON.stringify({ model: path, importWaits }) : formatImportWaits(importWaits));
  }
  if (values.siege) {
    const siege = await measureSiege();
    return print(values.json ? JSON.stringify({ siege }) : formatSiege(siege));
  }
  if (values.chains) {
    const chains = await measureChainsAlone(path);
    return print(values.json ? JSON.stringify({ model: path, chains }) : formatChains(chains));
  }
  const report = await measure(path);
  print(values.json ? JSON.stringify(report) : formatReport(report));
});
