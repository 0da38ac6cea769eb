import { assert, assertEquals, assertLess } from "@std/assert";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { type Graph, type Instance, Runtime } from "../../../src/mod.ts";
import { crowdGraph, ROAMING } from "../../../src/character/crowd/graph.ts";
import { seededRandom } from "../../../src/math/random.ts";
import { BODY, FRAME, HEADER, packetOf, PLAYHEAD } from "../../../src/protocol/request_layout.ts";
import { heap } from "../../../src/worker/kernel/arena.ts";
import { memoryFiles } from "../../../src/worker/import/files.ts";
import { knightAssets } from "../../../tools/assets/knight/mod.ts";
import { advance, localRuntime, LocalWorker } from "../../support/local_worker.ts";
import { loadRig } from "../../support/rigs.ts";

const files = memoryFiles(await knightAssets());
const STATES = [ROAMING, "role:slash", "role:slash2"];

/** Its graph uses all that is remembered: fades, blend weights, damping, the stride and inertial offsets. */
async function loadKnight(runtime = localRuntime(files)) {
  const { model } = await runtime.loadHero({ paths: ["hero.glb"] });
  const [layer] = crowdGraph(model).layers;
  const graph: Graph = {
    parameters: { speed: { damping: 0.3 } },
    layers: [{ ...layer, start: ROAMING }, { ...layer, name: "arms", mask: { bone: "spine" } }],
  };
  return { runtime, model, spawn: (procedural: boolean) => runtime.spawn(model, { graph, procedural }) };
}

function fidget(runtime: Runtime, instance: Instance, random: () => number): void {
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  if (random() < 0.2) {
    const fade = { seconds: random(), kind: pick(["crossfade", "inertial"] as const) };
    pick(instance.layers).play(pick(STATES), { fade, loop: random() < 0.5, speed: 0.5 + random() });
  }
  if (random() < 0.1) instance.set("speed", 4 * random());
  if (random() < 0.01) runtime.reset(instance);
  const isStill = random() < 0.3;
  if (!isStill) instance.move(0.02 * random(), 0.01 * random(), 0.05 * random(), 0.02 * random());
}

for (const procedural of [false, true]) {
  const kind = procedural ? "procedural" : "plain";
  Deno.test(`a ${kind} instance is posed exactly as it is alone, while others come and go`, async () => {
    const [alone, among] = [await loadKnight(), await loadKnight()];
    const random = seededRandom(1);
    const spawnOther = () => among.spawn(random() < 0.5);
    const others = Array.from({ length: 6 }, spawnOther);
    const twins = [alone, among].map(({ runtime, spawn }) => (
      { runtime, instance: spawn(procedural), script: seededRandom(2) }
    ));
    for (let frame = 0; frame < 300; frame++) {
      if (random() < 0.05) {
        among.runtime.remove(others.splice(Math.floor(random() * others.length), 1, spawnOther())[0]);
      }
      for (const other of others) fidget(among.runtime, other, random);
      for (const { runtime, instance, script } of twins) {
        fidget(runtime, instance, script);
        await advance(runtime, 1 / 60);
      }
      const [expected, found] = twins.map(({ instance }) => instance.skinMatrices()!);
      assert(found.every((value, at) => value === expected[at]), `frame ${frame}`);
    }
  });
}

Deno.test("an instance that is removed in the middle of a transition leaves nothing behind", async () => {
  const { runtime, model } = await loadRig();
  const sizes = new Set<number>();
  for (let round = 0; round < 5; round++) {
    const instance = runtime.spawn(model);
    await advance(runtime, 0);
    instance.play("Ten", { fade: { kind: "inertial", seconds: 1 } });
    await advance(runtime, 0.1);
    runtime.remove(instance);
    sizes.add(runtime.stats.kernelBytes);
  }
  assertEquals(sizes.size, 1);
});

/** Bytes of the kernel's, and of the heap and its buffers, that are in use after `rounds` more of `work`. */
async function bytesAfter(rounds: number, work: () => Promise<void>) {
  for (let round = 0; round < rounds; round++) await work();
  await new Promise((resolve) => setTimeout(resolve));
  setFlagsFromString("--expose-gc");
  // Buffers are counted as free only after a second collection.
  runInNewContext("gc(), gc()");
  const { heapUsed, external } = Deno.memoryUsage();
  return { kernel: heap.liveBytes, script: heapUsed + external };
}

Deno.test("memory is flat when each spawn has a fresh graph", async () => {
  const { runtime, model } = await loadKnight();
  async function spawnAndRemove() {
    const instance = runtime.spawn(model, { graph: crowdGraph(model), procedural: true });
    instance.play(ROAMING);
    await advance(runtime, 1 / 60);
    runtime.remove(instance);
    await runtime.settled();
  }
  const [before, after] = [await bytesAfter(300, spawnAndRemove), await bytesAfter(1000, spawnAndRemove)];
  assertEquals(after.kernel, before.kernel);
  assertLess((after.script - before.script) / 1000, 1000, "bytes a spawn");
});

Deno.test("memory is flat when models are loaded and unloaded with no update", async () => {
  const runtime = localRuntime(files);
  const loadAndUnload = async () => runtime.unload(await runtime.load("hero.glb"));
  const [before, after] = [await bytesAfter(10, loadAndUnload), await bytesAfter(20, loadAndUnload)];
  assertEquals(after.kernel, before.kernel);
  assertLess((after.script - before.script) / 20, 100_000, "bytes a load, of a model that takes over 1 MB");
});

Deno.test("a NaN anywhere in one record spoils no pose, then or later, and leaves other instances as they were", async () => {
  let spoiled = -1;
  const worker = new LocalWorker(files), post = worker.postMessage.bind(worker);
  worker.postMessage = (request, transfer) => {
    if (request instanceof Float32Array && spoiled >= 0) packetOf(request)[spoiled] = NaN;
    post(request, transfer);
  };
  const scenes = [await loadKnight(new Runtime({ worker: () => worker })), await loadKnight()].map((
    scene,
  ) => (
    { ...scene, victim: scene.spawn(true), bystander: scene.spawn(true), script: seededRandom(5) }
  ));
  // Two playheads and a parameter lie between the header and the body.
  for (let field = HEADER.move; field < HEADER.length + 2 * PLAYHEAD.length + 1 + BODY.length; field++) {
    for (let frame = 0; frame < 4; frame++) {
      spoiled = frame === 0 ? FRAME.length + field : -1;
      for (const { runtime, victim, bystander, script } of scenes) {
        victim.set("speed", 2);
        victim.move(0, 0, 0.03, 0);
        victim.body!.look = 1;
        bystander.move(0, 0, 0.05 * script(), 0.02 * script());
        await advance(runtime, 1 / 60);
      }
      assert(scenes[0].victim.skinMatrices()!.every(Number.isFinite), `field ${field}, frame ${frame}`);
      const [found, expected] = scenes.map(({ bystander }) => bystander.skinMatrices()!);
      assert(found.every((value, at) => value === expected[at]), `field ${field}, frame ${frame}`);
    }
  }
});
