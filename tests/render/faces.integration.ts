import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import { GltfBuilder, type Json } from "../worker/import/gltf/gltf_builder.ts";
import { assertColor } from "./in_browser.ts";
import { portraitTests } from "./in_portraits.ts";

const SIDE = 80, TARGETS = 60;

/** A sheet over a wall that it shades. Its targets are in the file, or else added to its vertices with `baked` weights. */
function sheet(baked?: Record<number, number>): number[] {
  const file = new GltfBuilder();
  const grid = (each: (x: number, y: number) => number[]): number[] =>
    Array.from(
      { length: SIDE * SIDE },
      (_, at) => each(at % SIDE / SIDE - 0.5, Math.floor(at / SIDE) / SIDE - 0.5),
    ).flat();
  // Targets share three shapes, to keep the file small. The texture that holds them all has several layers.
  const shapes = [0, 1, 2].map((n) => ({
    POSITION: grid((x, y) => x < -0.4 ? [0, 0, 0] : [n * y * 0.3, 0.4 - n * x * 0.5, 0.1]),
    NORMAL: grid((x, y) => x < -0.4 ? [0, 0, 0] : [n * y - 0.5, x, 0]),
  }));
  const summed = (name: "POSITION" | "NORMAL", base: number[]) =>
    file.accessor(
      "VEC3",
      base.map((value, at) =>
        Object.entries(baked ?? {}).reduce(
          (sum, [target, weight]) => sum + weight * shapes[Number(target) % 3][name][at],
          value,
        )
      ),
    );
  const stored = shapes.map(({ POSITION, NORMAL }) => ({
    POSITION: file.accessor("VEC3", POSITION),
    NORMAL: file.accessor("VEC3", NORMAL),
  }));
  const indices = Array.from(
    { length: SIDE * (SIDE - 1) },
    (_, at) => at % SIDE === SIDE - 1 ? [] : [at, at + 1, at + SIDE, at + 1, at + SIDE + 1, at + SIDE],
  ).flat();
  const attributes = {
    POSITION: summed("POSITION", grid((x, y) => [x, y, 0])),
    NORMAL: summed("NORMAL", grid(() => [0, 0, 1])),
  };
  file.meshNode(attributes, {
    indices: file.accessor("SCALAR", Uint16Array.from(indices)),
    targets: baked ? [] : Array.from({ length: TARGETS }, (_, target) => stored[target % 3]),
  });
  file.meshNode({}, {}, { translation: [-2, -2, -0.5], scale: [7, 7, 7] });
  return [...file.glb()];
}

/** An octahedron with smooth normals for each material, in the same place. */
function gems(materials: Json[], root: Json = {}): number[] {
  const file = new GltfBuilder();
  const corners = file.accessor("VEC3", [1, 0, 0, 0, 1, 0, -1, 0, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1]);
  const faces = [0, 1, 2, 3].flatMap((at) => [at, (at + 1) % 4, 4, (at + 1) % 4, at, 5]);
  const indices = file.accessor("SCALAR", Uint16Array.from(faces));
  for (const material of materials) {
    file.meshNode({ POSITION: corners, NORMAL: corners }, {
      indices,
      material: file.add("materials", material),
    });
  }
  Object.assign(file.json, root);
  return [...file.glb()];
}

function toon(baseColorFactor: number[], VRMC_materials_mtoon: Json, alphaMode?: string): Json {
  return { alphaMode, pbrMetallicRoughness: { baseColorFactor }, extensions: { VRMC_materials_mtoon } };
}

const strongest = (color: number[]) => "rgb"[color.indexOf(Math.max(...color))];

portraitTests("Faces are drawn", {
  "Each instance's 60 targets draw and cast shadows as the same shape does when it is baked": async (
    { inPage },
  ) => {
    const weights: Record<number, number>[] = [{ 0: 0.5, 31: -0.4, 59: 0.8 }, { 58: 1 }];
    const { same, moved, calls } = await inPage(
      async ({ load, runtime, shoot, renderer }, { files, weights }) => {
        const [morphing, ...baked] = await Promise.all(files.map(load));
        const shot = { sun: [1, 0.5, 1] as [number, number, number] };
        const pair = weights.map(() => runtime.spawn(morphing));
        const before = await shoot([[pair[0], -0.6], [pair[1], 0.6]], shot);
        weights.forEach((set, index) =>
          Object.entries(set).forEach(([name, weight]) => pair[index].setMorph(name, weight))
        );
        const after = await shoot([[pair[0], -0.6], [pair[1], 0.6]], shot);
        const calls = renderer.stats().drawCalls;
        const expected = await shoot([[runtime.spawn(baked[0]), -0.6], [runtime.spawn(baked[1]), 0.6]], shot);
        return { same: after.difference(expected), moved: after.difference(before), calls };
      },
      { files: [sheet(), ...weights.map(sheet)], weights },
    );
    assertLess(same, 0.002);
    assertGreater(moved, 0.1);
    assertEquals(calls, 4);
  },

  "A toon has its shade colour away from the sun, a rim, and an outline": async ({ inPage }) => {
    const green = [0, 1, 0];
    const outlined = (outlineWidthMode: string, outlineWidthFactor: number) => ({
      outlineWidthMode,
      outlineWidthFactor,
      outlineColorFactor: green,
      outlineLightingMixFactor: 0,
    });
    const toons = [
      {},
      { parametricRimColorFactor: [0, 9, 0], parametricRimFresnelPowerFactor: 4 },
      outlined("worldCoordinates", 0.3),
      outlined("screenCoordinates", 0.087),
    ];
    const [plain, rimmed, ...outlines] = await inPage(async ({ load, runtime, shoot }, files) => {
      const rows = [];
      for (const file of files) {
        const picture = await shoot(runtime.spawn(await load(file)), { sun: [1, 0.01, 0] });
        rows.push([0.4, 0.6, 0.76, 0.83, 0.9].map((x) => picture.at(x, 0.5)));
      }
      return rows;
    }, toons.map((fields) => gems([toon([0.5, 0, 0, 1], { shadeColorFactor: [0, 0, 1], ...fields })])));
    assertEquals(plain.slice(0, 3).map(strongest), ["b", "r", "r"]);
    assertEquals(rimmed.slice(0, 3).map(strongest), ["b", "r", "g"]);
    for (const row of outlines) {
      assertColor(row[3], [0, 255, 0]);
      for (const at of [0, 1, 4]) assertColor(row[at], plain[at]);
    }
  },

  "A toon's own textures each do their part, and all of them draw together": async ({ inPage }) => {
    const urls = await inPage(() =>
      [["#000", "#000"], ["#0f0", "#00f"]].map((rows) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: 1, height: 2 });
        const context = canvas.getContext("2d")!;
        rows.forEach((fillStyle, row) => Object.assign(context, { fillStyle }).fillRect(0, row, 1, 1));
        return canvas.toDataURL();
      })
    );
    const [black, split] = [{ index: 0 }, { index: 1 }];
    const outline = { outlineWidthMode: "worldCoordinates", outlineWidthFactor: 0.3 };
    const masked = {
      outlineWidthMultiplyTexture: black,
      rimMultiplyTexture: black,
      shadingShiftTexture: black,
    };
    const matcap = { matcapTexture: split },
      moving = { uvAnimationMaskTexture: split, uvAnimationRotationSpeedFactor: 1 };
    const happy = { materialColorBinds: [{ material: 0, type: "rimColor", targetValue: [1, 1, 1, 1] }] };
    const files = [{}, matcap, { ...outline, ...matcap, ...masked, ...moving, shadeMultiplyTexture: black }]
      .map((fields) =>
        gems([toon([0.1, 0, 0, 1], fields, "MASK")], {
          images: urls.map((uri) => ({ uri })),
          textures: [{ source: 0 }, { source: 1 }],
          extensions: { VRMC_vrm: { expressions: { preset: { happy } } } },
        })
      );
    const { above, below, difference } = await inPage(async ({ load, runtime, shoot }, files) => {
      const pictures = [];
      for (const file of files) pictures.push(await shoot(runtime.spawn(await load(file))));
      const [plain, shiny, hidden] = pictures;
      return { above: shiny.at(0.5, 0.57), below: shiny.at(0.5, 0.43), difference: hidden.difference(plain) };
    }, files);
    assertEquals([strongest(above), strongest(below)], ["g", "b"]);
    assertLess(difference, 0.01);
  },

  "Blended toons are drawn in the order of their queues": async ({ inPage }) => {
    const layers = (red: Json, green: Json) =>
      gems(
        [[[1, 0, 0], red], [[0, 1, 0], green]].map(([color, fields]) =>
          toon([...color as number[], 0.9], { shadeColorFactor: color, ...fields }, "BLEND")
        ),
      );
    const colors = await inPage(async ({ load, runtime, shoot }, files) => {
      const found = [];
      for (const file of files) found.push((await shoot(runtime.spawn(await load(file)))).at(0.55, 0.55));
      return found;
    }, [
      layers({}, {}),
      layers({}, { renderQueueOffsetNumber: -1 }),
      layers({}, { transparentWithZWrite: true }),
    ]);
    assertEquals(colors.map(strongest), ["g", "r", "r"]);
  },

  "An expression recolours one instance, and not another in the same call": async ({ inPage }) => {
    const happy = { materialColorBinds: [{ material: 0, type: "color", targetValue: [0, 1, 0, 1] }] };
    const material = { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], metallicFactor: 0 } };
    const { colors, calls } = await inPage(async ({ load, runtime, shoot, renderer }, file) => {
      const model = await load(file), [calm, glad] = [runtime.spawn(model), runtime.spawn(model)];
      glad.setExpression("happy", 1);
      const picture = await shoot([[calm, -1], [glad, 1]]);
      return { colors: [picture.at(0.2, 0.52), picture.at(0.8, 0.52)], calls: renderer.stats().drawCalls };
    }, gems([material], { extensions: { VRMC_vrm: { expressions: { preset: { happy } } } } }));
    assertEquals([colors.map(strongest), calls], [["r", "g"], 2]);
  },

  "The specification's samples: UVs move, and a binary expression overrides a blink": async ({ inPage }) => {
    const { moved, lapped, windows } = await inPage(async ({ runtime, shoot }) => {
      const spawn = async (name: string) => runtime.spawn(await runtime.load(`/wild/vrm/VRMC_${name}.vrm`));
      const arrows = await spawn("materials_mtoon_UV_Animation_Test"),
        meter = await spawn("vrm_expressions_isBinary_Overrides");
      const at = (time: number) =>
        shoot(arrows, { eye: [0, 0.75, 1], target: [0, 0.75, 0], fieldOfView: 45, time });
      const [first, later, lap] = [await at(0), await at(0.5), await at(1)];
      const windows = [];
      for (const happy of [0, 0.4, 0.6]) {
        meter.setExpression("happy", happy);
        meter.setExpression("blink", 0.7);
        const { pixels } = await shoot(meter, { eye: [0, 1.3, 0.4], target: [0, 1.3, 0], sun: [0, 1, 1] });
        windows.push(
          [0, 1].map((channel) =>
            pixels.reduce((sum, value, at) => at % 4 === channel ? sum + value : sum, 0)
          ),
        );
      }
      return { moved: first.difference(later), lapped: first.difference(lap), windows };
    });
    assertGreater(moved, 0.05);
    assertLess(lapped, moved / 2);
    for (const [red, green] of windows) {
      assert(green > 1.5 * red, `expected green, found ${red} and ${green}`);
    }
  },
});
