import type { ChainTimings } from "./chains.ts";
import { type Headline, HEADLINE_COUNT } from "./headline.ts";
import { type ImportWait, type ImportWaits, LEVEL_TRIANGLES, MANY_JOINTS } from "./import_wait.ts";
import type { MotorTimings } from "./motor.ts";
import { CROWD_SIZES, type ReducedRates } from "./reduced_rates.ts";
import type { SiegeTimings } from "./siege.ts";

/** Figures that end in `Us` are microseconds for one character in one frame. */
export interface Report {
  model: string;
  /** `null` for a model that is not a humanoid. */
  headline: Headline | null;
  reducedRates: ReducedRates;
  clips: string[];
  joints: number;
  /** Workload W, at 500 characters. */
  footworkUs: number;
  threeUs: number;
  threeStrippedUs: number;
  /** The hero's graph with every feature on, beside three.js on W. `null` for a model that is not a humanoid. */
  fullFeatures: { footworkUs: number; threeUs: number } | null;
  /** The largest difference between our skin matrices and three.js's. */
  matrixError: number;
  scaling: { count: number; footworkUs: number; threeUs: number }[];
  /** The game's crowd, beside three.js on W. None for a model that is not a humanoid. */
  crowds: { count: number; planted: boolean; footworkUs: number; threeUs: number }[];
  /** What its chains add to a frame, beside three-vrm. `null` for a model that has none. */
  chains: ChainTimings | null;
  load: { footworkMs: number; threeMs: number };
  importWaits: ImportWaits;
  motor: MotorTimings;
  siege: SiegeTimings;
}

function row(label: string, ours: number, theirs: number, unit: string): string {
  const cells = [ours, theirs].map((value) => `${value.toFixed(2)} ${unit}`.padStart(12));
  return `${label.padEnd(44)}${cells.join("")}${`${(theirs / ours).toFixed(1)}x`.padStart(9)}`;
}

export function formatHeadline({ crowdUs, plantedUs, heroUs, threeUs, instancedMesh2Us }: Headline): string {
  const line = (label: string, ...cells: string[]): string =>
    label.padEnd(44) + cells.map((cell, index) => cell.padStart(index < 2 ? 12 : 16)).join("");
  const cost = (us: number): string => `${us.toFixed(2)} us`;
  const ours = (label: string, us: number): string =>
    line(label, cost(us), ...[threeUs, instancedMesh2Us].map((theirs) => `${(theirs / us).toFixed(1)}x`));
  return [
    line(
      `Each of ${HEADLINE_COUNT.toLocaleString("en")}, from update to the reply`,
      "Footwork",
      "three.js",
      "InstancedMesh2",
    ),
    line("The others on the crowd", "", cost(threeUs), cost(instancedMesh2Us)),
    ours("A crowd that changes speed and slashes", crowdUs),
    ours("The same with planted feet", plantedUs),
    ours("The game's hero with every feature on", heroUs),
  ].join("\n");
}

export function formatReducedRates({ reducedMs, fullMs }: ReducedRates): string {
  const [reduced, full] = [CROWD_SIZES.reduced, CROWD_SIZES.full].map((size) => size.toLocaleString("en"));
  return `A frame of the worker takes ${reducedMs.toFixed(2)} ms for ${reduced} at reduced rates, and ` +
    `${fullMs.toFixed(2)} ms for ${full} at the full rate: ${(reducedMs / fullMs).toFixed(2)}x.`;
}

export function formatImportWaits({ hero, manyJoints, largeLevel }: ImportWaits): string {
  const line = (label: string, ...cells: string[]): string =>
    label.padEnd(44) + cells.map((cell) => cell.padStart(12)).join("");
  const share = (label: string, { waitMs, importMs }: ImportWait): string =>
    line(label, `${waitMs.toFixed(0)} ms`, `${importMs.toFixed(0)} ms`, (waitMs / importMs).toFixed(3));
  return [
    line("The longest wait for a pose during an import", "wait", "import", "share"),
    share("The model, as a hero", hero),
    share(`A hero of ${MANY_JOINTS.toLocaleString("en")} joints`, manyJoints),
    share(`A level of ${LEVEL_TRIANGLES.toLocaleString("en")} triangles`, largeLevel),
  ].join("\n");
}

export function formatChains({ joints, footworkUs, threeUs }: ChainTimings): string {
  return row(`Chains of ${joints} joints, beside three-vrm`, footworkUs, threeUs, "us");
}

export function formatSiege({ armiesUs, wholeUs, wanderersUs }: SiegeTimings): string {
  const cost = (us: number): string => `${us.toFixed(0)} us, ${(us / wanderersUs).toFixed(2)}x`;
  return `A frame of rules for a wandering crowd of 1,000 takes ${wanderersUs.toFixed(0)} us. ` +
    `For two armies of 500 it takes ${cost(armiesUs)}, and with the hero and the captains ${cost(wholeUs)}.`;
}

export function formatReport(report: Report): string {
  const { footworkUs, threeUs, fullFeatures: full, load, motor } = report;
  const [usual, largest] = report.scaling.slice(-2);
  return [
    `${report.model}: ${report.joints} joints`,
    "",
    ...report.headline ? [formatHeadline(report.headline), ""] : [],
    formatReducedRates(report.reducedRates),
    "",
    `Workload W blends ${report.clips.join(" and ")}.`,
    `${"The request handler alone".padEnd(44)}${"Footwork".padStart(12)}${"three.js".padStart(12)}${
      "ratio".padStart(9)
    }`,
    row("W, a character", footworkUs, threeUs, "us"),
    row("W, with three.js's constant tracks stripped", footworkUs, report.threeStrippedUs, "us"),
    ...full ? [row("Every feature on, beside three.js on W", full.footworkUs, full.threeUs, "us")] : [],
    ...report.scaling.map((size) =>
      row(`W at ${size.count.toLocaleString("en")}`, size.footworkUs, size.threeUs, "us")
    ),
    ...report.crowds.map(({ count, planted, footworkUs, threeUs }) =>
      row(
        `A ${planted ? "planted " : ""}crowd of ${count.toLocaleString("en")}, beside W`,
        footworkUs,
        threeUs,
        "us",
      )
    ),
    ...report.chains ? [formatChains(report.chains)] : [],
    row("Loading the model", load.footworkMs, load.threeMs, "ms"),
    "",
    formatImportWaits(report.importWaits),
    "",
    `A character among ${largest.count.toLocaleString("en")} costs ` +
    `${(largest.footworkUs / usual.footworkUs).toFixed(2)}x what it does among ${usual.count}.`,
    `Skin matrices agree with three.js within ${report.matrixError.toExponential(1)}.`,
    `A motor step takes ${motor.smallUs.toFixed(1)} us on 2,000 triangles and ${
      motor.largeUs.toFixed(1)
    } us on 200,000: ` +
    `${motor.ratio.toFixed(2)}x.`,
    formatSiege(report.siege),
  ].join("\n");
}
