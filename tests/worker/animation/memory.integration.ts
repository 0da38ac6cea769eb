import { assert, assertEquals } from "@std/assert";
import type { Graph, Instance, Runtime } from "../../../src/mod.ts";
import { crowdGraph } from "../../../src/game/crowd/graph.ts";
import { seededRandom } from "../../../src/math/random.ts";
import { memoryFiles } from "../../../src/worker/import/files.ts";
import { knightAssets } from "../../../tools/assets/knight/mod.ts";
import { advance, localRuntime } from "../../support/local_worker.ts";
import { loadRig } from "../../support/rigs.ts";

const files = memoryFiles(await knightAssets());
const STATES = ["roam", "slash", "slash2"];

/** Its graph uses all that is remembered: fades, blend weights, damping, the stride and inertial offsets. */
async function loadKnight() {
  const runtime = localRuntime(files);
  const { model } = await runtime.loadHero({ paths: ["hero.glb"] });
  const [layer] = crowdGraph(model).layers;
  const graph: Graph = {
    parameters: { speed: { damping: 0.3 } },
    layers: [{ ...layer, start: "roam" }, { ...layer, name: "arms", mask: { bone: "spine" } }],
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
