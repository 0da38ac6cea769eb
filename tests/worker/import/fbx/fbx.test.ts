import { assert, assertEquals, assertLess, assertRejects, assertStringIncludes } from "@std/assert";
import { vec3 } from "gl-matrix";
import { positionOf } from "../../../../src/math/expressions.ts";
import { FileError } from "../../../../src/protocol/file_error.ts";
import { Budget } from "../../../../src/worker/import/budget.ts";
import { memoryFiles } from "../../../../src/worker/import/files.ts";
import { Report } from "../../../../src/worker/import/gltf/report.ts";
import type { GltfWriter } from "../../../../src/worker/import/gltf/writer.ts";
import { openModel } from "../../../../src/worker/import/open_model.ts";
import { Poser } from "../../../../src/worker/kernel/poser.ts";
import type { Model } from "../../../../src/worker/model/model.ts";
import { loadFirst } from "../gltf/gltf_builder.ts";
import { FbxBuilder, PNG, type Properties, riggedFbx } from "./fbx_builder.ts";

const load = (file: FbxBuilder) => loadFirst({ "model.fbx": file.ascii() });

function assertAt(model: Model, name: string, wanted: vec3, time?: number): void {
  const poser = new Poser(model);
  poser.pose(time === undefined ? null : model.clips[0], time ?? 0);
  const found = positionOf(poser.global([], model.nodes.findIndex((node) => node.name === name)));
  poser.dispose();
  assertLess(vec3.distance(found, wanted), 1e-3, `${name} is at ${found}`);
}

Deno.test("binary and ASCII FBX give the same model, whatever they are called", async () => {
  const [ascii, binary] = [
    await loadFirst({ a: riggedFbx().ascii() }),
    await loadFirst({ a: riggedFbx().binary() }),
  ];
  assertEquals(ascii, binary);
  assertEquals([ascii.skins[0].count, ascii.appearance.images[0].bytes], [2, PNG]);
  assertEquals(ascii.clips.map(({ name, start, end }) => [name, start, end]), [["Wave", 1, 2]]);
  assertEquals([...ascii.appearance.geometries[0].uvs[0]], [0, 1, 1, 1, 1, 0, 0, 0]);
});

Deno.test("an FBX's units and axes become metres with +Y up", async () => {
  const zUp = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 };
  const cases: [Properties, vec3][] = [
    [{ UnitScaleFactor: 2.54 }, [0.254, 0.508, 0.762]],
    [zUp, [10, 30, -20]],
    [{ ...zUp, FrontAxisSign: 1 }, [10, 30, 20]],
  ];
  for (const [settings, wanted] of cases) {
    const file = new FbxBuilder(settings);
    file.model(
      "tip",
      { "Lcl Translation": [0, 20, 30] },
      file.model("root", { "Lcl Translation": [10, 0, 0] }),
    );
    assertAt(await load(file), "tip", wanted);
  }
});

Deno.test("pivots, pre-rotations and rotation orders place an FBX's nodes", async () => {
  const cases: [Properties, vec3][] = [
    [{ "Lcl Rotation": [0, 0, 90], RotationPivot: [2, 0, 0] }, [2, -1, 0]],
    [{ "Lcl Scaling": [3, 3, 3], ScalingPivot: [2, 0, 0], RotationOffset: [0, 0, 5] }, [-1, 0, 5]],
    [{ "Lcl Rotation": [0, 0, 90], PreRotation: [90, 0, 0] }, [0, 0, 1]],
    [{ "Lcl Rotation": [90, 0, 0], PostRotation: [0, 0, 90] }, [0, 0, -1]],
    [{ "Lcl Rotation": [90, 0, 90] }, [0, 1, 0]],
    [{ "Lcl Rotation": [90, 0, 90], RotationOrder: 5 }, [0, 0, 1]],
  ];
  for (const [values, wanted] of cases) {
    const file = new FbxBuilder();
    file.model("tip", { "Lcl Translation": [1, 0, 0] }, file.model("root", values));
    assertAt(await load(file), "tip", wanted);
  }
});

Deno.test("each inherit mode passes on a parent's scale in its own way", async () => {
  const cases: [number[], number, vec3][] = [
    [[2, 3, 1], 0, [2, 2, 0]],
    [[2, 3, 1], 1, [2, 3, 0]],
    [[2, 3, 1], 2, [2, 1, 0]],
    [[2, 2, 2], 2, [2, 1, 0]],
  ];
  for (const [scale, InheritType, wanted] of cases) {
    const file = new FbxBuilder();
    const root = file.model("root", { "Lcl Scaling": scale });
    const middle = file.model("middle", {
      "Lcl Translation": [1, 0, 0],
      "Lcl Rotation": [0, 0, 90],
      InheritType,
    }, root);
    file.model("tip", { "Lcl Translation": [1, 0, 0] }, middle);
    assertAt(await load(file), "tip", wanted);
  }
});

Deno.test("a whole turn between two keys is followed, and a take with no keys is no clip", async () => {
  const file = new FbxBuilder();
  const root = file.model("root");
  file.model("tip", { "Lcl Translation": [1, 0, 0] }, root);
  file.take("Take 001");
  file.animate(file.take("Spin"), root, "R", { Z: [0, 360] });
  const model = await load(file);
  assertEquals(model.clips.map(({ name }) => name), ["Spin"]);
  assertAt(model, "tip", [0, -1, 0], 1.75);
});

Deno.test("a geometric transform moves the mesh and not its children, and a mirror keeps its front", async () => {
  const file = new FbxBuilder();
  const body = file.model("body", { GeometricTranslation: [5, 0, 0], GeometricScaling: [-1, 1, 1] });
  file.square(body);
  file.model("child", {}, body);
  const model = await load(file);
  assertAt(model, "child", [0, 0, 0]);
  const { positions, indices } = model.appearance.geometries[0];
  assertEquals([positions[0], positions[3]], [5, 4]);
  const [a, b, c] = [...indices].map((vertex) => positions.subarray(vertex * 3, vertex * 3 + 3));
  assertEquals(vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a))[2], 1);
});

Deno.test("hidden meshes and simpler copies are left out, but never every mesh", async () => {
  const hiddenIn = async (rig: Properties, meshes: Record<string, Properties>) => {
    const file = new FbxBuilder();
    const root = file.model("rig", rig);
    for (const [name, values] of Object.entries(meshes)) file.square(file.model(name, values, root));
    const { hidden, nodes, appearance } = await load(file);
    assertEquals(appearance.parts.length + hidden!.length, Object.keys(meshes).length);
    return hidden!.map((node) => nodes[node].name);
  };
  assertEquals(await hiddenIn({}, { a_LOD0: {}, a_LOD1: {}, b_LOD1: {}, c: { Visibility: 0 } }), [
    "a_LOD1",
    "c",
  ]);
  assertEquals(await hiddenIn({ Visibility: 0 }, { a: {}, b: { Visibility: 0 } }), ["b"]);
});

Deno.test("blend shapes are carried as morph targets, with names, weights and curves", async () => {
  const budget = new Budget(memoryFiles({ a: riggedFbx().binary() }), "a");
  const source = await openModel(budget, new Report("a", budget));
  const { meshes: [mesh], accessors, bufferViews, animations: [clip] } = source.json as GltfWriter["json"];
  const viewed = (view: number) => {
    const { byteOffset, byteLength } = bufferViews[view];
    return source.binary!.slice(byteOffset, byteOffset! + byteLength).buffer;
  };
  assertEquals([mesh.weights, mesh.extras], [[0.25], { targetNames: ["smile"] }]);
  const { indices, values } = accessors[mesh.primitives[0].targets![0].POSITION].sparse!;
  assertEquals([...new Uint32Array(viewed(indices.bufferView))], [2]);
  assertEquals([...new Float32Array(viewed(values.bufferView))], [0, 0, 1]);
  const { sampler } = clip.channels.find(({ target }) => target.path === "weights")!;
  const weights = new Float32Array(viewed(accessors[clip.samplers[sampler].output].bufferView!));
  assertEquals([weights[0], weights.at(-1)], [0, 0.5]);
});

Deno.test("an FBX's texture is found near it, even renamed, or else is named in a warning", async () => {
  const file = new FbxBuilder();
  const body = file.model("body");
  file.square(body);
  file.texture(body, "C:\\Users\\new\\my skin.tga");
  for (const place of ["source/my skin.png", "source/a.fbm/my skin.tga", "textures/my_skin.tga.png"]) {
    const { appearance, warnings } = await loadFirst({ "source/a.fbx": file.ascii(), [place]: PNG });
    assertEquals([appearance.images.length, appearance.materials[0].baseColor, warnings], [
      1,
      [1, 1, 1, 1],
      [],
    ]);
  }
  const { appearance, warnings } = await load(file);
  assertEquals(appearance.materials[0].baseColor, [1, 0, 0, 1]);
  assertStringIncludes(warnings[0], '"my skin.tga" is missing');
});

Deno.test("a bad FBX is refused with its cause", async () => {
  const cyclic = new FbxBuilder();
  const first = cyclic.add("Model", "first", "Null", null);
  cyclic.connect(first, cyclic.model("second", {}, first));
  const bomb = riggedFbx().binary();
  const vertices = String.fromCharCode(...bomb).indexOf("Verticesd");
  assert(vertices > 0);
  bomb.fill(0xff, vertices + 9, vertices + 13);
  const ascii = new TextDecoder().decode(riggedFbx().ascii());
  const text = (text: string) => new TextEncoder().encode(text);
  const faults: [Uint8Array, string][] = [
    [cyclic.ascii(), "is its own ancestor"],
    [text(`${ascii}}`), "this } closes nothing"],
    [bomb, "MiB once decoded"],
    [riggedFbx().binary().subarray(0, 900), "truncated: expected at least"],
    [text(ascii.slice(0, ascii.indexOf("Connections"))), "no Connections section"],
    [text(ascii.replace("0,1,2,-4", "0,1,9,-4")), 'mesh "body": vertex index 9 is out of range'],
    [text(ascii.replace("92372316000", "9e18")), "too large"],
    [text("version https://git-lfs.github.com/spec/v1"), "Git LFS"],
  ];
  for (const [bytes, cause] of faults) {
    await assertRejects(() => loadFirst({ "a.fbx": bytes }), FileError, cause);
  }
});
