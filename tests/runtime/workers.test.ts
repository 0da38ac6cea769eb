// The two workers: when each starts and ends, and what its faults cost.
import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { Runtime } from "../../src/mod.ts";
import { Relay } from "../../src/runtime/relay.ts";
import { memoryFiles } from "../../src/worker/import/files.ts";
import { advance, LocalWorker } from "../support/local_worker.ts";
import { rigFile, slide, SLIDER, xOf } from "../support/rigs.ts";
import { start } from "./support.ts";

/** Takes over the runtime's timer, and gives a function that passes so many seconds. */
function fakeSeconds() {
  const real = { setInterval, clearInterval }, timers = new Set<() => void>();
  Object.assign(globalThis, {
    setInterval: (tick: () => void) => (timers.add(tick), tick),
    clearInterval: (tick: () => void) => timers.delete(tick),
  });
  return {
    timers,
    async pass(seconds: number) {
      for (; seconds > 0; seconds--) {
        for (const tick of [...timers]) tick();
        await Promise.resolve();
      }
    },
    [Symbol.dispose]: () => void Object.assign(globalThis, real),
  };
}

/** Takes over the clock, and gives a function that updates ten times a second for so many seconds. */
function fakeFrames(runtime: Runtime) {
  let now = 0;
  performance.now = () => now;
  return {
    pass(seconds: number) {
      for (let frame = 0; frame < 10 * seconds; frame++, now += 100) runtime.update(0);
    },
    [Symbol.dispose]: () => void Reflect.deleteProperty(performance, "now"),
  };
}

const ended = (workers: LocalWorker[]) => workers.map(({ isEnded }) => isEnded);

Deno.test("a pose worker that dies is replaced with no file read, and play goes on from the right time", async () => {
  const { runtime, model, instance, workers, errors, reads } = await start();
  const unloaded = await runtime.load("rig.glb");
  runtime.unload(unloaded);
  await advance(runtime, 1);
  workers[0].stalled = true;
  runtime.update(1);
  reads.length = 0;
  workers[0].crash("out of memory");
  assertEquals(xOf(instance), 0.5);
  await advance(runtime, 0);
  assertEquals([ended(workers), xOf(instance), errors, reads], [[true, false, false], 1, [], []]);
  const [given] = workers[2].sent;
  assertEquals("models" in given && [...given.models!.keys()], [model.id]);
});

Deno.test("a pose worker that keeps dying is given up on, with the cause", async () => {
  const { runtime, workers, errors } = await start();
  for (const at of [0, 2, 3, 4]) workers[at].crash("no such script");
  assertEquals(ended(workers), [true, true, true, true, true]);
  assertStringIncludes(errors[0].message, "no such script");
  await assertRejects(() => runtime.load("rig.glb"), Error, "no such script");
});

Deno.test("a load outlasts the pose worker's death, and its model goes to the next", async () => {
  const { runtime, workers } = await start();
  const loading = runtime.load("rig.glb");
  workers[0].crash("out of memory");
  const instance = runtime.spawn(await loading);
  instance.play("Ten");
  await advance(runtime, 0);
  assertEquals(xOf(instance), 10);
});

Deno.test("a model that the pose worker cannot take in is unloaded by name, and the others play on", async () => {
  const { runtime, instance, workers: [poser], lost, errors } = await start({
    "rig.glb": SLIDER,
    "spoilt.glb": SLIDER,
  });
  const post = poser.postMessage.bind(poser);
  poser.postMessage = (request, transfer) => {
    if ("models" in request) request.models!.forEach((ready) => new Uint8Array(ready).fill(0));
    post(request, transfer);
  };
  const spoilt = await runtime.load("spoilt.glb");
  await advance(runtime, 2);
  assertStringIncludes(lost.join(), "spoilt.glb: cannot be posed: ");
  assertEquals([xOf(instance), errors], [1, []]);
  await assertRejects(() => runtime.addClips(spoilt, []), Error, "unloaded");
});

Deno.test("a pose worker whose script is slow to come is waited for, and one that falls silent later is not", () => {
  const workers: LocalWorker[] = [];
  const worker = () =>
    workers[workers.push(Object.assign(new LocalWorker(memoryFiles({})), { stalled: true })) - 1];
  using frames = fakeFrames(new Runtime({ worker }));
  frames.pass(15);
  assertEquals(workers.length, 1);
  workers[0].resume();
  workers[0].stalled = true;
  frames.pass(4);
  assertEquals(workers.length, 2);
});

Deno.test("an import is no excuse for a silent pose worker", async () => {
  const { runtime, workers } = await start();
  await advance(runtime, 0);
  workers[0].stalled = workers[1].stalled = true;
  const loading = runtime.load("rig.glb");
  using frames = fakeFrames(runtime);
  frames.pass(4);
  assertEquals(ended(workers), [true, false, false]);
  workers[1].resume();
  await loading;
});

Deno.test("poses go on while the importer is stuck, and its crash costs only its loads", async () => {
  const { runtime, instance, workers, errors } = await start();
  workers[1].stalled = true;
  const refused = assertRejects(
    () => runtime.load("rig.glb"),
    Error,
    "rig.glb: The animation worker failed: out of memory",
  );
  await advance(runtime, 1);
  assertEquals(xOf(instance), 0.5);
  workers[1].crash("out of memory");
  await refused;
  await runtime.load("rig.glb");
  await advance(runtime, 1);
  assertEquals([ended(workers), xOf(instance), errors, runtime.stats.restarts], [
    [false, true, false],
    1,
    [],
    0,
  ]);
});

Deno.test("an importer that goes silent is replaced, and its load is tried once more", async () => {
  const { runtime, workers } = await start();
  using clock = fakeSeconds();
  workers[1].stalled = true;
  const loading = runtime.load("rig.glb");
  await clock.pass(19);
  assertEquals(ended(workers), [false, false]);
  await clock.pass(2);
  assertEquals([ended(workers), (await loading).file], [[false, true, false], "rig.glb"]);
  assertEquals(clock.timers.size, 0);
});

Deno.test("a load that silences two workers is refused by name, and a slow download silences none", async () => {
  using clock = fakeSeconds();
  let isSilent = false, started = 0;
  const worker = () =>
    Object.assign(new LocalWorker({ read: () => new Promise(() => {}) }), {
      stalled: isSilent,
      started: started++,
    });
  const waiting = new Runtime({ worker });
  const download = assertRejects(() => waiting.load("slow.glb"), Error, "disposed");
  await clock.pass(200);
  assertEquals(started, 2);
  waiting.dispose();
  await download;

  isSilent = true;
  const refused = assertRejects(
    () => new Runtime({ worker }).load("huge.glb"),
    Error,
    "huge.glb: The animation worker failed",
  );
  await clock.pass(90);
  await refused;
});

Deno.test("the importer ends when it is idle and has no load, and another starts for the next", async () => {
  const more = rigFile([{ name: "leg" }, { name: "body" }], { Seven: [slide(0, 1, 7, 7)] });
  const { runtime, model, instance, workers } = await start({ "rig.glb": SLIDER, "more.glb": more });
  const loading = runtime.load("rig.glb");
  workers[1].sayIdle();
  await loading;
  assertEquals(ended(workers), [false, false]);
  workers[1].sayIdle();
  assertEquals(ended(workers), [false, true]);

  await runtime.addClips(model, ["more.glb"]);
  instance.play("Seven");
  await advance(runtime, 0);
  assertEquals([ended(workers), xOf(instance)], [[false, true, false], 7]);
  runtime.dispose();
  assertEquals(ended(workers), [true, true, true]);
});

Deno.test("a caller's only worker does both jobs, and is not ended for being idle or for importing", async () => {
  const worker = new LocalWorker(memoryFiles({ "rig.glb": SLIDER }));
  const runtime = new Runtime({ worker: () => worker });
  await runtime.load("rig.glb");
  worker.sayIdle();
  worker.stalled = true;
  const loading = runtime.load("rig.glb");
  {
    using frames = fakeFrames(runtime);
    frames.pass(10);
  }
  worker.resume();
  const instance = runtime.spawn(await loading);
  instance.play("Ten");
  await advance(runtime, 0);
  assertEquals([worker.isEnded, xOf(instance)], [false, 10]);

  const refused = assertRejects(() => runtime.load("rig.glb"), Error, "rig.glb: The animation worker failed");
  worker.crash("out of memory");
  await refused;
});

Deno.test("an import worker that cannot be made fails its load by name", async () => {
  const workers = [new LocalWorker(memoryFiles({}))];
  const runtime = new Runtime({
    worker() {
      if (workers.length === 0) throw new Error("too many workers");
      return workers.pop()!;
    },
  });
  await assertRejects(() => runtime.load("rig.glb"), Error, "rig.glb: too many workers");
});

Deno.test("a pose worker that starts after a load has ended is given its model once", async () => {
  const poser = new LocalWorker(memoryFiles({}), true), started = Promise.withResolvers<LocalWorker>();
  const workers = [new Relay(() => started.promise), new LocalWorker(memoryFiles({ "rig.glb": SLIDER }))];
  const { id } = await new Runtime({ worker: () => workers.shift()! }).load("rig.glb");
  started.resolve(poser);
  await started.promise;
  assertEquals(poser.sent.flatMap((request) => "models" in request ? [...request.models!.keys()] : []), [id]);
});
