// The profiler's overlay: a graph, a table of percentiles, the frame's counts, and the crowd's slider.
import type { Wanderers } from "../../game/crowd/wanderers.ts";
import { MAX_CROWD } from "../../game/crowd/size.ts";
import { FrameLog, type Measure } from "./frame_log.ts";
import { percentiles } from "./percentiles.ts";
import { element, textOf } from "../../ui/dom.ts";
import { createGraph } from "./graph.ts";
import type { Profiled } from "../../ui/page_tools.ts";

export interface Panel {
  readonly log: FrameLog;
  endFrame(): void;
  close(): void;
}

/** Numbers that change faster cannot be read, and the panel would weigh on the frames that it times. */
const REFRESH_MILLISECONDS = 250;

const ROWS: [Measure, string][] = [
  ["frame", "Frame"],
  ["main", "Main thread"],
  ["input", "Input"],
  ["rules", "Rules"],
  ["upload", "Upload"],
  ["draw", "Draw"],
  ["worker", "Worker"],
  ["poseAge", "Pose age"],
];
const COLUMNS = ["p50", "p95", "p99"] as const;

/** A piece of the panel, and what brings it up to date. */
type Piece = [HTMLElement, () => void];

export function openPanel(profiled: Profiled): Panel {
  const log = new FrameLog(profiled.runtime);
  const pieces = [
    createGraph(log),
    createTimes(log),
    createCounts(log, profiled),
    createSlider(profiled.crowd),
  ];
  const root = element("section", "profiler plate", ...pieces.map(([piece]) => piece));
  root.ariaLabel = "Profiler";
  (document.querySelector(".shell") ?? document.body).append(root);
  profiled.releasePointer();
  let refreshedAt = -Infinity;
  return {
    log,
    endFrame(): void {
      log.endFrame();
      if (performance.now() - refreshedAt < REFRESH_MILLISECONDS) return;
      refreshedAt = performance.now();
      for (const [, refresh] of pieces) refresh();
    },
    close: () => root.remove(),
  };
}

function createTimes(log: FrameLog): Piece {
  const table = element(
    "table",
    "",
    element("tr", "", ...["ms", ...COLUMNS].map((name) => element("th", "", name))),
  );
  const rows = ROWS.map(([measure, label]) => {
    const cells = COLUMNS.map(() => element("td", ""));
    const row = table.appendChild(element("tr", `measure-${measure}`, element("th", "", label), ...cells));
    row.style.setProperty("--swatch", `var(--${measure}, none)`);
    return { measure, cells: cells.map(textOf) };
  });
  return [table, () => {
    for (const { measure, cells } of rows) {
      const ranks = percentiles(log.history(measure).filter(Number.isFinite));
      COLUMNS.forEach((column, index) => cells[index](milliseconds(ranks[column])));
    }
  }];
}

function createCounts(log: FrameLog, { runtime, renderer }: Profiled): Piece {
  const counts: Record<string, () => string> = {
    "Late poses": () => {
      const late = log.history("late");
      return `${late.filter(Boolean).length} of ${late.length}`;
    },
    "Draw calls": () => grouped(renderer.stats().drawCalls),
    "Triangles": () => grouped(renderer.stats().triangles),
    "Bytes transferred": () => grouped(runtime.stats.bytes),
    "Renderer": () => {
      const { software, tier, width, height } = renderer.stats();
      return `${software ? "software" : "GPU"}, ${tier}, ${width}×${height}`;
    },
  };
  const list = element("dl", "");
  const refreshes = Object.entries(counts).map(([label, read]) => {
    list.append(element("dt", "", label));
    const setText = textOf(list.appendChild(element("dd", "")));
    return () => setText(read());
  });
  return [list, () => refreshes.forEach((refresh) => refresh())];
}

function createSlider(crowd: Wanderers): Piece {
  const input = Object.assign(element("input", ""), {
    type: "range",
    min: 0,
    max: MAX_CROWD,
    value: crowd.size,
  });
  const output = element("output", "");
  const setText = textOf(output);
  input.addEventListener("input", () => setText(grouped(crowd.size = input.valueAsNumber)));
  // The arrows and the space bar go back to the hero once a drag ends.
  input.addEventListener("pointerup", () => input.blur());
  return [
    element("label", "", "Crowd", input, output),
    () => setText(crowd.size > 0 && crowd.count === 0 ? "no room" : grouped(crowd.size)),
  ];
}

function grouped(count: number): string {
  return Math.round(count).toLocaleString("en");
}

function milliseconds(value: number): string {
  return value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);
}
