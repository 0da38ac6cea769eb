import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertMatch,
  assertStringIncludes,
} from "@std/assert";
import { join } from "node:path";
import { SPANS } from "../../src/devtools/profiler/frame_log.ts";
import { modelPaths } from "../../tools/cli.ts";
import { findRenderer, withPage } from "../../tools/profile/browser.ts";
import type { ProfiledPage } from "../../tools/profile/page.ts";
import { formatReport, type Report } from "../../tools/profile/report.ts";
import { serveScene } from "../../tools/profile/runs.ts";
import type { TraceEvent } from "../../tools/profile/tasks.ts";
import { PROJECT_ROOT, testWith } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";

declare const profiled: ProfiledPage;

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
  const args = ["--crowd", "40", "--frames", "6", "--loads", "1", "--trace", "trace.json", "--json"];
  const { code, out, error } = await profile(args, folder.path);
  assertEquals([code, error], [0, ""]);
  const report: Required<Report> = JSON.parse(out);
  const { footwork, adapter, three, instancedMesh2 } = report;
  for (const { mainMs, wallMs, triangles } of [footwork, adapter, three, instancedMesh2]) {
    assert(0 < mainMs.p50 && mainMs.p50 <= mainMs.p95 && mainMs.p95 <= mainMs.p99 && wallMs.p50 > 0);
    // Each culls by bounds of its own, and Footwork's effects are a few triangles more.
    assertAlmostEquals(triangles / three.triangles, 1, 0.06);
  }
  for (const { load } of [footwork, adapter, three]) assertGreater(Math.min(load!.wallMs, load!.cpuMs), 0);
  assertGreater(three.drawCalls, Math.max(footwork.drawCalls, adapter.drawCalls, instancedMesh2.drawCalls));
  assertEquals(three.posed, 41);
  assertLess(instancedMesh2.posed, three.posed);
  // The rates are the same. Ours also pose the level and two swords, and stagger by another count of frames.
  assertAlmostEquals(instancedMesh2.posed, footwork.posed - 3, 4);
  assertEquals(report.valid, footwork.latePoses + adapter.latePoses === 0);
  assertMatch(
    formatReport(report),
    /Renderer: (software|GPU)[^]*Triangles[^]*Late poses[^]*Longest task[^]*InstancedMesh2 over/,
  );
  assertStringIncludes(formatReport({ ...report, valid: false }), "VOID");

  const events: TraceEvent[] = JSON.parse(Deno.readTextFileSync(join(folder.path, "trace.json"))).traceEvents;
  for (const wanted of [...SPANS, "TracingStartedInBrowser"]) {
    assert(events.some(({ name }) => name === wanted), wanted);
  }
});

testWith(["browser"], "InstancedMesh2 draws the picture that three.js does, and it moves", async () => {
  const { url, close } = await serveScene(modelPaths({ level: "flat" }));
  const pictures: number[][] = [];
  try {
    const venue = { url, renderer: await findRenderer() };
    for (const [engine, frames] of [["three", 40], ["instancedMesh2", 40], ["three", 38]] as const) {
      pictures.push(
        await withPage(venue, (page) =>
          page.evaluate(async ({ engine, frames }) => {
            // The engine is then given this context, whose picture can be read after its frame.
            const gl = document.querySelector("canvas")!.getContext("webgl2", {
              preserveDrawingBuffer: true,
            })!;
            await profiled.stageScene(engine, { crowd: 40 });
            await profiled.play(frames, true);
            const { width, height } = gl.canvas, pixels = new Uint8Array(4 * width * height);
            gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
            return [...pixels];
          }, { engine, frames })),
      );
    }
  } finally {
    await close();
  }
  const [instanced, earlier] = pictures.slice(1)
    .map((picture) => picture.filter((value, at) => Math.abs(value - pictures[0][at]) > 8).length);
  assertLess(instanced, earlier / 5);
});

testWith(["browser"], "profile times Footwork alone in the keep and in the siege", async () => {
  for (const [mode, fewestPosed] of [["keep", 5], ["siege", 100]] as const) {
    const { code, out, error } = await profile(["--mode", mode, "--frames", "1", "--json"]);
    assertEquals([code, error], [0, ""]);
    const report: Report = JSON.parse(out);
    assertEquals([report.mode, report.three, report.footwork!.load], [mode, undefined, null]);
    assertGreater(report.footwork!.posed, fewestPosed);
    assertStringIncludes(formatReport(report), `the ${mode}`);
  }
});

Deno.test("profile has help, and refuses a bad argument in one line", async () => {
  assertStringIncludes((await profile(["--help"])).out, "--trace FILE");
  const refusals: [string[], string][] = [
    [["--crowd", "20001"], "from 0 to 20000"],
    [["--engines", "footwork,unity"], 'found "unity"'],
    [["--crowd", "0", "--engines", "instancedMesh2"], "expected footwork or adapter or three"],
    [["--mode", "keep", "--engines", "three"], "expected footwork,"],
    [["--mode", "chess"], "expected keep or siege"],
    [["--mode", "keep", "--crowd", "5"], "cannot go with --mode"],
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
