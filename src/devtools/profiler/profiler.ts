// The switch for the profiler. While it is closed nothing is timed, and its code has not even been fetched.
import type { Span } from "./frame_log.ts";
import type { Panel, Profiled } from "./panel.ts";

export interface Profiler {
  toggle(): Promise<void>;
  /** Call it at the start of each span, in order. */
  enter(span: Span): void;
  endFrame(): void;
}

export function createProfiler(profiled: Profiled): Profiler {
  let panel: Panel | null = null;
  return {
    async toggle(): Promise<void> {
      const { openPanel } = await import("./panel.ts");
      panel?.close();
      panel = panel ? null : openPanel(profiled);
    },
    enter: (span) => panel?.log.enter(span),
    endFrame: () => panel?.endFrame(),
  };
}
