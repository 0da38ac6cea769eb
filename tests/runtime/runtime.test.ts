import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { Runtime } from "../../src/mod.ts";
import { memoryFiles } from "../../src/worker/import/files.ts";
import { advance, LocalWorker } from "../support/local_worker.ts";
import { SLIDER, xOf } from "../support/rigs.ts";

async function start() {
  const workers: LocalWorker[] = [];
  const errors: Error[] = [];
  const runtime = new Runtime({
    worker: () => workers[workers.push(new LocalWorker(memoryFiles({ "rig.glb": SLIDER }), true)) - 1],
    onError: (error) => errors.push(error),
  });
  const model = await runtime.load("rig.glb");
  const instance = runtime.spawn(model);
  instance.play("LongRamp");
  const frames = () => workers.at(-1)!.sent.filter((request) => request instanceof Float32Array);
  return { runtime, model, instance, workers, errors, frames };
}

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

Deno.test("a frame's buffer is transferred, and those that come back are sent again", async () => {
  const { runtime, frames } = await start();
  const received: Float32Array[] = [];
  for (let frame = 0; frame < 6; frame++) {
    await advance(runtime, 0.1);
    received.push(runtime.shown.poses);
  }
  for (const { buffer } of frames()) assert((buffer as ArrayBuffer).detached);
  // One buffer is on show while the other is being filled.
  frames().slice(2).forEach((poses, frame) => assert(poses === received[frame], `frame ${frame + 2}`));
});

Deno.test("while the worker is late the last pose stays, and the time goes with the next request", async () => {
  const { runtime, instance, workers, frames } = await start();
  await advance(runtime, 1);
  workers[0].stalled = true;
  assertEquals([0.2, 0.3, 0.3].map((seconds) => runtime.update(seconds)), [true, false, false]);
  assertEquals([xOf(instance), frames().length], [0.5, 2]);

  workers[0].resume();
  await advance(runtime, 0.2);
  assertAlmostEquals(workers[0].seconds, 0.8);
  assertAlmostEquals(xOf(instance), 1, 1e-6);
});

Deno.test("an instance keeps its own pose while others come and go around a request", async () => {
  const { runtime, model, instance: first } = await start();
  const second = runtime.spawn(model);
  second.play("Ten");
  await advance(runtime, 0);
  runtime.remove(first);
  const third = runtime.spawn(model);
  third.play("Hundred");
  runtime.update(0);
  assertEquals([first.skinMatrices(), xOf(second), third.skinMatrices()], [null, 10, null]);
  await runtime.settled();
  assertEquals([xOf(second), xOf(third)], [10, 100]);
});

Deno.test("a worker that dies is replaced, and play goes on from the right time", async () => {
  const { runtime, instance, workers, errors } = await start();
  await advance(runtime, 1);
  workers[0].stalled = true;
  runtime.update(1);
  workers[0].crash("out of memory");
  assertEquals(xOf(instance), 0.5);
  while (!runtime.update(0)) await nextTask();
  await runtime.settled();
  assertEquals([workers.length, xOf(instance), errors], [2, 1, []]);
});

Deno.test("a worker that keeps dying is given up on, with the cause", async () => {
  const { runtime, workers, errors } = await start();
  while (errors.length === 0) workers.at(-1)!.crash("no such script");
  assertEquals(workers.length, 4);
  assertStringIncludes(errors[0].message, "no such script");
  await assertRejects(() => runtime.load("rig.glb"), Error, "no such script");
});

Deno.test("a load that fails names its file, and leaves the rest running", async () => {
  const { runtime, instance } = await start();
  await assertRejects(() => runtime.load("other.glb"), Error, "other.glb: ");
  await advance(runtime, 2);
  assertEquals(xOf(instance), 1);
});

Deno.test("unloading a model frees all of its kernel memory", async () => {
  const { runtime } = await start();
  await advance(runtime, 0);
  const before = runtime.stats.kernelBytes;
  const model = await runtime.load("rig.glb");
  const instance = runtime.spawn(model);
  await advance(runtime, 0);
  instance.play("Ten", { fade: { kind: "inertial", seconds: 1 } });
  await advance(runtime, 0.1);
  assert(runtime.stats.kernelBytes > before);
  runtime.unload(model);
  await advance(runtime, 0);
  assertEquals(runtime.stats.kernelBytes, before);
  assertThrows(() => runtime.spawn(model), Error, "unloaded");
});
