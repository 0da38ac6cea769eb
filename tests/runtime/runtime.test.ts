import { assert, assertAlmostEquals, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { advance } from "../support/local_worker.ts";
import { rigFile, slide, SLIDER, xOf } from "../support/rigs.ts";
import { start } from "./support.ts";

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

Deno.test("a model or an instance of another runtime is refused, and harms neither", async () => {
  const [ours, theirs] = [await start(), await start()];
  assertThrows(() => ours.runtime.spawn(theirs.model), Error, "another Runtime");
  await assertRejects(() => ours.runtime.addClips(theirs.model, ["rig.glb"]), Error, "another Runtime");
  ours.runtime.unload(theirs.model);
  ours.runtime.remove(theirs.instance);
  for (const { runtime, instance } of [ours, theirs]) {
    await advance(runtime, 2);
    assertEquals(xOf(instance), 1);
  }
});

Deno.test("an onEvent that throws costs nothing else its frame, and the error is not lost", async () => {
  const { runtime, model, instance: first } = await start();
  const second = runtime.spawn(model), heard: string[] = [];
  for (const instance of [first, second]) {
    instance.play("LongRamp", { events: [{ name: "b", time: 1.5 }, { name: "a", time: 0.5 }] });
  }
  first.layer().onEvent = (name) => {
    if (name === "a") throw new Error("careless");
    heard.push(`first ${name}`);
  };
  second.layer().onEvent = (name) => heard.push(`second ${name}`);
  assertThrows(() => runtime.update(2), Error, "careless");
  await runtime.settled();
  assertEquals([heard, xOf(first), xOf(second)], [["first b", "second a", "second b"], 1, 1]);
});

Deno.test("a bad number is refused at the call, by name, and an absurd one passes with its frame", async () => {
  const { runtime, model, instance } = await start();
  const playhead = instance.layer();
  for (const bad of [NaN, Infinity]) {
    assertThrows(() => playhead.speed = bad, Error, "speed");
    assertThrows(() => instance.play("Ten", { speed: bad }), Error, "speed");
    assertThrows(() => instance.play("Ten", { time: bad }), Error, "time");
    assertThrows(() => instance.crossfade("Ten", bad), Error, "fade");
    assertThrows(() => instance.play("Ten", { events: [{ name: "step", time: bad }] }), Error, "step");
    assertThrows(() => instance.move(0, bad, 0), Error, "move");
    const graph = { layers: [{ name: "base", weight: bad, states: {} }] };
    assertThrows(() => runtime.spawn(model, { graph }), Error, "graph.layers.0.weight");
  }
  assertEquals([playhead.state, playhead.speed], ["LongRamp", 1]);

  let events = 0;
  playhead.onEvent = () => events++;
  for (const speed of [1e30, -1e300]) {
    instance.play("LongRamp", { speed, events: [{ name: "step", time: 1 }] });
    await advance(runtime, 1e10);
    const { time } = Object.assign(playhead, { speed: 1 });
    await advance(runtime, 0.5);
    assertAlmostEquals(playhead.time, (time + 0.5) % playhead.duration, 1e-6);
    assert(Number.isFinite(xOf(instance)));
  }
  assert(events > 0 && events < 3000);
});

Deno.test("clips that are added to a model play on its instances, and outlast a restart", async () => {
  const more = rigFile([{ name: "leg" }, { name: "body" }], { Seven: [slide(0, 1, 7, 7)] });
  const { runtime, model, instance, workers } = await start({
    "rig.glb": SLIDER,
    "more.glb": more,
    "alien.glb": rigFile([{ name: "tail" }], { Wag: [slide(0, 1, 1, 1)] }),
  });
  await advance(runtime, 1);
  const added = await Promise.all([
    runtime.addClips(model, ["more.glb"]),
    runtime.addClips(model, ["more.glb"]),
  ]);
  assertEquals(added.flat().map(({ name }) => name), ["Seven", "Seven 2"]);
  await assertRejects(
    () => runtime.addClips(model, ["alien.glb"]),
    Error,
    'alien.glb: its clip "Wag" moves no node',
  );
  await advance(runtime, 1);
  assertEquals(xOf(instance), 1);
  instance.play("Seven");
  workers[0].crash("out of memory");
  await advance(runtime, 0);
  assertEquals(xOf(instance), 7);
});

Deno.test("a graph goes with its last instance, and a model at once, with no update", async () => {
  const { runtime, model, workers } = await start();
  const changes = () => workers[0].sent.filter((request) => "type" in request && request.type === "changes");
  const instance = runtime.spawn(model, { graph: { layers: [{ name: "base", states: {} }] } });
  await advance(runtime, 0);
  runtime.remove(instance);
  assertEquals(changes().at(-1), { type: "changes", droppedGraphs: [instance.graph.id] });
  runtime.unload(model);
  assertEquals(changes().at(-1), { type: "changes", unloaded: [model.id] });
});
