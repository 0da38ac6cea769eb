import { assertLess, assertThrows } from "@std/assert";
import { join } from "node:path";
import { timedRuntime } from "../../bench/handler_runtime.ts";
import { createWorkload } from "../../bench/workload.ts";
import { ASSETS } from "../../tools/cli.ts";

Deno.test("workload W gives three.js's matrices, and its check notices when it does not", async () => {
  const timed = timedRuntime();
  const workload = createWorkload(timed, await timed.runtime.load(join(ASSETS, "hero.glb")), [0, 2], 5);
  await workload.three(false);
  await workload.three(true);
  workload.footwork();
  assertLess(workload.verify(), 2e-3);
  timed.runtime.shown.poses[15] += 0.01;
  assertThrows(workload.verify, Error, "expected the same matrices as three.js");
});
