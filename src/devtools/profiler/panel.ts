// The profiler's overlay: a graph, a table of percentiles, the frame's counts, and the crowd's size.
import type { Wanderers } from "../../game/crowd/wanderers.ts";
import { MAX_CROWD } from "../../game/crowd/size.ts";
import { FrameLog, type Measure, type Span } from "./frame_log.ts";
import { percentiles } from "./percentiles.ts";
import { button, element, textOf } from "../../ui/dom.ts";
import { createGraph } from "./graph.ts";
import { GpuTimer } from "./gpu_timer.ts";
import type { Profiled } from "../../ui/page_tools.ts";

export interface Panel {
  enter(span: Span): void;
  endFrame(): void;
  close(): void;
}

/** Numbers that change faster cannot be read, and the panel would weigh on the frames that it times. */
const REFRESH_MILLISECONDS = 250;

const ROWS: [Measure | "gpu", string][] = [
  ["frame", "Frame"],
  ["main", "Main thread"],
  ["input", "Input"],
  ["rules", "Rules"],
  ["upload", "Upload"],
  ["draw", "Draw"],
  ["gpu", "GPU"],
  ["worker", "Worker"],
  ["poseAge", "Pose age"],
];
const COLUMNS = ["p50", "p95", "p99"] as const;

/** A piece of the panel, and what brings it up to date. */
type Piece = [HTMLElement, () => void];

/** `askToClose` is for its close button. */
export function openPanel(profiled: Profiled, askToClose: () => void): Panel {
  const log = new FrameLog(profiled.runtime);
  const gpu = new GpuTimer(profiled.canvas.getContext("webgl2")!);
  const pieces = [
    createGraph(log),
    createTimes(log, gpu),
    createCounts(log, profiled),
    createCrowdSize(profiled.crowd),
  ];
  const closeButton = button("", askToClose, "×");
  closeButton.ariaLabel = "Close the profiler";
  const header = element("header", "", "Profiler", closeButton);
  const root = element("section", "profiler plate", header, ...pieces.map(([piece]) => piece));
  root.ariaLabel = "Profiler";
  (document.querySelector(".shell") ?? document.body).append(root);
  profiled.releasePointer();
  let refreshedAt = -Infinity;
  return {
    enter(span): void {
      log.enter(span);
      if (span === "upload") gpu.begin();
    },
    endFrame(): void {
      gpu.end();
      log.endFrame();
      if (performance.now() - refreshedAt < REFRESH_MILLISECONDS) return;
      refreshedAt = performance.now();
      for (const [, refresh] of pieces) refresh();
    },
    close(): void {
      gpu.dispose();
      root.remove();
    },
  };
}

function createTimes(log: FrameLog, gpu: GpuTimer): Piece {
  const table = element(
    "table",
    "",
    element("tr", "", ...["ms", ...COLUMNS].map((name) => element("th", "", name))),
  );
  const rows = ROWS.map(([measure, label]) => {
    const cells = COLUMNS.map(() => element("td", ""));
    const row = table.appendChild(element("tr", `measure-${measure}`, element("th", "", label), ...cells));
    row.style.setProperty("--swatch", `var(--${measure}, none)`);
    return { measure, row, cells: cells.map(textOf) };
  });
  return [table, () => {
    for (const { measure, row, cells } of rows) {
      row.hidden = measure === "gpu" && !gpu.isAvailable;
      const ranks = percentiles(measure === "gpu" ? gpu.times : log.history(measure).filter(Number.isFinite));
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

function createCrowdSize(crowd: Wanderers): Piece {
  const input = (type: string, ariaLabel: string): HTMLInputElement =>
    Object.assign(element("input", ""), { type, ariaLabel, min: 0, max: MAX_CROWD, required: true });
  const slider = input("range", "Crowd"), box = input("number", "Crowd size");
  const output = element("output", "");
  const setText = textOf(output);
  let refusal = "";
  function resize(size: number): void {
    crowd.size = slider.valueAsNumber = box.valueAsNumber = size;
    refusal = "";
  }
  resize(crowd.size);

  slider.addEventListener("input", () => resize(slider.valueAsNumber));
  box.addEventListener("change", () => {
    if (box.validity.valid) resize(box.valueAsNumber);
    else setText(refusal = `Type a whole number from 0 to ${MAX_CROWD}`);
  });
  // The keys go back to the hero once a size is chosen.
  slider.addEventListener("pointerup", () => slider.blur());
  box.addEventListener("keydown", ({ key }) => key === "Enter" && box.blur());
  return [
    element("div", "crowd", "Crowd", slider, box, output),
    () =>
      setText(
        refusal || (crowd.count < crowd.size && !crowd.isGrowing ? "There is no room for a crowd here" : ""),
      ),
  ];
}

function grouped(count: number): string {
  return Math.round(count).toLocaleString("en");
}

function milliseconds(value: number): string {
  return value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);
}
