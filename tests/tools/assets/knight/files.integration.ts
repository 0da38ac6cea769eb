import { assert, assertAlmostEquals, assertEquals, assertLess } from "@std/assert";
import { validateBytes } from "gltf-validator";
import { gzipSync } from "node:zlib";
import { knightAssets } from "../../../../tools/assets/knight/mod.ts";
import { ROLES } from "../../../../src/protocol/hero.ts";
import { CLIPS, FILES, HERO, SWORD } from "./playback.ts";

const PRIMITIVES = HERO.listMeshes().flatMap((mesh) => mesh.listPrimitives());

Deno.test("the Khronos validator finds no errors or warnings in the hero or the sword", async () => {
  for (const [path, bytes] of Object.entries(FILES)) {
    const { issues } = await validateBytes(bytes);
    assertEquals(
      [issues.numErrors, issues.numWarnings],
      [0, 0],
      `${path}: ${JSON.stringify(issues.messages[0])}`,
    );
  }
});

Deno.test("the hero keeps to his budgets for triangles, draws and download", () => {
  const triangles = PRIMITIVES.reduce((sum, primitive) => sum + primitive.getIndices()!.getCount() / 3, 0);
  assert(triangles >= 3000 && triangles <= 8000, `${triangles} triangles`);
  assert(PRIMITIVES.length <= 4);
  assertLess(Object.values(FILES).reduce((sum, bytes) => sum + gzipSync(bytes).length, 0), 300_000);
});

Deno.test("the bytes are the same on a machine whose sines and powers differ in their last bits", async () => {
  const exact = {
    sin: Math.sin,
    cos: Math.cos,
    asin: Math.asin,
    acos: Math.acos,
    atan: Math.atan,
    exp: Math.exp,
    tanh: Math.tanh,
  };
  for (const [name, compute] of Object.entries(exact)) {
    Object.assign(Math, { [name]: (value: number) => compute(value) * (1 - Number.EPSILON) });
  }
  const again = await knightAssets().finally(() => Object.assign(Math, exact));
  for (const [path, bytes] of Object.entries(FILES)) {
    assert(
      bytes.length === again[path].length && bytes.every((byte, index) => byte === again[path][index]),
      path,
    );
  }
});

Deno.test("each role has a clip that is named after it", () => {
  assertEquals(ROLES.filter((role) => !(role[0].toUpperCase() + role.slice(1) in CLIPS)), []);
});

Deno.test("only the cloth takes a faction's colour, and its vertex colours are grey", () => {
  const coloured = PRIMITIVES.filter((primitive) => primitive.getMaterial()!.getExtras().faction);
  assertEquals(coloured.map((primitive) => primitive.getMaterial()!.getName()), ["cloth"]);
  const colors = coloured[0].getAttribute("COLOR_0")!.getArray()!;
  assert(colors.every((value, index) => index % 4 === 3 || value === colors[index - index % 4]));
});

Deno.test("his soles are on the ground, and the sword's tip is a metre from the fist", () => {
  assertEquals(
    Math.min(...PRIMITIVES.map((primitive) => primitive.getAttribute("POSITION")!.getMin([])[1])),
    0,
  );
  const tips = SWORD.listMeshes()[0].listPrimitives().map((primitive) =>
    primitive.getAttribute("POSITION")!.getMax([])[1]
  );
  assertAlmostEquals(Math.max(...tips), 1, 1e-3);
});
