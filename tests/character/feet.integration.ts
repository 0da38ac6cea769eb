// Feet and pops, measured from traces of the built-in hero and the Mixamo one.
import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { mat4, vec3 } from "gl-matrix";
import { createPlatform, movePlatform } from "../../src/collision/world.ts";
import { toLocal } from "../../src/math/placement.ts";
import { STEP_SECONDS } from "../../src/character/intent.ts";
import type { ReplayStep } from "../../src/input/replay.ts";
import type { Snapshot } from "../../src/game/snapshot.ts";
import { testWith } from "../support/requirements.ts";
import { box, bvhOf, floor, placed, ramp, stairs, wall } from "../support/scenes.ts";
import {
  bodySpeed,
  contacts,
  randomSteps,
  slide,
  stepsPerMinute,
  worstDrift,
  worstPop,
} from "../support/trace_measures.ts";
import { loadPlayer, MIXAMO, type Player } from "../support/traces.ts";

function eachHero(name: string, run: (player: Player) => Promise<void>) {
  Deno.test(`the built-in hero: ${name}`, async () => await run(await loadPlayer()));
  testWith(["corpus"], `the Mixamo hero: ${name}`, async () => await run(await loadPlayer(MIXAMO)));
}

function steady(speed: number, degrees: number, top: number): ReplayStep {
  const push = speed / top, angle = degrees * Math.PI / 180;
  return { seconds: 4, move: [push * Math.sin(angle), push * Math.cos(angle)], sprint: top === 6.5 };
}

eachHero(
  "feet do not slide at any steady speed, and the cadence is human, on uneven frames",
  async ({ play }) => {
    const ways = [[false, 0], [true, 0], [true, 45], [true, -90], [true, 135], [true, 180]] as const;
    const cases = [
      ...ways.flatMap(([draw, degrees]) =>
        [1.5, 2.5, 3.5, 4.5, 6.5].map((speed) => ({
          draw,
          speed,
          tuning: "default" as const,
          step: steady(speed, degrees, speed > 4.5 ? 6.5 : 4.5),
        }))
      ),
      ...[0, 90, 180].map((degrees) => ({
        draw: false,
        speed: 6,
        tuning: "classic" as const,
        step: steady(6, degrees, 6),
      })),
    ];
    for (const { draw, speed, tuning, step } of cases) {
      const frames = (await play([{ seconds: 1.2, draw }, step], { tuning, jitter: 0.3 })).filter(({ t }) =>
        t > 2.2
      );
      const label = JSON.stringify({ tuning, draw, step });
      assertAlmostEquals(bodySpeed(frames), speed, 0.01, label);
      assertLess(slide(frames), 0.03, label);
      const cadence = stepsPerMinute(frames);
      assert(cadence >= 90 && cadence <= 230, `${cadence} steps a minute: ${label}`);
    }
  },
);

eachHero("a planted foot stays within 2 cm through starts, stops and turns", async ({ play }) => {
  for (const [seed, draw, fps] of [[1, false, 60], [2, true, 60], [3, false, 240], [4, true, 240]] as const) {
    const frames = await play([{ seconds: 1.5, draw }, ...randomSteps(seed, 12, false)], { fps });
    assertGreater(contacts(frames).length, 20);
    const drift = worstDrift(frames);
    assertLess(drift.metres, 0.02, `seed ${seed} at ${drift.t}`);
  }
});

eachHero("nothing pops by more than 6 cm under random input, on ten seeds", async ({ play }) => {
  for (let seed = 1; seed <= 10; seed++) {
    const pop = worstPop(await play(randomSteps(seed, 20), { fps: 240 }));
    assertLess(pop.metres, 0.06, `seed ${seed}: ${pop.bone} at ${pop.t}`);
  }
});

eachHero("a roll in the middle of a draw keeps its tuck, and does not pop", async ({ play }) => {
  const lowestHead = (frames: Snapshot[]) => Math.min(...frames.map(({ bones }) => bones.head[1]));
  const roll = (draw: boolean) =>
    play([{ seconds: 0.5 }, { seconds: 0.2, draw }, { seconds: 1, dodge: true }], { fps: 240 });
  const drawing = await roll(true);
  assertLess(worstPop(drawing).metres, 0.06);
  assertAlmostEquals(lowestHead(drawing), lowestHead(await roll(false)), 0.01);
});

eachHero("turning on the spot, he keeps his feet for a while and then steps", async ({ play }) => {
  const stepsFor = async (degrees: number) => {
    const frames = await play([{ seconds: 2.5, draw: true }, { seconds: 1, look: [degrees, 0] }, {
      seconds: 1,
    }]);
    return contacts(frames).filter((run) => run[0].t > 2.5).length;
  };
  assertGreater(await stepsFor(90), 1);
  assertEquals(await stepsFor(10), 0);
});

eachHero("standing on stairs or across a slope, each toe is on its own ground", async ({ play }) => {
  const grade = Math.tan(25 * Math.PI / 180);
  const levels = [
    { shape: stairs(0.18, 0.3, 20), heightAt: (z: number) => 0.18 * Math.ceil((z - 1) / 0.3) },
    { shape: ramp(25, 10), heightAt: (z: number) => (z - 1) * grade },
  ];
  const flat = (await play([{ seconds: 1 }])).at(-1)!.bones;
  for (const { shape, heightAt } of levels) {
    for (const seconds of [0.7, 0.72, 0.74, 0.76]) {
      for (const move of [[0, 0.2], [0.2, 0], [0, -0.2]] as [number, number][]) {
        const steps: ReplayStep[] = [{ seconds, move: [0, 1] }, { seconds: 0.5, move }, { seconds: 1.5 }];
        const { bones } = (await play(steps, { triangles: [...floor(), ...placed(shape, [0, 0, 1])] })).at(
          -1,
        )!;
        for (const toe of ["leftToes", "rightToes"]) {
          assertAlmostEquals(
            bones[toe][1] - heightAt(bones[toe][2]),
            flat[toe][1],
            0.03,
            `${toe}, ${seconds}, ${move}`,
          );
        }
      }
    }
  }
});

eachHero("his feet keep their places on a platform that rises, travels and turns", async ({ play }) => {
  const platform = createPlatform(bvhOf(box([-3, -0.5, -3], [3, 0.2, 3])), [1, 0, 0]);
  const poseAt = (t: number) => ({
    position: [1 + t, 0.8 * t, 0.5 * t] as [number, number, number],
    yaw: 0.6 * t,
  });
  const frames = await play([{ seconds: 3 }], {
    prepare(game) {
      game.world.platforms.push(platform);
      let time = 0;
      const advance = game.advance.bind(game);
      game.advance = (seconds, input) =>
        advance(seconds, {
          next() {
            const { position, yaw } = poseAt(time += STEP_SECONDS);
            movePlatform(platform, position, yaw);
            return input.next();
          },
        });
    },
  });
  const toes = frames.filter(({ t }) => t > 1).map(({ t, bones }) =>
    toLocal([0, 0, 0], poseAt(t - STEP_SECONDS), bones.leftToes)
  );
  assertLess(Math.max(...toes.map((toe) => vec3.distance(toe, toes[0]))), 0.005);
  assertAlmostEquals(toes[0][1], 0.225, 0.03);
});

eachHero("the sword changes sockets with the hand on its hilt, and does not jump", async ({ play, hero }) => {
  const toGrip = hero.sword!.info.grip;
  for (const move of [[0, 0], [0, 1]] as [number, number][]) {
    const steps = [false, true, false, true].map((draw) => ({ seconds: draw ? 1.6 : 0.4, move, draw }));
    const frames = await play(steps, { fps: 240 });
    assertEquals([...new Set(frames.map(({ weapon }) => weapon))], [
      "sheathed",
      "drawing",
      "drawn",
      "sheathing",
    ]);
    const along = (metres: number) =>
      frames.map((frame) => {
        const inSword = vec3.transformMat4([], [0, metres, 0], mat4.invert([], toGrip)!);
        return {
          ...frame,
          bones: { blade: vec3.transformMat4([], inSword, frame.sword!) as [number, number, number] },
        };
      });
    assertLess(worstPop(along(0)).metres, 0.02);
    assertLess(worstPop(along(hero.sword!.info.reach)).metres, 0.06);
    // Whenever the hilt is away from its place on the back, it is in the hand.
    const fromChest = along(0).map(({ bones }, at) =>
      vec3.distance(bones.blade, frames[at].bones.upperChest)
    );
    along(0).forEach(({ bones, t }, at) => {
      if (Math.abs(fromChest[at] - fromChest[0]) < 0.01) return;
      assertLess(vec3.distance(bones.blade, frames[at].bones.rightHand), 0.16, `at ${t}`);
    });
  }
});

eachHero("starting to run midway does not restart a draw", async ({ play }) => {
  const handInChest = async (steps: ReplayStep[]) => {
    const { bones, weapon } = (await play(steps)).at(-1)!;
    assertEquals(weapon, "drawing");
    return vec3.distance(bones.rightHand, bones.leftUpperArm);
  };
  const standing = await handInChest([{ seconds: 0.7, draw: true }]);
  assertAlmostEquals(
    await handInChest([{ seconds: 0.3, draw: true }, { seconds: 0.4, move: [0, 1] }]),
    standing,
    0.01,
  );
});

for (const paths of [[], MIXAMO, ["kaykit-knight/Knight.glb"]]) {
  testWith(
    ["corpus"],
    `a dodge covers 3 m at any frame rate, and stops at a wall: ${paths[0] ?? "built-in"}`,
    async () => {
      const { play } = await loadPlayer(paths);
      const steps = [{ seconds: 0.2 }, { seconds: 2, dodge: true }];
      for (const fps of [20, 240]) {
        assertAlmostEquals((await play(steps, { fps })).at(-1)!.position[2], 3, 0.005);
      }
      const triangles = [...floor(), ...wall([-5, 1.5], [5, 1.5])];
      assertLess((await play(steps, { triangles })).at(-1)!.position[2], 1.25);
    },
  );
}
