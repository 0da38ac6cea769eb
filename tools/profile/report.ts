// What `profile` finds, and the table that shows it.
import type { GlRenderer } from "./browser.ts";
import type { FrameFigures, Scene } from "./runs.ts";
import { type EngineName, ENGINES } from "./script.ts";
import type { Work } from "./tasks.ts";

export interface EngineReport extends FrameFigures {
  /** The longest task while the hero is loaded in play: the median over the loads, or `null` if there were none. */
  load: Work | null;
}

/** It has the engines that were run. */
export interface Report extends Scene, Partial<Record<EngineName, EngineReport>> {
  hero: string;
  renderer: GlRenderer;
  /** False if too many poses were late, since a frame without a new pose is cheaper. */
  valid: boolean;
}

export const MOST_LATE_SHARE = 0.05;

const TITLES: Record<EngineName, string> = {
  footwork: "Footwork",
  adapter: "The adapter",
  three: "three.js",
  instancedMesh2: "InstancedMesh2",
};
const OURS = ["footwork", "adapter"] as const, THEIRS = ["three", "instancedMesh2"] as const;
const LABEL_WIDTH = 32, CELL_WIDTH = 16;

const TIMES: Record<string, (engine: EngineReport) => number | undefined> = {
  "Main thread p50": ({ mainMs }) => mainMs.p50,
  "Main thread p95": ({ mainMs }) => mainMs.p95,
  "Main thread p99": ({ mainMs }) => mainMs.p99,
  "  with waits p50": ({ wallMs }) => wallMs.p50,
  "Longest task of a load": ({ load }) => load?.wallMs,
  "  without waits": ({ load }) => load?.cpuMs,
};
const COUNTS = {
  "Draw calls": "drawCalls",
  "Triangles": "triangles",
  "Posed": "posed",
  "Late poses": "latePoses",
} as const;

/** A row with no cells is left out. */
function row(label: string, cells: (string | undefined)[]): string[] {
  const text = cells.map((cell = "") => cell.padStart(CELL_WIDTH)).join("").trimEnd();
  return text ? [label.padEnd(LABEL_WIDTH) + text] : [];
}

export function formatReport(report: Report): string {
  const { hero, crowd, frames, mode, renderer } = report;
  const ran = <Name extends EngineName>(names: readonly Name[]): Name[] =>
    names.filter((name) => report[name]);
  const engines = ran(ENGINES).map((name) => report[name]!);
  const ratios = (theirs: EngineName): string[] => [
    "",
    ...row(`${TITLES[theirs]} over`, ran(OURS).map((name) => TITLES[name])),
    ...Object.entries(TIMES).flatMap(([label, read]) => {
      const their = read(report[theirs]!);
      return their
        ? row(label, ran(OURS).map((name) => `${(their / read(report[name]!)!).toFixed(2)}x`))
        : [];
    }),
  ];

  return [
    `${hero} (${engines[0].joints} joints), ${
      mode ? `the ${mode}` : `a crowd of ${crowd}`
    }, ${frames} frames`,
    `Renderer: ${renderer.software ? "software" : "GPU"}, ${renderer.name}`,
    "",
    ...row("", ran(ENGINES).map((name) => TITLES[name])),
    ...Object.entries(COUNTS)
      .flatMap(([label, key]) => row(label, engines.map((engine) => engine[key].toLocaleString("en")))),
    ...Object.entries(TIMES)
      .flatMap(([label, read]) => row(`${label}, ms`, engines.map((engine) => read(engine)?.toFixed(2)))),
    ...ran(OURS).length > 0 ? ran(THEIRS).flatMap(ratios) : [],
    ...renderer.software ? ["", "Software rendering tells nothing about GPU time."] : [],
    ...report.valid ? [] : ["", `VOID: more than ${MOST_LATE_SHARE * 100}% of the poses were late.`],
  ].join("\n");
}
