import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import { readdirSync, readFileSync } from "node:fs";
import {
  extent,
  ORIGIN,
  plus,
  positionOf,
  range,
  scaled,
  transformed,
} from "../../../../src/math/expressions.ts";
import { loadHero } from "../../../../src/worker/import/hero/load_hero.ts";
import { loadModel } from "../../../../src/worker/import/load_model.ts";
import { Poser } from "../../../../src/worker/kernel/poser.ts";
import type { Model } from "../../../../src/worker/model/model.ts";
import { diskFiles } from "../../../../tools/disk_files.ts";
import { PROJECT_ROOT, testWith, WILD } from "../../../support/requirements.ts";
import { assertSound } from "../gltf/soundness.ts";

const FBX = `${WILD}/fbx`;
/** All of these files have +Y up, and all but the barbarian are in centimetres. */
const CENTIMETRE = 0.01;

const sizeOf = (points: vec3[]) =>
  Math.max(...range(3).map((axis) => extent(points.map((point) => point[axis]))).map(([a, b]) => b - a));

testWith(["wild"], "FBX joints are where ufbx puts them, through the kernel", async () => {
  const references = readdirSync(FBX, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".joints.json")
  );
  assertGreater(references.length, 10);
  for (const reference of references) {
    const { take, frames } = JSON.parse(readFileSync(`${FBX}/${reference}`, "utf8"));
    const model = await loadModel(diskFiles, `${FBX}/${reference.replace(".joints.json", "")}`);
    assertSound(model);
    const clip = model.clips.find(({ name }) => name === take);
    assert(clip, `${reference}: no take ${take}`);
    const poser = new Poser(model);
    const unit = reference.includes("barbarian") ? 1 : CENTIMETRE;
    let worst = 0;
    for (const { time, joints } of frames) {
      poser.pose(clip, time);
      const wanted = Object.values<vec3>(joints).map((position) => scaled(position, unit));
      Object.keys(joints).forEach((name, index) => {
        const distances = [...model.nodes.keys()].filter((node) => model.nodes[node].name === name)
          .map((node) => vec3.distance(positionOf(poser.global([], node)), wanted[index]));
        worst = Math.max(worst, Math.min(...distances) / sizeOf(wanted));
      });
    }
    poser.dispose();
    assertLess(worst, 1e-3, reference);
  }
});

function skinnedPoints(model: Model, time: number): vec3[] {
  const poser = new Poser(model);
  poser.pose(model.clips[0], time);
  const matrices = range(model.palette.nodes.length).map((entry) => poser.paletteMatrix([], entry));
  poser.dispose();
  return model.appearance.parts.flatMap(({ geometry, paletteIndex }) => {
    const { positions, skinning } = model.appearance.geometries[geometry];
    return range(positions.length / 3).map((vertex) =>
      range(4).map((slot) => {
        const matrix = matrices[paletteIndex + skinning!.joints[vertex * 4 + slot]];
        const point = transformed(positions.subarray(vertex * 3, vertex * 3 + 3), matrix);
        return scaled(point, skinning!.weights[vertex * 4 + slot]);
      }).reduce(plus, ORIGIN)
    );
  });
}

testWith(["wild"], "a skinned FBX mesh has the shape that Maya gives it", async () => {
  const model = await loadModel(diskFiles, `${FBX}/maya_kenney_character_7700_binary.fbx`);
  for (const frame of [4, 9]) {
    const lines = readFileSync(`${FBX}/maya_kenney_character_${frame}.obj`, "utf8").match(/^v .*/gm)!;
    const wanted = lines.map((line) => scaled(line.trim().split(/\s+/).slice(1).map(Number), CENTIMETRE));
    const found = skinnedPoints(model, frame / 24);
    const farthest = (from: vec3[], to: vec3[]) =>
      Math.max(...from.map((a) => to.reduce((least, b) => Math.min(least, vec3.distance(a, b)), Infinity)));
    assertLess(Math.max(farthest(found, wanted), farthest(wanted, found)) / sizeOf(wanted), 1e-3);
  }
});

testWith(["wild"], "ASCII and binary twins have the same embedded texture and hidden mesh", async () => {
  const [ascii, binary] = await Promise.all(
    ["ascii", "binary"].map((form) => loadModel(diskFiles, `${FBX}/maya_slime_7500_${form}.fbx`)),
  );
  assertEquals(ascii.appearance.images.length, 1);
  assertEquals(ascii.appearance.images, binary.appearance.images);
  assertEquals(ascii.hidden?.length, 1);
  assertEquals(ascii.hidden, binary.hidden);
  assert(ascii.appearance.parts.every(({ node }) => !ascii.hidden!.includes(node)));
});

testWith(["wild"], "Mixamo's files play together as downloaded, whichever is named first", async () => {
  const paths = ["Sword And Shield Run", "Swing Dancing", "Sword And Shield Slash", "Sword And Shield Jump"]
    .map((name) => `${FBX}/mixamo/${name}.fbx`);
  const { heroFile, info } = await loadHero(diskFiles, { paths, library: `${PROJECT_ROOT}/assets/hero.glb` });
  assertEquals(heroFile.model, paths[1]);
  assertEquals(
    [info.roles.run?.clip, info.roles.slash?.clip, info.roles.jumpStart?.clip],
    ["Sword And Shield Run", "Sword And Shield Slash", "Sword And Shield Jump"],
  );
});
