import { assert, assertAlmostEquals, assertEquals, assertGreater } from "@std/assert";
import type { Material } from "../../src/protocol/appearance.ts";
import { assertColor, brightness, pixelTests } from "./in_browser.ts";
import type { Rgb } from "./stage.ts";

const TIERS = ["low", "high"] as const;

pixelTests(["browser"], "Materials are drawn as their models describe them", {
  "The faction colour shows only inside the mask, and factions share a draw call": async (inPage) => {
    for (const quality of TIERS) {
      const shot = await inPage(async (kit, quality) => {
        const { shoot, renderer } = kit.openStage({ quality, overrides: { shadowSize: 0 } });
        const mask = await kit.image([[[0, 255, 0], [0, 0, 0]]]);
        const appearance = kit.model({ textures: { mask: kit.textureUse(0) } }, { images: [mask] });
        const colors: Rgb[] = [[1, 0, 0], [0, 0, 1], [-1, 0, 0]];
        const placements = colors.map((color, i) => ({
          color,
          at: [0, i - 1, 0] as Rgb,
          scale: [1, 0.4, 1] as Rgb,
        }));
        const picture = shoot(kit.frameOf([{ appearance, placements }]));
        const column = (x: number): Rgb[] => [-1, 0, 1].map((y) => picture.at(x, y, 0));
        return { inside: column(-0.1), outside: column(0.1), drawCalls: renderer.stats().drawCalls };
      }, quality);
      const [red, blue, neutral] = shot.inside;
      assert(red[0] > 2 * red[2] && blue[2] > 2 * blue[0], `${red} and ${blue}`);
      for (const outside of shot.outside) assertColor(outside, neutral);
      assertEquals(shot.drawCalls, 1);
    }
  },

  "The back moves at the stated rate, and only where the mask is red": async (inPage) => {
    const shots = await inPage(async (kit) => {
      const { shoot } = kit.openStage();
      const mask = await kit.image([[[255, 0, 0], [0, 0, 0]]]);
      const stripe = await kit.image(
        Array.from({ length: 16 }, (_, row) => [row === 2 ? [255, 255, 255] : [0, 0, 0]]),
      );
      const textures = { mask: kit.textureUse(0), back: kit.textureUse(1) };
      const appearance = kit.model({ textures, backScroll: [0, 0.06] }, { images: [mask, stripe] });
      return [0, 5, 12.5, 3600].map((time) => {
        const picture = shoot(kit.frameOf([{ appearance }], { time }));
        const rows = Array.from({ length: 64 }, (_, row) => (row + 0.5) / 64);
        const bright = rows.filter((v) => picture.at(-0.5, 1 - 2 * v, 0)[0] > 128);
        const unmasked = rows.map((v) => picture.at(0.5, 1 - 2 * v, 0));
        return { time, stripeV: bright.reduce((sum, v) => sum + v) / bright.length, unmasked };
      });
    });
    for (const { time, stripeV, unmasked } of shots) {
      assertAlmostEquals(stripeV, (2.5 / 16 + 0.06 * time) % 1, 1 / 64, `at ${time} s`);
      assertEquals(unmasked, shots[0].unmasked);
    }
  },

  "A faction material takes the instance's colour, and a flash washes it white": async (inPage) => {
    for (const quality of TIERS) {
      const [own, green, flashed] = await inPage((kit, quality) => {
        const { shoot } = kit.openStage({ quality });
        const appearance = kit.model({ faction: true, baseColor: [0, 0, 1, 1] });
        return [{}, { color: [0, 1, 0] as Rgb }, { flash: 1 }].map((placement) =>
          shoot(kit.frameOf([{ appearance, placements: [placement] }])).at(0, 0, 0)
        );
      }, quality);
      assert(own[2] > 200 && own[1] < 80 && green[1] > 200 && green[2] < 80, `${own} and ${green}`);
      assertColor(flashed, [255, 255, 255]);
    }
  },

  "Textures keep their colours and way up, and follow UV sets and transforms": async (inPage) => {
    const texels: Rgb[] = [[200, 40, 40], [40, 200, 40], [40, 40, 200], [128, 128, 128]];
    const { plain, shifted, secondSet, missing } = await inPage(async (kit, [a, b, c, d]) => {
      const { shoot } = kit.openStage();
      const images = [await kit.image([[a, b], [c, d]]), kit.UNDECODED];
      const geometry = kit.square();
      geometry.uvs.push(new Float32Array(8).fill(0.75));
      const corners = (baseColor: Material["textures"]["baseColor"]): Rgb[] => {
        const appearance = kit.model({ unlit: true, baseColor: [1, 1, 1, 1], textures: { baseColor } }, {
          geometry,
          images,
        });
        const picture = shoot(kit.frameOf([{ appearance }]));
        return [[-1, 1], [1, 1], [-1, -1], [1, -1]].map(([x, y]) => picture.at(x / 2, y / 2, 0));
      };
      return {
        plain: corners(kit.textureUse(0)),
        shifted: corners(kit.textureUse(0, { transform: [1, 0, 0, 0, 1, 0, 0.5, 0, 1] })),
        secondSet: corners(kit.textureUse(0, { uvSet: 1 })),
        missing: corners(kit.textureUse(1)),
      };
    }, texels);
    texels.forEach((texel, corner) => {
      assertColor(plain[corner], texel);
      assertColor(shifted[corner ^ 1], texel);
      assertColor(secondSet[corner], texels[3]);
      assertColor(missing[corner], [255, 255, 255]);
    });
  },

  "An image that is uploaded in strips arrives whole": async (inPage) => {
    const levels = await inPage(async (kit) => {
      const rows = Array.from({ length: 600 }, (_, row) => new Array(512).fill([50 + row / 3, 0, 0]));
      const material: Partial<Material> = {
        unlit: true,
        baseColor: [1, 1, 1, 1],
        textures: { baseColor: kit.textureUse(0) },
      };
      const appearance = kit.model(material, { images: [await kit.image(rows)] });
      const picture = kit.openStage().shoot(kit.frameOf([{ appearance }]));
      return [0.1, 0.3, 0.5, 0.7, 0.9].map((v) => picture.at(0, 1 - 2 * v, 0)[0]);
    });
    levels.forEach((level, i) => assertAlmostEquals(level, 70 + 40 * i, 4));
  },

  "Vertex colours tint, and their alpha is ignored, cut out or blended": async (inPage) => {
    const [opaque, cutOut, kept, blended] = await inPage((kit) => {
      const { shoot } = kit.openStage();
      const behind = {
        appearance: kit.model({ unlit: true, baseColor: [0, 0, 1, 1] }),
        placements: [{ at: [0, 0, -1] as Rgb }],
      };
      const geometry = kit.square({
        colors: Float32Array.from({ length: 16 }, (_, i) => [1, 0, 0, 0.25][i % 4]),
      });
      const modes: Partial<Material>[] = [
        {},
        { alphaMode: "MASK" },
        { alphaMode: "MASK", alphaCutoff: 0.2 },
        { alphaMode: "BLEND" },
      ];
      return modes.map((mode) => {
        const appearance = kit.model({ unlit: true, baseColor: [1, 1, 1, 1], ...mode }, { geometry });
        return shoot(kit.frameOf([{ appearance }, behind])).at(0, 0, 0);
      });
    });
    assertColor(opaque, [255, 0, 0]);
    assertColor(cutOut, [0, 0, 255]);
    assertColor(kept, [255, 0, 0]);
    assertColor(blended, [64, 0, 191]);
  },

  "A back face is hidden, unless it is double-sided and then lit as a front is": async (inPage) => {
    for (const quality of TIERS) {
      const { empty, front, single, double } = await inPage((kit, quality) => {
        const { shoot } = kit.openStage({ quality });
        const middle = (doubleSided: boolean, yaw: number): Rgb =>
          shoot(kit.frameOf([{ appearance: kit.model({ doubleSided }), placements: [{ turn: [0, yaw] }] }]))
            .at(0, 0, 0);
        return {
          empty: shoot(kit.frameOf([])).at(0, 0, 0),
          front: middle(false, 0),
          single: middle(false, 180),
          double: middle(true, 180),
        };
      }, quality);
      assertColor(single, empty);
      assertColor(double, front);
    }
  },

  "A normal map lights a flat square as if it leaned right or up": async (inPage) => {
    const pairs = await inPage(async (kit) => {
      const { shoot } = kit.openStage({ overrides: { shadowSize: 0 } });
      const leans: [Rgb, Rgb][] = [[[204, 128, 230], [0.6, 0, 0.8]], [[128, 204, 230], [0, 0.6, 0.8]]];
      const pairs = [];
      for (const [texel, normal] of leans) {
        const mapped = kit.model({ textures: { normal: kit.textureUse(0) } }, {
          images: [await kit.image([[texel]])],
        });
        const geometry = kit.square({ normals: Float32Array.from({ length: 12 }, (_, i) => normal[i % 3]) });
        const models = [mapped, kit.model({}, { geometry }), kit.model()];
        pairs.push(
          models.map((appearance) => shoot(kit.frameOf([{ appearance }], { sun: [1, 1, 0.3] })).at(0, 0, 0)),
        );
      }
      return pairs;
    });
    for (const [mapped, leaning, flat] of pairs) {
      assertColor(mapped, leaning);
      assertGreater(brightness(mapped), brightness(flat) + 20);
    }
  },

  "An unlit material adds no emission, and nor does one whose emissive image is missing": async (inPage) => {
    const pairs = await inPage(async (kit) => {
      const { shoot } = kit.openStage();
      const images = [await kit.image([[[0, 255, 0]]]), kit.UNDECODED];
      const middle = (material: Partial<Material>): Rgb =>
        shoot(kit.frameOf([{ appearance: kit.model(material, { images }) }])).at(0, 0, 0);
      const emissive: Rgb = [0, 1, 0];
      return [
        [middle({ unlit: true, emissive }), middle({ unlit: true })],
        [
          middle({ unlit: true, emissive, textures: { emissive: kit.textureUse(0) } }),
          middle({ unlit: true }),
        ],
        [middle({ emissive, textures: { emissive: kit.textureUse(1) } }), middle({})],
      ];
    });
    for (const [emitting, plain] of pairs) assertColor(emitting, plain);
  },

  "Occlusion is as strong as its material says": async (inPage) => {
    const { none, plain, half, grey } = await inPage(async (kit) => {
      const { shoot } = kit.openStage();
      const images = [await kit.image([[[0, 0, 0]]]), await kit.image([[[128, 0, 0]]])];
      const inShade = (image: number, occlusionStrength: number): Rgb => {
        const appearance = kit.model({ occlusionStrength, textures: { occlusion: kit.textureUse(image) } }, {
          images,
        });
        return shoot(kit.frameOf([{ appearance }], { sun: [0, 0, -1] })).at(0, 0, 0);
      };
      return { none: inShade(0, 0), plain: inShade(-1, 1), half: inShade(0, 0.5), grey: inShade(1, 1) };
    });
    assertColor(none, plain);
    assertColor(half, grey);
    assertGreater(brightness(none), brightness(half) + 20);
  },

  "Blended things cover each other by distance, in whatever order they come": async (inPage) => {
    const colors = await inPage((kit) => {
      const { shoot } = kit.openStage();
      const glass = { unlit: true, alphaMode: "BLEND", faction: true } as const;
      const red = kit.model({ ...glass, baseColor: [1, 0, 0, 0.5] });
      const blue = kit.model({ ...glass, baseColor: [0, 0, 1, 0.5] });
      const backdrop = {
        appearance: kit.model({ unlit: true, baseColor: [0, 0, 0, 1] }),
        placements: [{ at: [0, 0, -1] as Rgb }],
      };
      const near = { at: [0, 0, 0.5] as Rgb };
      const both = {
        ...red,
        materials: [...red.materials, ...blue.materials],
        parts: [red.parts[0], { ...red.parts[0], material: 1, paletteIndex: 1 }],
      };
      // One mesh, whose red near side comes before the inside of its blue far side.
      const [front, back] = [kit.square(), kit.square()];
      const shell = kit.square({
        positions: Float32Array.of(
          ...front.positions.map((v, i) => i % 3 === 2 ? 0.5 : v),
          ...back.positions,
        ),
        normals: Float32Array.of(...front.normals, ...back.normals),
        uvs: [],
        colors: Float32Array.from({ length: 32 }, (_, i) => (i < 16 ? [1, 0, 0, 1] : [0, 0, 1, 1])[i % 4]),
        indices: Uint32Array.of(...front.indices, ...back.indices.reverse().map((index) => index + 4)),
      });
      return [
        [{ appearance: red, placements: [near] }, { appearance: blue }],
        [{ appearance: blue }, { appearance: red, placements: [near] }],
        [{ appearance: red, placements: [near, { color: [0, 0, 1] as Rgb }] }],
        [{ appearance: both, palette: [kit.matrixOf(near), kit.matrixOf({})] }],
        [{
          appearance: kit.model({ ...glass, baseColor: [1, 1, 1, 0.5], doubleSided: true }, {
            geometry: shell,
          }),
        }],
      ].map((things) => shoot(kit.frameOf([...things, backdrop])).at(0, 0, 0));
    });
    colors.forEach((color, i) => assertColor(color, [128, 0, 64], `in scene ${i}`));
  },

  "A blended face hides the hair behind it, and clear lashes cut no hole in it": async (inPage) => {
    const shots = await inPage(async (kit) => {
      const { shoot } = kit.openStage();
      const skinning = {
        joints: new Uint16Array(16),
        weights: Float32Array.from({ length: 16 }, (_, i) => i % 4 ? 0 : 1),
      };
      const images = [await kit.image([[[0, 0, 0, 255], [0, 0, 0, 0]]])];
      const layers = [
        { z: 0.2, baseColor: [1, 1, 1, 1], textures: { baseColor: kit.textureUse(0) } },
        { z: 0, baseColor: [1, 0, 0, 1] },
        { z: -0.2, baseColor: [0, 0, 1, 0.8] },
      ] satisfies (Partial<Material> & { z: number })[];
      const { parts: [part], geometries } = kit.model({}, { geometry: kit.square({ skinning }) });
      const materials = layers.map((layer) =>
        kit.model({ unlit: true, alphaMode: "BLEND", ...layer }).materials[0]
      );
      const palette = layers.map(({ z }) => kit.matrixOf({ at: [0, 0, z] }));
      return [[0, 1, 2], [2, 1, 0], [1, 2, 0]].map((order) => {
        const parts = order.map((layer) => ({ ...part, material: layer, paletteIndex: layer }));
        const picture = shoot(
          kit.frameOf([{ appearance: { geometries, images, materials, parts }, palette }]),
        );
        return { lash: picture.at(-0.4, 0, 0), cheek: picture.at(0.4, 0, 0) };
      });
    });
    for (const { lash, cheek } of shots) {
      assertColor(lash, [0, 0, 0]);
      assertColor(cheek, [255, 0, 0]);
    }
  },

  "Gloss, metal, occlusion and emissive maps act as their factors would": async (inPage) => {
    const shot = await inPage(async (kit) => {
      const { shoot } = kit.openStage();
      const images = [await kit.image([[[178, 77, 255]]]), await kit.image([[[0, 255, 0]]])];
      const [data, green] = [kit.textureUse(0), kit.textureUse(1)];
      const middle = (material: Partial<Material>, sun: Rgb = [0.25, 0, 1]): Rgb => {
        const appearance = kit.model({ baseColor: [0.1, 0.1, 0.1, 1], ...material }, { images });
        return shoot(kit.frameOf([{ appearance }], { sun })).at(0, 0, 0);
      };
      const behind: Rgb = [0, 0, -1];
      return {
        rough: middle({}),
        gloss: [middle({ textures: { gloss: data } }), middle({ roughness: 0.302 })],
        metal: [
          middle({ metallic: 1, textures: { metallicRoughness: data } }),
          middle({ metallic: 1, roughness: 0.302 }),
        ],
        emissive: [
          middle({ emissive: [1, 1, 1], textures: { emissive: green } }),
          middle({ emissive: [0, 1, 0] }),
        ],
        shade: middle({}, behind),
        occluded: middle({ textures: { occlusion: green } }, behind),
      };
    });
    for (const [mapped, factored] of [shot.gloss, shot.metal, shot.emissive]) {
      assertColor(mapped, factored);
      assertGreater(brightness(mapped), brightness(shot.rough) + 15);
    }
    assertGreater(brightness(shot.shade), 40);
    assertColor(shot.occluded, [0, 0, 0]);
  },
});
