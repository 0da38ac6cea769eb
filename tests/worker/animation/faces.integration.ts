// Real faces, beside three.js and three-vrm.
import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import { mat4, vec3 } from "gl-matrix";
// @ts-types="@types/three"
import { AnimationMixer, Box3, LoadingManager, type Mesh, type Object3D, Texture, Vector3 } from "three";
// @ts-types="@types/three/addons/loaders/FBXLoader.js"
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
// @ts-types="@types/three/addons/loaders/GLTFLoader.js"
import { GLTFLoader, type GLTFLoaderPlugin } from "three/addons/loaders/GLTFLoader.js";
import { extent, range } from "../../../src/math/expressions.ts";
import type { Instance } from "../../../src/mod.ts";
import { roleClipName } from "../../../src/protocol/hero.ts";
import { PALETTE_START, readSlot, SLOT_FLOATS } from "../../../src/protocol/pose_layout.ts";
import { memoryFiles } from "../../../src/worker/import/files.ts";
import { diskFiles } from "../../../tools/disk_files.ts";
import { faceOf } from "../../support/faces.ts";
import { advance, localRuntime } from "../../support/local_worker.ts";
import { MODELS, PROJECT_ROOT, testWith, WILD } from "../../support/requirements.ts";
import { assertClose, type Json, packGlb } from "../import/gltf/gltf_builder.ts";

const GODETTE = join(WILD, "vrm/Godette_vrm_v4.vrm");
const LIBRARY = join(PROJECT_ROOT, "assets/hero.glb");

function loadWithThree(path: string) {
  const noTextures = {
    name: "no textures",
    loadTexture: () => Promise.resolve(null),
  } as unknown as GLTFLoaderPlugin;
  return new GLTFLoader().register(() => noTextures).register((parser) =>
    new VRMLoaderPlugin(parser as never) as never
  )
    .loadAsync(`file://${path}`);
}

/** The corners of each triangle that has targets, from nothing but what a renderer is given. */
function ourCorners(instance: Instance): vec3[] {
  const { geometries, parts } = instance.model.appearance;
  return parts.filter(({ firstWeight }) => firstWeight !== undefined).flatMap((part) => {
    const { positions, morphs, skinning, indices } = geometries[part.geometry], moved = positions.slice();
    morphs!.forEach(({ vertices, positions }, target) =>
      positions.forEach((offset, at) =>
        moved[3 * vertices[Math.floor(at / 3)] + at % 3] += offset *
          faceOf(instance)[part.firstWeight! + target]
      )
    );
    return Array.from(indices, (vertex) => {
      const sum: vec3 = [0, 0, 0];
      for (let at = 4 * vertex; at < 4 * vertex + (part.skinned ? 4 : 1); at++) {
        const slot = instance.slot + PALETTE_START + part.paletteIndex +
          (part.skinned ? skinning!.joints[at] : 0);
        const placed = vec3.transformMat4(
          [],
          moved.subarray(3 * vertex),
          readSlot([], instance.shown.poses, slot),
        );
        vec3.scaleAndAdd(sum, sum, placed, part.skinned ? skinning!.weights[at] : 1);
      }
      return sum;
    });
  });
}

function morphingMeshes(scene: Object3D): Mesh[] {
  return (scene.getObjectsByProperty("isMesh", true) as Mesh[]).filter((mesh) => mesh.morphTargetInfluences);
}

function theirCorners(scene: Object3D): Vector3[] {
  scene.updateMatrixWorld(true);
  return morphingMeshes(scene).flatMap((mesh) =>
    Array.from(
      mesh.geometry.index?.array ?? range(mesh.geometry.attributes.position.count),
      (vertex) => mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())),
    )
  );
}

/** The farthest that any corner is from three.js's, as a share of the model's size. It also checks the bounds. */
function distanceFromThree(instance: Instance, scene: Object3D): number {
  const theirs = theirCorners(scene);
  const ours = ourCorners(instance), bounds = instance.shown.poses.subarray(instance.slot * SLOT_FLOATS);
  assertEquals(ours.length, theirs.length);
  assert(
    ours.every((corner) =>
      [0, 1, 2].every((axis) => corner[axis] >= bounds[axis] && corner[axis] <= bounds[4 + axis])
    ),
  );
  const farthest = ours.reduce(
    (most, corner, at) => Math.max(most, vec3.distance(corner, theirs[at].toArray())),
    0,
  );
  return farthest / new Box3().setFromObject(scene, true).getSize(new Vector3()).length();
}

async function spawn(path: string) {
  const runtime = localRuntime(diskFiles);
  return { runtime, instance: runtime.spawn(await runtime.load(path)) };
}

testWith(["corpus", "wild"], "morphed vertices are three.js's, to 1e-4 of the model's size", async () => {
  const cube = join(MODELS, "khronos/AnimatedMorphCube/AnimatedMorphCube.gltf");
  const [{ runtime, instance }, { scene, animations }] = await Promise.all([
    spawn(cube),
    loadWithThree(cube),
  ]);
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  instance.play(instance.model.clips[0].name);
  const distances: number[] = [];
  for (let step = 0; step < 10; step++) {
    mixer.update(0.37);
    await advance(runtime, 0.37);
    distances.push(distanceFromThree(instance, scene));
  }
  assertLess(Math.max(...distances), 1e-4);
});

testWith(["wild"], "and so are a skinned face's, with every target at a weight of its own", async () => {
  const [{ runtime, instance }, { scene }] = await Promise.all([spawn(GODETTE), loadWithThree(GODETTE)]);
  instance.model.morphTargets.forEach((name, index) => instance.setMorph(name, 1.5 * Math.sin(index)));
  await advance(runtime, 0);
  assertGreater(distanceFromThree(instance, scene), 1e-2);
  for (const mesh of morphingMeshes(scene)) {
    mesh.morphTargetInfluences = mesh.morphTargetInfluences!.map((_, index) => 1.5 * Math.sin(index));
  }
  assertLess(distanceFromThree(instance, scene), 1e-4);
});

testWith(["wild"], "an FBX's blend shapes move its vertices as far as three.js's do", async () => {
  const path = join(WILD, "fbx/blender_293_barbarian_7400_binary.fbx");
  const { runtime, instance } = await spawn(path);
  const noTextures = new LoadingManager().addHandler(
    /./,
    { load: () => new Texture(), setPath: () => {} } as never,
  );
  // It sizes the file's camera by the window.
  Reflect.set(globalThis, "window", { innerWidth: 1, innerHeight: 1 });
  const scene = new FBXLoader(noTextures).parse(new Uint8Array(readFileSync(path)).buffer, "");
  Reflect.deleteProperty(globalThis, "window");
  const meshes = morphingMeshes(scene),
    names = meshes.flatMap((mesh) => Object.keys(mesh.morphTargetDictionary!));
  assertEquals(instance.model.morphTargets.toSorted(), [...new Set(names)].sort());
  const both = async (moved: string | null) => {
    for (const name of names) instance.setMorph(name, Number(name === moved));
    for (const mesh of meshes) {
      for (const [name, index] of Object.entries(mesh.morphTargetDictionary!)) {
        mesh.morphTargetInfluences![index] = Number(name === moved);
      }
    }
    await advance(runtime, 0);
    return [
      ourCorners(instance),
      theirCorners(scene).map((corner) =>
        corner.multiplyScalar(scene.userData.unitScaleFactor / 100).toArray()
      ),
    ];
  };
  const rests = await both(null);
  for (const name of instance.model.morphTargets) {
    // The two loaders cut polygons differently, so only the extremes of the movement can be compared.
    const [ours, theirs] = (await both(name)).map((corners, side) =>
      [0, 1, 2].flatMap((axis) => extent(corners.map((corner, at) => corner[axis] - rests[side][at][axis])))
    );
    assertGreater(Math.max(...ours.map(Math.abs)), 1e-3, name);
    assertClose(ours, theirs, 1e-4);
  }
});

testWith(["wild"], "each of a VRM's expressions is three-vrm's", async () => {
  const [{ runtime, instance }, { scene, userData }] = await Promise.all([
    spawn(GODETTE),
    loadWithThree(GODETTE),
  ]);
  const manager = userData.vrm.expressionManager;
  assertEquals(instance.model.expressions.toSorted(), Object.keys(manager.expressionMap).sort());
  for (const name of instance.model.expressions) {
    instance.setExpression(name, 0.7);
    manager.setValue(name, 0.7);
    manager.update();
    await advance(runtime, 0);
    assertLess(distanceFromThree(instance, scene), 1e-4, name);
  }
});

/** A hero made of Godette, after a change to her JSON. */
async function editedGodette(
  edit: (json: Json & { nodes: Json[]; extensions: { VRM: Record<string, Json> } }) => void,
) {
  const bytes = readFileSync(GODETTE), end = 20 + bytes.readUint32LE(12);
  const json = JSON.parse(bytes.toString("utf8", 20, end));
  edit(json);
  const runtime = localRuntime(memoryFiles({ "her.vrm": packGlb(json, bytes.subarray(end + 8)) }));
  const { model } = await runtime.loadHero({ paths: ["her.vrm"] });
  const instance = runtime.spawn(model, { procedural: true });
  const lookAt = async (...point: [number, number, number]) => {
    Object.assign(instance.body!, { look: 1, lookAt: point });
    for (let frame = 0; frame < 90; frame++) await advance(runtime, 1 / 30);
  };
  return { instance, lookAt };
}

testWith(["wild"], "eyes take up what the head leaves of the gaze, by expressions", async () => {
  const { instance, lookAt } = await editedGodette(() => {});
  const looks = () =>
    ["lookLeft", "lookRight", "lookUp", "lookDown"].map((name) => instance.expressionWeight(name)! > 0.2);
  await lookAt(100, 1.4, 10);
  assertEquals(looks().slice(0, 2), [true, false]);
  await lookAt(-100, 1.4, 10);
  assertEquals(looks().slice(0, 2), [false, true]);
  await lookAt(0, 100, 100);
  assertEquals(looks(), [false, false, true, false]);
  await lookAt(0, 1.4, -100);
  assertEquals(looks(), [false, false, false, false]);
});

testWith(["wild"], "or by bones, within their inner and outer ranges", async () => {
  const { instance, lookAt } = await editedGodette(({ nodes, extensions: { VRM } }) => {
    const bones = VRM.humanoid.humanBones as Json[],
      head = nodes[bones.find(({ bone }) => bone === "head")!.node as number];
    for (const [bone, x] of [["leftEye", -0.05], ["rightEye", 0.05]] as const) {
      const node = nodes.push({ name: `${bone}Ball`, translation: [x, 0.1, -0.1] }) - 1;
      head.children = [...head.children as number[] ?? [], node];
      bones.push({ bone, node });
    }
    Object.assign(VRM.firstPerson, {
      lookAtTypeName: "Bone",
      lookAtHorizontalInner: { xRange: 10, yRange: 5 },
      lookAtHorizontalOuter: { xRange: 10, yRange: 12 },
    });
  });
  const degreesLeft = (eye: string) => {
    const turned = mat4.multiply(
      [],
      mat4.invert([], instance.boneMatrix(mat4.create(), "head")!)!,
      instance.boneMatrix(mat4.create(), eye)!,
    );
    return Math.atan2(turned[8], turned[10]) * 180 / Math.PI;
  };
  for (const [x, left, right] of [[100, 12, 5], [-100, -5, -12]]) {
    await lookAt(x, 1.4, 10);
    assertAlmostEquals(degreesLeft("leftEyeBall"), left, 0.1);
    assertAlmostEquals(degreesLeft("rightEyeBall"), right, 0.1);
  }
});

testWith(
  ["wild"],
  "expressions keyed in another rig's clip keep their time when it is retargeted and made a role",
  async () => {
    const bytes = readFileSync(join(WILD, "vrm/idle_loop.vrma")), end = 20 + bytes.readUint32LE(12);
    const json = JSON.parse(bytes.toString("utf8", 20, end));
    const keys = new Uint8Array(Float32Array.of(1, 3, 0, 0, 0, 1, 0, 0).buffer),
      data = bytes.subarray(end + 8);
    const view = json.bufferViews.push({ buffer: 0, byteOffset: data.length, byteLength: keys.length }) - 1;
    json.buffers[0].byteLength = data.length + keys.length;
    const [input, output] = ["SCALAR", "VEC3"].map((type, index) =>
      json.accessors.push({ bufferView: view, byteOffset: 8 * index, componentType: 5126, count: 2, type }) -
      1
    );
    const node = json.nodes.push({ name: "happy" }) - 1, [clip] = json.animations;
    clip.channels.push({
      sampler: clip.samplers.push({ input, output }) - 1,
      target: { node, path: "translation" },
    });
    json.extensions.VRMC_vrm_animation.expressions = { preset: { happy: { node } } };
    const runtime = localRuntime(memoryFiles({
      "her.vrm": readFileSync(GODETTE),
      "idle.vrma": packGlb(json, Uint8Array.from([...data, ...keys])),
      "hero.glb": readFileSync(LIBRARY),
    }));
    const { model } = await runtime.loadHero({ paths: ["her.vrm", "idle.vrma"], library: "hero.glb" });
    assertEquals(model.hero.roles.idle, { clip: "idle", borrowed: false });
    for (const name of ["idle", roleClipName("idle")]) {
      const instance = runtime.spawn(model);
      instance.play(name);
      await advance(runtime, 1.5);
      assertAlmostEquals(instance.expressionWeight("happy")!, 0.25, 1e-3, name);
    }
  },
);
