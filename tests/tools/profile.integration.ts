import { assert, assertEquals, assertGreater, assertMatch, assertStringIncludes } from "@std/assert";
import { join } from "node:path";
import { SPANS } from "../../src/devtools/profiler/frame_log.ts";
import { formatReport, type Report } from "../../tools/profile/report.ts";
import type { TraceEvent } from "../../tools/profile/tasks.ts";
import { PROJECT_ROOT, testWith } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";

async function profile(
  args: string[],
  cwd = PROJECT_ROOT,
): Promise<{ code: number; out: string; error: string }> {
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--quiet", "--allow-all", join(PROJECT_ROOT, "tools/profile.ts"), ...args],
    env: { INIT_CWD: cwd },
  }).output();
  return { code, out: new TextDecoder().decode(stdout), error: new TextDecoder().decode(stderr) };
}

testWith(["browser"], "profile times each engine on the same triangles, and saves a trace", async () => {
  using folder = scratchFolder({});
  const args = ["--crowd", "8", "--frames", "6", "--loads", "1", "--trace", "trace.json", "--json"];
  const { code, out, error } = await profile(args, folder.path);
  assertEquals([code, error], [0, ""]);
  const report: Report = JSON.parse(out);
  const { footwork, adapter, three } = report;
  for (const { mainMs, wallMs, load } of [footwork, adapter, three]) {
    assert(0 < mainMs.p50 && mainMs.p50 <= mainMs.p95 && mainMs.p95 <= mainMs.p99);
    assertGreater(Math.min(wallMs.p50, load!.wallMs, load!.cpuMs), 0);
  }
  // Footwork's effects are a few triangles more.
  assert(
    Math.abs(footwork.triangles / three.triangles - 1) < 0.02,
    `${footwork.triangles}, ${three.triangles}`,
  );
  assertEquals(adapter.triangles, three.triangles);
  assertGreater(three.drawCalls, Math.max(footwork.drawCalls, adapter.drawCalls));
  assertEquals(report.valid, footwork.latePoses + adapter.latePoses === 0);
  assertMatch(formatReport(report), /Renderer: (software|GPU)[^]*Triangles[^]*Late poses[^]*Longest task/);
  assertStringIncludes(formatReport({ ...report, valid: false }), "VOID");

  const events: TraceEvent[] = JSON.parse(Deno.readTextFileSync(join(folder.path, "trace.json"))).traceEvents;
  for (const wanted of [...SPANS, "TracingStartedInBrowser"]) {
    assert(events.some(({ name }) => name === wanted), wanted);
  }
});

Deno.test("profile has help, and refuses a bad argument in one line", async () => {
  assertStringIncludes((await profile(["--help"])).out, "--trace FILE");
  const refusals: [string[], string][] = [
    [["--crowd", "20001"], "from 0 to 20000"],
    [["--hero", "absent.glb"], "absent.glb"],
    [["--trace", "absent/trace.json"], "absent/trace.json"],
    [["--trace", "src"], "src: "],
  ];
  for (const [args, cause] of refusals) {
    const { code, out, error } = await profile(args);
    assertEquals([code, out, error.trim().split("\n").length], [1, "", 1]);
    assertStringIncludes(error, cause);
  }
});
