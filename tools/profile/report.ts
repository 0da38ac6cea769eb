// What `profile` finds, and the table that shows it.
import type { GlRenderer } from "./browser.ts";
import type { FrameFigures, Scene } from "./runs.ts";
import type { EngineName } from "./script.ts";
import type { Work } from "./tasks.ts";

export interface EngineReport extends FrameFigures {
  /** The longest task while the hero is loaded in play: the median over the loads, or `null` if there were none. */
  load: Work | null;
}

export interface Report extends Scene, Record<EngineName, EngineReport> {
  hero: string;
  renderer: GlRenderer;
  /** False if too many poses were late, since a frame without a new pose is cheaper. */
  valid: boolean;
}

export const MOST_LATE_SHARE = 0.05;

const LABEL_WIDTH = 32, CELL_WIDTH = 12;

export function formatReport(report: Report): string {
  const { footwork, adapter, three, hero, crowd, frames, renderer } = report;
  const row = (label: string, ...cells: string[]): string =>
    label.padEnd(LABEL_WIDTH) + cells.map((cell) => cell.padStart(CELL_WIDTH)).join("");
  const times = (label: string, read: (engine: EngineReport) => number): string =>
    row(
      label,
      read(footwork).toFixed(2),
      read(three).toFixed(2),
      `${(read(three) / read(footwork)).toFixed(2)}x`,
      read(adapter).toFixed(2),
      `${(read(three) / read(adapter)).toFixed(2)}x`,
    );
  const counts = (label: string, key: "drawCalls" | "triangles" | "latePoses"): string =>
    row(
      label,
      footwork[key].toLocaleString("en"),
      three[key].toLocaleString("en"),
      "",
      adapter[key].toLocaleString("en"),
    );

  return [
    `${hero} (${footwork.joints} joints), a crowd of ${crowd}, ${frames} frames`,
    `Renderer: ${renderer.software ? "software" : "GPU"}, ${renderer.name}`,
    "",
    row("", "Footwork", "three.js", "ratio", "adapter", "ratio"),
    ...(["p50", "p95", "p99"] as const).map((rank) =>
      times(`Main thread ${rank}, ms`, ({ mainMs }) => mainMs[rank])
    ),
    times("  with waits p50, ms", ({ wallMs }) => wallMs.p50),
    counts("Draw calls", "drawCalls"),
    counts("Triangles", "triangles"),
    counts("Late poses", "latePoses"),
    ...footwork.load
      ? [
        times("Longest task of a load, ms", ({ load }) => load!.wallMs),
        times("  without waits, ms", ({ load }) => load!.cpuMs),
      ]
      : [],
    ...renderer.software ? ["", "Software rendering tells nothing about GPU time."] : [],
    ...report.valid ? [] : ["", `VOID: more than ${MOST_LATE_SHARE * 100}% of the poses were late.`],
  ].join("\n");
}
