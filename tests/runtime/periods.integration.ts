import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertStringIncludes,
} from "@std/assert";
import { seededRandom } from "../../src/math/random.ts";
import { type Instance, Runtime } from "../../src/mod.ts";
import { SLOT_FLOATS } from "../../src/protocol/pose_layout.ts";
import { PoseUploads, TEXEL_FLOATS, TEXTURE_WIDTH } from "../../src/render/pose_uploads.ts";
import { memoryFiles } from "../../src/worker/import/files.ts";
import { advance, LocalWorker } from "../support/local_worker.ts";
import { SLIDER, xOf } from "../support/rigs.ts";

const ROW_FLOATS = TEXTURE_WIDTH * TEXEL_FLOATS;

/** Each instance slides along x by half a metre a second. */
async function start(count: number, period: number) {
  const workers: LocalWorker[] = [], files = memoryFiles({ "rig.glb": SLIDER });
  const runtime = new Runtime({ worker: () => workers[workers.push(new LocalWorker(files)) - 1] });
  const model = await runtime.load("rig.glb");
  function spawn(): Instance {
    const instance = Object.assign(runtime.spawn(model), { period });
    instance.play("LongRamp");
    return instance;
  }
  const poser = () => workers.findLast(({ posesFrames }) => posesFrames)!;
  return { runtime, poser, spawn, instances: Array.from({ length: count }, spawn) };
}

/** A bone texture in memory. */
function createTexture(mostRows = Infinity) {
  const texture = { texels: new Float32Array(), uploadedFloats: 0, warnings: [] as string[] };
  const uploads = new PoseUploads({
    mostRows,
    resize: (rows) => texture.texels = new Float32Array(rows * ROW_FLOATS),
    upload(poses, firstRow, width, rows): void {
      texture.texels.set(poses.subarray(0, width * rows * TEXEL_FLOATS), firstRow * ROW_FLOATS);
      texture.uploadedFloats += width * rows * TEXEL_FLOATS;
    },
    warn: (message) => texture.warnings.push(message),
  });
  function holds({ parcel: { poses, firstSlot }, slot, graph }: Instance): boolean {
    const block = poses.subarray(slot * SLOT_FLOATS, (slot + graph.slotCount) * SLOT_FLOATS);
    return block.every((value, at) => value === texture.texels[(firstSlot + slot) * SLOT_FLOATS + at]);
  }
  return Object.assign(texture, { uploads, holds });
}

Deno.test("instances of one period take turns evenly, and only their poses are sent and uploaded", async () => {
  const { runtime, instances } = await start(32, 4), texture = createTexture();
  await advance(runtime, 0.1);
  const everyones = runtime.stats.bytes;
  assert(instances.every(({ isPosed }) => isPosed));
  for (let frame = 2; frame < 16; frame++) {
    await advance(runtime, 0.1);
    texture.uploadedFloats = 0;
    texture.uploads.send(runtime.shown.parcels);
    texture.uploads.send(runtime.shown.parcels);
    if (frame < 8) continue;
    const ages = instances.map((instance) => Math.round(frame - 20 * xOf(instance)));
    assertEquals([0, 1, 2, 3].map((age) => ages.filter((each) => each === age).length), [8, 8, 8, 8]);
    assertEquals(runtime.stats.posed, 8);
    assertLess(runtime.stats.bytes, 0.26 * everyones);
    assertEquals(texture.uploadedFloats, 8 * instances[0].graph.slotCount * SLOT_FLOATS);
  }
});

Deno.test("an instance that is seldom posed fires its events on time, and fades in its own seconds", async () => {
  const { runtime, instances: [seldom, often] } = await start(2, 8), fired: number[] = [];
  often.period = 1;
  let frame = 0;
  seldom.layer().onEvent = () => fired.push(frame);
  seldom.play("LongRamp", { events: [{ name: "first", time: 0.25 }, { name: "second", time: 0.35 }] });
  const step = async (): Promise<boolean> => {
    frame++;
    await advance(runtime, 0.1);
    return seldom.parcel.frame === runtime.shown.frame;
  };
  while (!await step() || frame < 5);
  assertEquals(fired, [3, 4]);
  for (const instance of [seldom, often]) instance.crossfade("Ten", 2);
  while (!await step());
  assertGreater(xOf(often), 1);
  assertLess(xOf(often), 9);
  assertAlmostEquals(xOf(seldom), xOf(often), 1e-5);
});

Deno.test("through any periods, late replies, restarts and undrawn frames, every pose is whole and recent", async () => {
  const { runtime, poser, spawn, instances } = await start(60, 1), random = seededRandom(3);
  const pick = (count: number): number => Math.floor(random() * count);
  /** By instance: where it was in each request since it was spawned, the latest first. */
  const asked = new Map<Instance, number[]>();
  let texture = createTexture(), checked = 0;
  for (let frame = 0; frame < 150; frame++) {
    for (let count = pick(12); count > 0; count--) instances[pick(instances.length)].period = 2 ** pick(5);
    if (random() < 0.3) runtime.remove(instances.splice(pick(instances.length), 1)[0]);
    if (random() < 0.3) instances.push(spawn());
    if (random() < 0.2) runtime.reset(instances[pick(instances.length)]);
    if (random() < 0.05) texture = createTexture();
    if (random() < 0.05) {
      poser().stalled = true;
      runtime.update(0.01);
      runtime.update(0.01);
      poser().crash("out of memory");
    }
    while (!runtime.update(random() < 0.2 ? 0 : 0.01)) await new Promise((resolve) => setTimeout(resolve));
    for (const each of instances) asked.set(each, [each.layer().time / 2, ...asked.get(each) ?? []]);
    await runtime.settled();
    if (random() < 0.3) continue;
    texture.uploads.send(runtime.shown.parcels);
    for (const instance of instances) {
      const x = xOf(instance);
      assert(
        asked.get(instance)!.slice(0, instance.period).some((each) => Math.abs(each - x) < 1e-5),
        `frame ${frame}`,
      );
      assert(texture.holds(instance), `frame ${frame}`);
      checked++;
    }
  }
  assertGreater(checked, 5000);
  assertGreater(runtime.stats.restarts, 2);
});

Deno.test("a GPU that cannot hold every pose is told of once, and gets those that fit", async () => {
  const { runtime, instances } = await start(200, 1), texture = createTexture(1);
  for (let frame = 0; frame < 2; frame++) {
    await advance(runtime, 0.1);
    texture.uploads.send(runtime.shown.parcels);
  }
  assertEquals([texture.holds(instances[0]), texture.holds(instances[199])], [true, false]);
  assertEquals(texture.warnings.length, 1);
  assertStringIncludes(texture.warnings[0], "this GPU allows 1");
});
