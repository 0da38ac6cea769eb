// The switch for the profiler. While it is closed nothing is timed, and its code has not even been fetched.
import type { Panel } from "./panel.ts";
import type { Profiled, Profiler } from "../../ui/page_tools.ts";

export function createProfiler(profiled: Profiled): Profiler {
  let panel: Panel | null = null;
  function close(): void {
    panel?.close();
    panel = null;
  }
  return {
    async toggle(): Promise<void> {
      const { openPanel } = await import("./panel.ts");
      if (panel) close();
      else panel = openPanel(profiled, close);
    },
    enter: (span) => panel?.enter(span),
    endFrame: () => panel?.endFrame(),
  };
}
