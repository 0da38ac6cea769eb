import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { mat4, vec3 } from "gl-matrix";
import { about, FORWARD, positionOf } from "../../../../src/math/expressions.ts";
import { readSlot, SLOT_FLOATS } from "../../../../src/protocol/pose_layout.ts";
import { heap } from "../../../../src/worker/kernel/arena.ts";
import { advance } from "../../../support/local_worker.ts";
import { loadRig } from "../../../support/rigs.ts";
import { assertClose, type GltfBuilder, type Json } from "../../import/gltf/gltf_builder.ts";
import { jointsOf, placeOf, STRAND, strandFile } from "./strand.ts";

const AT_REST = [0, -0.8, 0];

async function spawnStrand(file: GltfBuilder = strandFile()) {
  const { runtime, model } = await loadRig(file.glb());
  const instance = runtime.spawn(model);
  await advance(runtime, 0);
  /** Moves ahead at `speed` for `seconds`. */
  async function run(seconds: number, speed: number, rate = 30): Promise<void> {
    for (let frame = 0; frame < Math.round(seconds * rate); frame++) {
      instance.move(0, 0, speed / rate);
      await advance(runtime, 1 / rate);
    }
  }
  return { runtime, model, instance, run };
}

const withCollider = (collider: Json): GltfBuilder =>
  strandFile({
    colliders: [{ node: 0, ...collider }],
    colliderGroups: [{ colliders: [0] }],
    springs: [{ joints: jointsOf({ hitRadius: 0.02 }), colliderGroups: [0] }],
  });

Deno.test("a chain trails in a run, keeps its lengths, swings on through a stop, and comes to rest", async () => {
  const { instance, run } = await spawnStrand();
  await run(1, 4);
  assertLess(placeOf(instance)[2], -0.4);
  for (let index = 1; index < STRAND.length; index++) {
    assertAlmostEquals(
      vec3.distance(placeOf(instance, STRAND[index - 1]), placeOf(instance, STRAND[index])),
      0.2,
      1e-5,
    );
  }
  let furthest = -1;
  for (let frame = 0; frame < 20; frame++) {
    await run(1 / 30, 0);
    furthest = Math.max(furthest, placeOf(instance)[2]);
  }
  assertGreater(furthest, 0.03);
  await run(4, 0, 5);
  assertClose(placeOf(instance), AT_REST, 1e-4);
});

Deno.test("a chain moves the same at 30, 144 and 240 frames a second", async () => {
  const paths = [];
  for (const rate of [30, 144, 240]) {
    const { instance, run } = await spawnStrand(), path = [];
    for (const speed of [5, -2, 0]) {
      await run(1 / 6, speed, rate);
      path.push(...placeOf(instance));
    }
    paths.push(path);
  }
  assertLess(paths[0][2], -0.3);
  for (const path of paths) assertClose(path, paths[0], 1e-3);
});

Deno.test("a frame between two steps shows a part of one, so a steady run does not shake", async () => {
  const { instance, run } = await spawnStrand();
  await run(3, 4, 5);
  const steady = placeOf(instance);
  for (let frame = 0; frame < 8; frame++) {
    await run(1 / 144, 4, 144);
    assertClose(placeOf(instance), steady, 1e-3);
  }
});

Deno.test("a long frame is the end of a run at the same speed, and a frame of no time changes nothing", async () => {
  const [long, short] = [await spawnStrand(), await spawnStrand()];
  await long.run(1000, 4, 1 / 1000);
  await short.run(0.25, 4, 60);
  assertClose(placeOf(long.instance), placeOf(short.instance), 1e-4);
  await advance(long.runtime, 0);
  assertClose(placeOf(long.instance), placeOf(short.instance), 1e-4);
});

Deno.test("a teleport puts a chain at rest, whether it is announced or not", async () => {
  const { runtime, instance, run } = await spawnStrand();
  for (const teleport of [() => instance.move(30, 0, 0), () => runtime.reset(instance)]) {
    await run(0.3, 4);
    assertLess(placeOf(instance)[2], -0.3);
    teleport();
    await advance(runtime, 1 / 60);
    assertClose(placeOf(instance), AT_REST, 1e-5);
  }
});

Deno.test("a chain feels a turn, and what carries its ground, as it feels its own steps", async () => {
  const [walking, riding] = [await spawnStrand(), await spawnStrand()];
  for (let frame = 0; frame < 10; frame++) {
    walking.instance.move(0, 0.02, 0.1, 0.2);
    riding.instance.chains!.ride(0, 0.02, 0.1, 0.2);
    for (const { runtime } of [walking, riding]) await advance(runtime, 1 / 30);
  }
  assertGreater(Math.abs(placeOf(walking.instance)[0]), 0.02);
  assertClose(placeOf(riding.instance), placeOf(walking.instance));
});

Deno.test("a chain does not feel the motion of its center, but still falls", async () => {
  const file = strandFile({ springs: [{ joints: jointsOf({ stiffness: 0, gravityPower: 1 }), center: 0 }] });
  file.clip("slide", { node: 0, path: "translation" }, [0, 1], [0, 0, 0, 3, 0, 0]);
  file.clip("tilt", { node: 0, path: "rotation" }, [0], about(FORWARD, Math.PI / 2));
  const { instance, run } = await spawnStrand(file);
  instance.play("slide");
  await run(0.5, 4);
  assertClose(placeOf(instance), [1.5, -0.8, 0], 1e-4);
  instance.play("tilt");
  await run(3, 0, 5);
  assertClose(placeOf(instance), [0.2, -0.6, 0], 1e-3);
});

Deno.test("a chain swings from the pose that a clip gives it", async () => {
  const file = strandFile({ springs: [{ joints: jointsOf({ gravityPower: 0 }) }] });
  file.clip("raise", { node: 1, path: "rotation" }, [0], about(FORWARD, Math.PI / 2));
  const { instance, run } = await spawnStrand(file);
  instance.play("raise");
  await run(4, 0, 5);
  assertClose(placeOf(instance), [0.6, -0.2, 0], 1e-3);
});

Deno.test("each shape of collider holds a tail off, by the tail's own radius too", async () => {
  const extended = (shape: Json): Json => ({ extensions: { VRMC_springBone_extended_collider: { shape } } });
  const offset = [0, -0.8, 0.05];
  const cases: [Json, (tip: vec3) => number][] = [
    [{ shape: { sphere: { offset, radius: 0.1 } } }, (tip) => vec3.distance(tip, offset) - 0.1],
    [
      { shape: { capsule: { offset: [-1, -0.8, 0.05], tail: [1, -0.8, 0.05], radius: 0.1 } } },
      ([, y, z]) => Math.hypot(y + 0.8, z - 0.05) - 0.1,
    ],
    [
      extended({ plane: { offset: [0, -0.8, 0.03], normal: [0, 0.28, 0.96] } }),
      ([, y, z]) => 0.28 * (y + 0.8) + 0.96 * (z - 0.03),
    ],
    [
      extended({ sphere: { offset: [0, -0.5, 1], radius: 1, inside: true } }),
      (tip) => 1 - vec3.distance(tip, [0, -0.5, 1]),
    ],
  ];
  for (const [collider, gapAt] of cases) {
    const { instance, run } = await spawnStrand(withCollider(collider));
    await run(3, 0, 5);
    assertLess(gapAt(AT_REST), 0);
    assertAlmostEquals(gapAt(placeOf(instance)), 0.02, 2e-3, JSON.stringify(collider));
  }
});

Deno.test("a collider on a joint swings with it, and pushes another chain", async () => {
  const file = strandFile({
    colliders: [{ node: 4, shape: { sphere: { radius: 0.1 } } }],
    colliderGroups: [{ colliders: [0] }],
    springs: [
      { joints: jointsOf({ gravityPower: 0 }, [5, 6]), colliderGroups: [0] },
      { joints: jointsOf({ stiffness: 0, gravityDir: [1, 0, 0] }) },
    ],
  });
  file.add("nodes", { translation: [0.6, 0.2, 0.03], children: [6] });
  file.add("nodes", { translation: [0, -0.4, 0] });
  const { instance, run } = await spawnStrand(file);
  await run(6, 0, 5);
  assertClose(placeOf(instance), [0.6, -0.2, 0], 0.01);
  assertAlmostEquals(vec3.distance(placeOf(instance, 6), placeOf(instance)), 0.1, 2e-3);
});

Deno.test("every skin and the bounds follow a chain", async () => {
  const file = strandFile();
  for (const joints of [[4], [4, 0]]) {
    const JOINTS_0 = file.accessor("VEC4", new Uint8Array(12));
    const WEIGHTS_0 = file.accessor("VEC4", [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
    file.meshNode({ JOINTS_0, WEIGHTS_0 }, {}, { skin: file.add("skins", { joints }) });
  }
  const { runtime, instance, run } = await spawnStrand(file);
  await run(0.5, 4);
  const tip = placeOf(instance);
  for (const skin of [0, 1]) {
    assertClose(positionOf(readSlot(mat4.create(), instance.skinMatrices(skin)!, 0)), tip);
  }
  assertLess(tip[2], -0.3);
  assertAlmostEquals(runtime.shown.poses[instance.slot * SLOT_FLOATS + 2], tip[2] - 1, 1e-3);
});

Deno.test("an instance can do without chains, a chain can be stopped, and their memory is given back", async () => {
  const { runtime, model, instance, run } = await spawnStrand();
  const before = heap.liveBytes;
  const others = [runtime.spawn(model), runtime.spawn(model, { chains: false })];
  for (const other of others) other.move(0, 0, 0.1);
  await run(1 / 30, 3);
  assertClose(placeOf(others[1]), AT_REST);
  assert(others[1].chains === null && placeOf(instance)[2] < -0.01);
  for (const other of others) runtime.remove(other);

  model.rigging!.chains[0].swings = false;
  runtime.tuneChains(model);
  await run(0.1, 3);
  assertClose(placeOf(instance), AT_REST, 1e-5);
  assertEquals(heap.liveBytes, before);
});
