import { assertEquals, assertStringIncludes } from "@std/assert";
import { CHANGE, changeAt } from "../../../../src/protocol/pose_layout.ts";
import { faceFile, faceOf, runtimeWith } from "../../../support/faces.ts";
import { advance } from "../../../support/local_worker.ts";
import {
  assertClose,
  assertRefused,
  GltfBuilder,
  type Json,
  triangleFile,
  utf8,
} from "../gltf/gltf_builder.ts";

const moving = (index: number, weight = 1) => ({ morphTargetBinds: [{ node: 0, index, weight }] });

function vrm(preset: Json, custom: Json = {}): GltfBuilder {
  const file = faceFile(["a", "b"]);
  file.add("materials", { name: "Skin", pbrMetallicRoughness: { baseColorFactor: [1, 0.5, 0, 1] } });
  file.json.extensions = { VRMC_vrm: { expressions: { preset, custom } } };
  return file;
}

async function express(file: GltfBuilder, weights: Record<string, number>) {
  const runtime = runtimeWith({ file });
  const instance = runtime.spawn(await runtime.load("file.glb"));
  for (const [name, weight] of Object.entries(weights)) instance.setExpression(name, weight);
  await advance(runtime, 0);
  return instance;
}

Deno.test("expressions are clamped, and add up on their targets", async () => {
  const file = vrm({ happy: moving(0, 0.5), sad: moving(1) }, { smirk: moving(0, 0.25) });
  const instance = await express(file, { happy: 3, smirk: 0.4, sad: -1 });
  assertEquals(instance.model.expressions, ["happy", "sad", "smirk"]);
  assertClose(faceOf(instance).subarray(0, 5), [0.6, 0, 1, 0, 0.4]);
});

Deno.test("expressions override blinks, the mouth and the gaze as the specification says", async () => {
  for (
    const [preset, field] of [["blinkLeft", "overrideBlink"], ["ou", "overrideMouth"], [
      "lookUp",
      "overrideLookAt",
    ]]
  ) {
    const cases: [happy: Json, overridden: Json, weight: number, left: number][] = [
      [{}, {}, 1, 0.8],
      [{ [field]: "block" }, {}, 0.01, 0],
      [{ [field]: "block" }, {}, 0, 0.8],
      [{ [field]: "blend" }, {}, 0.25, 0.6],
      [{ [field]: "blend", isBinary: true }, {}, 0.5, 0.8],
      [{ [field]: "blend", isBinary: true }, {}, 0.6, 0],
      [{ [field]: "blend" }, { isBinary: true }, 0.1, 0],
      [{}, { isBinary: true, [field]: "block" }, 1, 1],
    ];
    for (const [happy, overridden, weight, left] of cases) {
      const instance = await express(vrm({ happy, [preset]: { ...moving(1), ...overridden } }), {
        happy: weight,
        [preset]: 0.8,
      });
      assertClose([instance.morphWeight("b")!, instance.expressionWeight(preset)!], [left, left]);
    }
  }
});

Deno.test("both versions change a material's colour and its UVs", async () => {
  const current = vrm({
    happy: {
      materialColorBinds: [{ material: 0, type: "color", targetValue: [0, 1, 0, 0] }],
      textureTransformBinds: [{ material: 0, scale: [1, 0.5], offset: [0.2, 0.4] }],
    },
  });
  const old = vrm({});
  const materialValues = [["_Color", [0, 1, 0, 0]], ["_MainTex_ST", [1, 0.5, 0.2, 0.1]]]
    .map(([propertyName, targetValue]) => ({ materialName: "Skin", propertyName, targetValue }));
  old.json.extensions = {
    VRM: { blendShapeMaster: { blendShapeGroups: [{ name: "Joy", presetName: "joy", materialValues }] } },
  };
  for (const file of [current, old]) {
    const instance = await express(file, { happy: 0.5 });
    const change = faceOf(instance).subarray(changeAt(3, instance.model.appearance.materials[0].change!));
    assertClose(change.subarray(CHANGE.baseColor, CHANGE.baseColor + 4), [-0.5, 0.25, 0, -0.5]);
    assertClose(change.subarray(CHANGE.uv, CHANGE.uvFade + 1), [0.5, 0.25, 0.1, 0.2, 0.5]);
  }
});

Deno.test("a bad expression, bind, gaze or toon is a warning that names it, and the rest loads", async () => {
  const file = vrm({ happy: { isBinary: "yes" }, sad: moving(7), angry: moving(0) }, { angry: {} });
  Object.assign((file.json.extensions as Json).VRMC_vrm as Json, { lookAt: { type: "nose" } });
  file.json.materials[0].extensions = { VRMC_materials_mtoon: { shadeColorFactor: "red" } };
  const { face, warnings } = await file.load();
  assertEquals(face!.weights.map(({ name }) => name), ["a", "b", "sad", "angry"]);
  const expected = [
    'material 0 "Skin": its toon shading is left out: shadeColorFactor: expected a list of 3 numbers',
    'the expression "happy" is left out: isBinary: expected true or false, found "yes"',
    'the expression "angry" is left out: another has its name',
    'the expression "sad": there is no morph target 7 on node 0',
    "the movement of its eyes is left out: type: expected bone or expression",
  ];
  assertEquals(warnings.length, expected.length);
  expected.forEach((text, index) => assertStringIncludes(warnings[index], text));
});

Deno.test("a VRM animation's expressions play on the expressions, or else the targets, of the same names", async () => {
  const animation = new GltfBuilder();
  const node = animation.add("nodes", {});
  animation.clip("smile", { node, path: "translation" }, [0, 1], [0, 5, 5, 1, 5, 5]);
  animation.json.extensions = {
    VRMC_vrm_animation: { expressions: { preset: { happy: { node } }, custom: { b: { node } } } },
  };
  const runtime = runtimeWith({ animation, avatar: vrm({ happy: moving(0, 0.5) }) });
  const { model } = await runtime.loadHero({ paths: ["avatar.glb", "animation.glb"] });
  const instance = runtime.spawn(model);
  instance.play("smile");
  await advance(runtime, 0.5);
  assertClose(faceOf(instance).subarray(0, 3), [0.25, 0.5, 0.5]);
});

Deno.test("MToon drops vertex colours, and its queues put depth writers first", async () => {
  const file = new GltfBuilder();
  const toons = [
    { transparentWithZWrite: true, renderQueueOffsetNumber: 9 },
    { renderQueueOffsetNumber: -9 },
    undefined,
  ];
  for (const VRMC_materials_mtoon of toons) {
    const material = file.add("materials", { alphaMode: "BLEND", extensions: { VRMC_materials_mtoon } });
    file.meshNode({ COLOR_0: file.accessor("VEC3", Array(9).fill(0.5)) }, { material });
  }
  const { geometries, materials } = (await file.load()).appearance;
  assertEquals(geometries.map(({ colors }) => colors !== null), [false, false, true]);
  assertEquals(materials.map(({ toon }) => toon?.queue), [-10, -9, undefined]);
});

Deno.test("a KTX2 image counts towards the limit at its size as RGBA, and only a plain Basis one is taken", async () => {
  const load = (fields: number[]) => {
    const bytes = new Uint8Array(80), file = triangleFile();
    bytes.set([0xab, ...utf8("KTX 20")]);
    bytes.set(new Uint8Array(Uint32Array.from(fields).buffer), 12);
    file.texturedNode("skin.ktx2");
    return file.load({ "skin.ktx2": bytes });
  };
  await assertRefused(load([0, 1, 32768, 16384, 0, 0, 1]), "model.glb", "once decoded");
  assertStringIncludes((await load([43, 1, 4, 4, 0, 0, 1])).warnings[0], "neither ETC1S nor UASTC");
  assertStringIncludes((await load([0, 1, 4, 4, 0, 0, 6])).warnings[0], "cube");
});
