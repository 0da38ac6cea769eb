import { assert, assertAlmostEquals, assertEquals, assertLess } from "@std/assert";
import { mat4, quat } from "gl-matrix";
import { seededRandom } from "../../../src/math/random.ts";
import { readSlot } from "../../../src/protocol/pose_layout.ts";
import { Poser } from "../../../src/worker/kernel/poser.ts";
import { findConstants } from "../../../src/worker/kernel/fold_constants.ts";
import { isWithin, orderNodes } from "../../../src/worker/model/hierarchy.ts";
import { packSkeleton } from "../../../src/worker/kernel/pack_skeleton.ts";
import { advance } from "../../support/local_worker.ts";
import {
  matrixError,
  referenceBlend,
  referenceGlobals,
  referencePalette,
  referenceSample,
} from "../../support/reference_evaluator.ts";
import { loadRig, rigFile, slide, type Track, xOf } from "../../support/rigs.ts";
import { GltfBuilder, loadFirst } from "../import/gltf/gltf_builder.ts";

function randomRig(seed: number): Uint8Array {
  const random = seededRandom(seed);
  const between = (least: number, most: number) => least + (most - least) * random();
  const several = <T>(count: number, make: (index: number) => T) =>
    Array.from({ length: count }, (_, i) => make(i));
  const valueOf = {
    translation: () => several(3, () => between(-1, 1)),
    rotation: () => quat.normalize([], several(4, () => between(-1, 1))) as number[],
    scale: () => several(3, () => between(0.8, 1.2) * (random() < 0.05 ? -1 : 1)),
  };
  const paths = ["translation", "rotation", "scale"] as const;

  // Shuffled, so that a child may come before its parent.
  const order = several(Math.floor(between(1, 30)), (node) => ({ node, key: random() })).sort((a, b) =>
    a.key - b.key
  );
  const nodes = order.map((_, node) => ({
    name: `node ${node}`,
    ...Object.fromEntries(paths.map((p) => [p, valueOf[p]()])),
    children: [] as number[],
  }));
  order.forEach(({ node }, at) =>
    at > 0 && random() < 0.9 && nodes[order[Math.floor(between(0, at))].node].children.push(node)
  );

  const timeline = () => {
    let time = between(0, 0.3);
    return several(Math.floor(between(1, 7)), () => time += between(0.05, 0.5));
  };
  // In half of the rigs many nodes have no tracks, and the kernel leaves them out of its sampling.
  const hasTracks = nodes.map((_, node) => node === 0 || seed % 2 === 0 || random() < 0.5);
  const clip = () => {
    const shared = timeline();
    return nodes.flatMap((_, node) =>
      paths.filter((path) => hasTracks[node] && (random() < 0.6 || (node === 0 && path === "rotation"))).map(
        (path): Track => {
          const times = random() < 0.7 ? shared : timeline();
          const interpolation =
            (["LINEAR", "LINEAR", "STEP", "CUBICSPLINE"] as const)[Math.floor(between(0, 4))];
          const tangent = () => valueOf[path]().map((value) => 0.5 * value);
          // Half of the rotations turn only a little from key to key, which the kernel samples another way.
          const centre = valueOf[path](), isGentle = path === "rotation" && random() < 0.5;
          const value = () =>
            isGentle
              ? quat.normalize([], valueOf[path]().map((part, at) => centre[at] + 0.25 * part)) as number[]
              : valueOf[path]();
          const key = () =>
            interpolation === "CUBICSPLINE" ? [...tangent(), ...value(), ...tangent()] : value();
          return { node, path, times, interpolation, values: times.flatMap(key) };
        },
      )
    );
  };
  const inverseBinds = nodes.flatMap(() =>
    mat4.fromRotationTranslation([], valueOf.rotation(), valueOf.translation()) as number[]
  );
  const written = nodes.map(({ children, ...node }) => children.length > 0 ? { ...node, children } : node);
  return rigFile(written, { a: clip(), b: clip() }, inverseBinds);
}

Deno.test("the worker matches the reference evaluator on random skeletons, clips and uneven weights", async () => {
  for (let seed = 1; seed <= 60; seed++) {
    const bytes = randomRig(seed);
    const [{ runtime, model }, parsed] = [await loadRig(bytes), await loadFirst({ "rig.glb": bytes })];
    const layer = (clip: string) => ({ name: clip, start: clip, states: { [clip]: { clip, loop: false } } });
    const graph = { parameters: { b: {} }, layers: [layer("a"), { ...layer("b"), weight: "b" }] };
    const instance = runtime.spawn(model, { graph });
    const random = seededRandom(-seed);
    for (let trial = 0; trial < 4; trial++) {
      const weight = random();
      instance.set("b", weight);
      for (const playhead of instance.layers) playhead.seek(random() * playhead.duration);
      await advance(runtime, 0);

      const [a, b] = parsed.clips.map((clip, at) =>
        referenceSample(parsed, clip, clip.start + instance.layers[at].time)
      );
      const globals = referenceGlobals(parsed, referenceBlend(a, b, () => weight));
      referencePalette(parsed, globals).forEach((skin, node) => {
        const where = `seed ${seed}, node ${node}`;
        assertLess(matrixError(instance.boneMatrix(mat4.create(), node)!, globals[node]), 5e-4, where);
        assertLess(matrixError(readSlot(mat4.create(), instance.skinMatrices()!, node), skin), 5e-4, where);
      });
    }
  }
});

Deno.test("a clip is exact on, just before and just after each key, STEP keys too", async () => {
  for (let seed = 100; seed < 108; seed++) {
    const model = await loadFirst({ "rig.glb": randomRig(seed) });
    const [clip] = model.clips;
    const poser = new Poser(model);
    for (const { node, path, times } of clip.channels) {
      for (const time of [...times].flatMap((key) => [key - 1e-9, key, key + 1e-9])) {
        poser.pose(clip, time);
        const [actual, expected] = [poser.local(node)[path], referenceSample(model, clip, time)[node][path]];
        const sign = path === "rotation" ? Math.sign(quat.dot(actual, expected)) : 1;
        assertLess(
          matrixError(actual.map((value) => sign * value), expected),
          1e-6,
          `seed ${seed} at ${time}`,
        );
      }
    }
    poser.dispose();
  }
});

Deno.test("rotation keys are followed at an even rate, the short way round, to a hundredth of a degree", async () => {
  for (const degrees of [5, 59, 61, 90, 179]) {
    const negated = quat.scale([], quat.fromEuler([], 0, 0, degrees), -1);
    const track: Track = { node: 0, path: "rotation", times: [0, 1], values: [0, 0, 0, 1, ...negated] };
    const model = await loadFirst({ "rig.glb": rigFile([{}], { turn: [track] }) });
    const poser = new Poser(model);
    for (let time = 0; time <= 1; time += 0.05) {
      poser.pose(model.clips[0], time);
      const [x, y] = poser.global(mat4.create(), 0);
      assertAlmostEquals(Math.atan2(y, x) * 180 / Math.PI, degrees * time, 0.01);
    }
    poser.dispose();
  }
});

Deno.test("a track is folded by how far it moves things in model space, whatever the rig's scale", async () => {
  for (const [scale, folded] of [[0.01, 1], [100, 0]]) {
    const nodes = [{ scale: [scale, scale, scale], children: [1] }, {}];
    const model = await loadFirst({ "rig.glb": rigFile(nodes, { jitter: [slide(1, 1, 100, 100.001)] }) });
    assertEquals(findConstants(model, orderNodes(model.nodes), model.clips[0]).size, folded);
  }
});

Deno.test("a clip that is first played during a transition does not disturb it", async () => {
  const body = (x: number) => [1, 2, 3, 4].map((node) => slide(node, 1, x, x));
  const clips = { Near: body(1), Far: body(2), Other: [slide(0, 1, 9, 9)] };
  // Roots are placed in reverse, so the leg is alone in the second group of four.
  const leg = { name: "leg", translation: [5, 0, 0], rotation: [0, 0.6, 0, 0.8] };
  const { runtime, model } = await loadRig(rigFile([leg, {}, {}, {}, {}], clips));
  const [fading, other] = [runtime.spawn(model), runtime.spawn(model)];
  fading.play("Near");
  await advance(runtime, 0);
  fading.play("Far", { fade: { kind: "inertial", seconds: 1 } });
  await advance(runtime, 1 / 8);
  other.play("Other");
  const atRest = mat4.fromRotationTranslation([], leg.rotation, leg.translation);
  for (let frame = 0; frame < 6; frame++) {
    await advance(runtime, 1 / 8);
    assertLess(matrixError(fading.boneMatrix(mat4.create(), "leg")!, atRest), 1e-6, `frame ${frame}`);
  }
  assertEquals(xOf(other), 9);
});

Deno.test("a mask shows its own clip and leaves the rest to the layer below, whatever was posed before", async () => {
  for (let seed = 1; seed <= 20; seed++) {
    const bytes = randomRig(seed), random = seededRandom(-seed);
    const [{ runtime, model }, parsed] = [await loadRig(bytes), await loadFirst({ "rig.glb": bytes })];
    const hierarchy = orderNodes(parsed.nodes);
    const root = Math.floor(random() * parsed.nodes.length),
      mask = { bone: `node ${root}`, invert: random() < 0.5 };
    const layer = (clip: string) => ({ name: clip, start: clip, states: { [clip]: { clip, loop: false } } });
    const transitions = [{ kind: "inertial" as const, seconds: 0.1 }];
    const graph = {
      parameters: { b: {} },
      layers: [layer("a"), { ...layer("b"), weight: "b", mask, transitions }],
    };
    const instances = [1, 0.3, 1].map((weight) => {
      const instance = runtime.spawn(model, { graph });
      instance.set("b", weight);
      for (const playhead of instance.layers) playhead.seek(random() * playhead.duration);
      return { instance, weight };
    });
    // A transition to the very same pose adds nothing, unless it measures something stale.
    for (let round = 0; round < 2; round++) {
      await advance(runtime, 0);
      for (const { instance: { layers } } of instances) layers[1].play("b", { time: layers[1].time });
    }
    await advance(runtime, 0);

    for (const { instance, weight } of instances) {
      const [a, b] = parsed.clips.map((clip, at) =>
        referenceSample(parsed, clip, clip.start + instance.layers[at].time)
      );
      const weightOf = (node: number) => isWithin(hierarchy, node, root) === mask.invert ? 0 : weight;
      referenceGlobals(parsed, referenceBlend(a, b, weightOf)).forEach((global, node) =>
        assertLess(
          matrixError(instance.boneMatrix(mat4.create(), node)!, global),
          1e-3,
          `seed ${seed}, node ${node}`,
        )
      );
    }
  }
});

Deno.test("nodes that no clip moves take the last places in a pose", async () => {
  const nodes = [{ children: [1] }, { children: [2] }, { children: [3] }, {}];
  const bytes = rigFile(nodes, { a: [slide(0, 1, 0, 1e-6), slide(1, 1, 0, 1)], b: [slide(3, 1, 2, 2)] });
  const model = await loadFirst({ "rig.glb": bytes });
  assertEquals([...packSkeleton(model).places], [2, 0, 3, 1]);
});

Deno.test("a joint that is in two skins gets a matrix in each, and its child follows it once", async () => {
  const file = new GltfBuilder();
  file.add("nodes", { translation: [1, 0, 0], children: [1] });
  file.add("nodes", { translation: [2, 0, 0], children: [2] });
  file.add("nodes", { name: "leg", translation: [4, 0, 0] });
  for (const x of [10, 20]) {
    const inverseBind = [...mat4.fromTranslation([], [x, 0, 0])];
    file.add("skins", { joints: [1], inverseBindMatrices: file.accessor("MAT4", inverseBind) });
  }
  const { runtime, model } = await loadRig(file.glb());
  const instance = runtime.spawn(model);
  await advance(runtime, 0);
  assertEquals([instance.skinMatrices(0)![3], instance.skinMatrices(1)![3], xOf(instance)], [13, 23, 7]);
});

Deno.test("an instance's bounds follow its pose", async () => {
  const file = new GltfBuilder();
  file.clip("away", { node: file.meshNode(), path: "translation" }, [0, 1], [0, 0, 0, 50, 0, 0]);
  const { runtime, model } = await loadRig(file.glb());
  runtime.spawn(model).play("away", { loop: false });
  await advance(runtime, 1);
  const [minX, minY, , , maxX, maxY] = runtime.shown.poses;
  assert(minX > 48 && minX <= 50 && maxX >= 51 && maxX < 53, `x from ${minX} to ${maxX}`);
  assert(minY <= 0 && maxY >= 1);
});
