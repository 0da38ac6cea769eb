import { assertEquals, assertGreater, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import { readFileSync } from "node:fs";
import { RADIANS } from "../../../../src/math/angles.ts";
import { FORWARD, level, minus, positionOf, range } from "../../../../src/math/expressions.ts";
import { sortDroppedFiles } from "../../../../src/worker/import/dropped_files.ts";
import { loadHero } from "../../../../src/worker/import/hero/load_hero.ts";
import { loadModel } from "../../../../src/worker/import/load_model.ts";
import { Poser } from "../../../../src/worker/kernel/poser.ts";
import type { Clip, Model } from "../../../../src/worker/model/model.ts";
import { ASSETS } from "../../../../tools/cli.ts";
import { diskFiles } from "../../../../tools/disk_files.ts";
import { testWith, WILD } from "../../../support/requirements.ts";
import { loadFirst } from "../gltf/gltf_builder.ts";

function positionsAt(model: Model, clip: Clip, time: number): vec3[] {
  const poser = new Poser(model);
  poser.pose(clip, time);
  const positions = model.nodes.map((_, node) => positionOf(poser.global([], node)));
  poser.dispose();
  return positions;
}

testWith(["wild"], "a BVH's joints are where three.js puts them, in metres", async () => {
  const { AnimationMixer, Vector3 } = await import("three");
  const { BVHLoader } = await import("three/examples/jsm/loaders/BVHLoader.js");
  const path = `${WILD}/bvh/10_03.bvh`;
  const { skeleton: { bones }, clip } = new BVHLoader().parse(readFileSync(path, "utf8"));
  const model = await loadModel(diskFiles, path);
  assertEquals(model.nodes.length, bones.length);
  const mixer = new AnimationMixer(bones[0]);
  mixer.clipAction(clip).play();
  for (const time of [0, 0.7, 2.5]) {
    mixer.setTime(time);
    const found = positionsAt(model, model.clips[0], time);
    bones.forEach((bone, node) => {
      const wanted = bone.getWorldPosition(new Vector3()).multiplyScalar(0.01).toArray();
      assertLess(vec3.distance(found[node], wanted), 1e-3, bone.name);
    });
  }
});

testWith(["wild"], "BVH and VRM clips play upright on the knight, whatever their rest pose", async () => {
  const files = ["bvh/Male1_B3_Walk.bvh", "bvh/10_03.bvh", "vrm/idle_loop.vrma"].map((name) =>
    `${WILD}/${name}`
  );
  assertEquals(await sortDroppedFiles(diskFiles, files), { kind: "additions", paths: files.toSorted() });
  const { model, info } = await loadHero(diskFiles, { paths: [`${ASSETS}/hero.glb`, ...files] });
  const bones = info.humanoid!;
  const clipNamed = (name: string) => model.clips.find((clip) => clip.name === name)!;

  for (const clip of [clipNamed("Male1_B3_Walk"), clipNamed("idle_loop")]) {
    for (const time of range(10).map((step) => step / 2)) {
      const at = positionsAt(model, clip, time);
      const span = minus(at[bones.leftUpperArm], at[bones.rightUpperArm]);
      assertGreater(span[0], 0.9 * vec3.length(span), "he faces forward");
      assertGreater(
        at[bones.head][1] - at[bones.hips][1],
        0.9 * vec3.distance(at[bones.head], at[bones.hips]),
      );
      assertLess(at[bones.leftHand][1], at[bones.leftLowerArm][1], "his arms hang");
      assertLess(Math.abs(Math.min(at[bones.leftToes][1], at[bones.rightToes][1])), 0.08, "a foot is down");
      assertLess(vec3.angle(level(minus(at[bones.leftToes], at[bones.leftFoot])), FORWARD), 50 * RADIANS);
    }
  }
  const kick = clipNamed("10_03");
  const first = positionsAt(model, kick, kick.start);
  assertLess(first[bones.leftHand][1], first[bones.leftUpperArm][1] - 0.2, "it does not begin in a T-pose");
});

testWith(["wild"], "a VRM animation is read by its bone map, and not by its names", async () => {
  const bytes = new Uint8Array(readFileSync(`${WILD}/vrm/idle_loop.vrma`));
  const { declaredHumanoid, nodes, warnings } = await loadFirst({ "a.vrma": bytes });
  assertEquals([declaredHumanoid?.hips, declaredHumanoid?.chest, warnings], [31, 17, []]);
  assertEquals(nodes[declaredHumanoid!.leftLowerLeg].parent, declaredHumanoid!.leftUpperLeg);
});
