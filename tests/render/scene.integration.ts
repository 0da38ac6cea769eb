import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import { assertColor, brightness, pixelTests } from "./in_browser.ts";
import type { Placement, Thing } from "./scenes.ts";
import type { Picture, Rgb } from "./stage.ts";

const TIERS = ["low", "high"] as const;

pixelTests(["browser"], "Meshes are posed, lit and shadowed", {
  "A rig of 300 joints blends four of them, across rows of the pose texture": async (inPage) => {
    const [moved, left, empty] = await inPage((kit) => {
      const joints = Uint16Array.from({ length: 16 }, (_, i) => [299, 3, 256, 100][i % 4]);
      const weights = Float32Array.from({ length: 16 }, (_, i) => [0.4, 0.3, 0.2, 0.1][i % 4]);
      const shifts: Record<number, number> = { 299: 1, 3: 1, 256: 2, 100: 4 };
      const palette = Array.from(
        { length: 300 },
        (_, joint) => kit.matrixOf({ at: [shifts[joint] ?? -9, 0, 0], scale: [0.1, 0.1, 0.1] }),
      );
      const appearance = kit.model({ unlit: true, baseColor: [1, 0, 0, 1] }, {
        geometry: kit.square({ skinning: { joints, weights } }),
      });
      const picture = kit.openStage().shoot(
        kit.frameOf([{ appearance, palette, placements: [] }, { appearance, palette }]),
      );
      return [picture.at(1.5, 0, 0), picture.at(1.35, 0, 0), picture.at(0, 1.5, 0)];
    });
    assertColor(moved, [255, 0, 0]);
    assertColor(left, empty);
  },

  "Normals stay right under uneven and mirrored scale, in the pose and in the world": async (inPage) => {
    const [turned, ...others] = await inPage((kit) => {
      const { shoot } = kit.openStage();
      const middle = (thing: Partial<Thing>): Rgb =>
        shoot(kit.frameOf([{ appearance: kit.model(), ...thing }], { sun: [1, 0, 0.2] })).at(0, 0, 0);
      // Each of these ends as a plane that is turned by atan(1/3).
      const slope = { turn: [0, Math.atan(1 / 3) * 180 / Math.PI] } satisfies Placement;
      const mirror = { ...slope, scale: [-1, 1, 1] } satisfies Placement;
      const mirrored = kit.model({}, { part: { mirrored: true } });
      return [
        middle({ placements: [slope] }),
        middle({ palette: [kit.matrixOf({ turn: [0, 45] })], placements: [{ scale: [3, 1, 1] }] }),
        middle({ placements: [mirror] }),
        middle({ appearance: mirrored, palette: [kit.matrixOf(mirror)] }),
        middle({
          appearance: mirrored,
          palette: [kit.matrixOf({ scale: [1, -1, 1] })],
          placements: [mirror],
        }),
        middle({
          palette: [kit.matrixOf({ ...slope, scale: [1e-3, 1e-3, 1e-3] })],
          placements: [{ scale: [1e3, 1e3, 1e3] }],
        }),
      ];
    });
    others.forEach((color, i) => assertColor(color, turned, `in case ${i}`));
  },

  "A small, close scene looks the same 10 km from the origin": async (inPage) => {
    const { coverage, difference } = await inPage((kit) => {
      const { shoot } = kit.openStage();
      const at = (x: number): Picture => {
        const camera = {
          ...kit.cameraAt([0, 0, 0], [0.1, 0.1, -1]),
          position: [x, 0, x + 0.02] as Rgb,
          near: 0.001,
        };
        const placements: Placement[] = [{ at: [x, 0, x], turn: [20, 30], scale: [0.01, 0.01, 0.01] }];
        return shoot(kit.frameOf([{ appearance: kit.model(), placements }], { camera, focus: [x, 0, x] }));
      };
      return { coverage: at(0).difference(shoot(kit.frameOf([]))), difference: at(0).difference(at(10_000)) };
    });
    assertGreater(coverage, 0.15);
    assertEquals(difference, 0);
  },

  "Moving things and scenery cast blue shadows, even from off screen": async (inPage) => {
    for (const quality of TIERS) {
      const shots = await inPage((kit, quality) => {
        const { shoot } = kit.openStage({ quality });
        const wall = { appearance: kit.model(), placements: [{ scale: [3, 3, 1] as Rgb }], scenery: true };
        const appearance = kit.model();
        return [false, true].flatMap((scenery) =>
          [-1, 1].map((x) => {
            const behindCamera: Placement = { at: [x, 0, 5], scale: [0.5, 0.5, 1] };
            const picture = shoot(kit.frameOf([wall, { appearance, placements: [behindCamera], scenery }]));
            return { shaded: picture.at(x, 0, 0), lit: picture.at(-x, 0, 0) };
          })
        );
      }, quality);
      for (const { shaded, lit } of shots) {
        assertLess(brightness(shaded), brightness(lit) * 0.7);
        assert(shaded[2] > shaded[0] && shaded[0] > 60, `${shaded} should be blue, and far from black`);
      }
    }
  },

  "A moving thing 2 cm off the scenery shadows it, so feet do not seem to float": async (inPage) => {
    for (const quality of TIERS) {
      const [shaded, lit] = await inPage((kit, quality) => {
        const wall = { appearance: kit.model(), placements: [{ scale: [3, 3, 1] as Rgb }], scenery: true };
        // It faces the wall, so the camera sees through it.
        const sole: Placement = { at: [1, 0, 0.02], turn: [0, 180], scale: [0.5, 0.5, 1] };
        const frame = kit.frameOf([wall, { appearance: kit.model(), placements: [sole] }], {
          sun: [0, 0.1, 1],
        });
        const picture = kit.openStage({ quality }).shoot(frame);
        return [picture.at(1, 0, 0), picture.at(-1, 0, 0)];
      }, quality);
      assertLess(brightness(shaded), brightness(lit) * 0.7);
    }
  },

  "A plane does not shadow itself, however low the sun": async (inPage) => {
    for (const quality of TIERS) {
      const differences = await inPage((kit, quality) => {
        const stages = [{}, { shadowSize: 0 }].map((overrides) => kit.openStage({ quality, overrides }));
        const appearance = kit.model();
        return [false, true].flatMap((scenery) =>
          [0.1, 0.4, 1, 5].map((height) => {
            const plane = { appearance, placements: [{ scale: [3, 3, 1] as Rgb }], scenery };
            const [shadowed, plain] = stages.map(({ shoot }) =>
              shoot(kit.frameOf([plane], { sun: [0.6, 0.8, height] }))
            );
            return shadowed.difference(plain);
          })
        );
      }, quality);
      assertEquals(differences, new Array(8).fill(0));
    }
  },

  "Shadows hold still as the focus moves": async (inPage) => {
    const { shadow, crawl } = await inPage((kit) => {
      const { shoot } = kit.openStage({ quality: "low" });
      const appearance = kit.model();
      const placements: Placement[] = [{ scale: [3, 3, 1] }, { at: [1, 1, 4], turn: [30, 30] }];
      const at = (x: number, count = 2): Picture =>
        shoot(
          kit.frameOf([{ appearance, placements: placements.slice(0, count) }], {
            focus: [x, x / 3, 0],
            sun: [0.3, 0.2, 1],
          }),
        );
      return {
        shadow: at(0).difference(at(0, 1)),
        crawl: [0.01, 0.023, 0.77].map((x) => at(x).difference(at(0))),
      };
    });
    assertGreater(shadow, 0.05);
    assertEquals(crawl, [0, 0, 0]);
  },

  "Culling a large mesh in chunks draws fewer triangles and the same picture": async (inPage) => {
    const { difference, triangles } = await inPage((kit) => {
      const geometry = kit.square({}, 64);
      geometry.positions = geometry.positions.map((value, i) => i % 3 === 1 ? value * 30 : value);
      const appearance = kit.model({}, { geometry });
      const palette = [kit.matrixOf({ at: [0, 0.3, 0], turn: [10, 0] })];
      const frame = kit.frameOf([{ appearance, palette, placements: [{ scale: [1.5, 1, 1] }] }]);
      const stages = [true, false].map((culling) => kit.openStage({ culling, overrides: { shadowSize: 0 } }));
      const [culled, whole] = stages.map(({ shoot }) => shoot(frame));
      return {
        difference: culled.difference(whole),
        triangles: stages.map(({ renderer }) => renderer.stats().triangles),
      };
    });
    assertEquals(difference, 0);
    assertEquals(triangles[1], 64 * 64 * 2);
    assert(triangles[0] > 0 && triangles[0] < triangles[1] * 0.6, `${triangles}`);
  },

  "A far instance is drawn with its simplified triangles": async (inPage) => {
    const shots = await inPage((kit) => {
      const geometry = kit.square({}, 2);
      geometry.simplified = [{ indices: new Uint32Array([0, 6, 2, 2, 6, 8]), error: 0.05 }];
      const appearance = kit.model({}, { geometry });
      return [1, 0].flatMap((detailTolerance) => {
        const { shoot, renderer } = kit.openStage({ overrides: { shadowSize: 0, detailTolerance } });
        return [0, -30].map((z) => {
          const picture = shoot(kit.frameOf([{ appearance, placements: [{ at: [0, 0, z] }] }]));
          return { count: renderer.stats().triangles, color: picture.at(0, 0, z) };
        });
      });
    });
    assertEquals(shots.map(({ count }) => count), [8, 2, 8, 8]);
    assertColor(shots[1].color, shots[3].color);
  },

  "Edges are smoothed at high quality and not at low": async (inPage) => {
    const [low, high] = await inPage((kit, tiers) =>
      tiers.map((quality) => {
        const appearance = kit.model({ unlit: true, baseColor: [0, 0, 0, 1] });
        const { pixels } = kit.openStage({ quality }).shoot(
          kit.frameOf([{ appearance, placements: [{ turn: [20, 30] }] }]),
        );
        return new Set(pixels.filter((_, i) => i % 4 === 0)).size;
      }), TIERS);
    assertEquals(low, 2);
    assertGreater(high, 3);
  },

  "The sky is blue overhead and bright at the sun, and far things fade into it": async (inPage) => {
    const shot = await inPage((kit) => {
      const { shoot } = kit.openStage({ sky: true });
      const black = kit.model({ baseColor: [0, 0, 0, 1] });
      const middle = (distance: number): Rgb =>
        shoot(
          kit.frameOf([{ appearance: black, placements: [{ at: [0, 0, -distance], scale: [99, 99, 1] }] }]),
        ).at(0, 0, 0);
      const above = (sun: Rgb): Rgb =>
        shoot(kit.frameOf([], { sun, camera: kit.cameraAt([0, 0, 0], [0, 2, -1]) })).at(0, 2, -1);
      return {
        near: middle(5),
        far: middle(900),
        horizon: middle(2000),
        sky: above([0, 0.3, 1]),
        sun: above([0, 2, -1]),
      };
    });
    assertGreater(shot.sky[2], shot.sky[0] + 10);
    assertColor(shot.sun, [255, 255, 255]);
    assertLess(brightness(shot.near), 60);
    assertLess(Math.abs(brightness(shot.far) - brightness(shot.horizon)), 12);
  },

  "Sprites and ribbons are hidden by walls, lines are not, and lights tint": async (inPage) => {
    for (const quality of TIERS) {
      const shot = await inPage((kit, quality) => {
        const { shoot } = kit.openStage({ quality });
        const wall = {
          appearance: kit.model({ baseColor: [0.1, 0.1, 0.1, 1] }, { geometry: kit.square({}, 8) }),
        };
        const effects = kit.createEffects();
        const red: Rgb = [4, 0, 0];
        const middle = (add: () => void): Rgb => {
          kit.clearEffects(effects);
          add();
          return shoot(kit.frameOf([wall], { effects, sun: [0, 0, -1] })).at(0, 0, 0);
        };
        const sprite = (z: number) => () =>
          kit.addSprite(effects, { position: [0, 0, z], radius: 0.3, color: red, opacity: 1 });
        const ribbon = (z: number) => () => {
          const edge = (x: number) => ({ base: [x, -4, z] as Rgb, tip: [x, 1, z] as Rgb, opacity: 1 });
          kit.addRibbon(effects, edge(-1), edge(1), red);
        };
        const line = () => kit.addLine(effects, [-1, 0, -1], [1, 0, -1], red, 4);
        const light = (x: number) => () =>
          kit.addLight(effects, { position: [x, 0, 1], radius: 5, color: red });
        return {
          plain: middle(() => {}),
          shown: [sprite(0.5), ribbon(0.5), line, light(0)].map(middle),
          hidden: [sprite(-1), ribbon(-1), light(6)].map(middle),
        };
      }, quality);
      for (const color of shot.shown) assertGreater(color[0], shot.plain[0] + 80);
      for (const color of shot.hidden) assertColor(color, shot.plain);
    }
  },
});
