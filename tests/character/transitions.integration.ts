// Starts, stops, pivots and landings, and what feet and a sword keep out of.
import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import { mat4, vec3 } from "gl-matrix";
import { plus, product, range, transformed } from "../../src/math/expressions.ts";
import { HUMANOIDS } from "../support/humanoids.ts";
import { join } from "node:path";
import type { Snapshot } from "../../src/game/snapshot.ts";
import type { ReplayStep } from "../../src/input/replay.ts";
import { testWith, WILD } from "../support/requirements.ts";
import { floor, placed, ramp, stairs, wall } from "../support/scenes.ts";
import { worstDrift, worstPop } from "../support/trace_measures.ts";
import { loadPlayer, MIXAMO } from "../support/traces.ts";
import { FRAME, loadStage } from "./support.ts";

const { play, hero } = await loadPlayer();
const { spawn } = await loadStage();

const RUN: ReplayStep = { seconds: 1.5, move: [0, 1] };
const after = (frames: Snapshot[], seconds: number) => frames.filter(({ t }) => t > seconds);
const at = (frames: Snapshot[], seconds: number) => after(frames, seconds)[0];
const lowestHips = (frames: Snapshot[]) =>
  Math.min(...frames.map(({ bones, position }) => bones.hips[1] - position[1]));
const furthestToe = (frames: Snapshot[]) =>
  Math.max(...frames.flatMap(({ bones }) => [bones.leftToes[2], bones.rightToes[2]]));
const standing = lowestHips(await play([{ seconds: 0.5 }]));

Deno.test("he drops and leans into a start, whichever way it goes", async () => {
  for (const [right, forward] of [[0, 1], [1, 0], [0, -1]]) {
    const { bones } = at(await play([{ seconds: 1 }, { seconds: 0.5, move: [right, forward] }]), 1.2);
    const [x, , z] = vec3.subtract([], bones.head, bones.hips);
    assertGreater(forward * z - right * x, 0.15, `${[right, forward]}`);
    assertLess(bones.hips[1], standing - 0.1);
  }
});

Deno.test("he brakes on whichever foot is due, sinks further from a sprint than from a walk, and rises again", async () => {
  const braking = new Set<boolean>();
  for (const seconds of [1.5, 1.67, 1.84, 2.01]) {
    const { bones, position } = at(await play([{ ...RUN, seconds }, { seconds: 0.5 }]), seconds + 0.3);
    const isLeft = bones.leftToes[2] > bones.rightToes[2],
      [, y, z] = isLeft ? bones.leftToes : bones.rightToes;
    assertGreater(z - position[2], 0.3);
    assertLess(y, 0.03);
    braking.add(isLeft);
  }
  assertEquals(braking.size, 2);
  const drops = [];
  for (const step of [{ move: [0, 1 / 3] }, {}, { sprint: true }] as Partial<ReplayStep>[]) {
    const frames = await play([{ ...RUN, ...step }, { seconds: 1.5 }]);
    drops.push(standing - lowestHips(after(frames, 1.6)));
    assertGreater(frames.at(-1)!.bones.hips[1], standing - 0.04);
  }
  assert(drops[0] + 0.05 < drops[1] && drops[1] < drops[2], `${drops}`);
});

Deno.test("on a reversal he drops, and plants a foot beyond where he turns", async () => {
  for (const seconds of [1.5, 1.67, 1.84]) {
    const frames = after(await play([{ ...RUN, seconds }, { seconds: 0.6, move: [0, -1] }]), seconds);
    const apex = Math.max(...frames.map(({ position }) => position[2]));
    const down = frames.flatMap(({ bones }) => [bones.leftToes, bones.rightToes]).filter(([, y]) => y < 0.03);
    assertGreater(Math.max(...down.map(([, , z]) => z)) - apex, 0.3);
    assertLess(lowestHips(frames), standing - 0.2);
  }
});

Deno.test("one who is followed starts, stops and turns round as well, without popping", async () => {
  const path = await play([{ seconds: 1 }, RUN, { seconds: 1, move: [0, -1] }, { seconds: 1.5 }], {
    fps: 240,
  });
  // From a physics engine, and over a network.
  for (const every of [1, 24]) {
    const { character, play } = spawn(), shown = new Set<string | null>();
    let frame = 0;
    const frames = await play(4.9, (seconds) => {
      character.follow(seconds, path[every * Math.floor(frame++ / every)].position);
      shown.add(character.instance.layer("transition").state?.replace(/Left|Right/, "") ?? null);
    }, FRAME / 4);
    character.dispose();
    assertEquals([...shown].sort(), [null, "pivot", "runStart", "runStop"], `every ${every}`);
    assertLess(worstPop(frames).metres, 0.06);
    assertLess(worstDrift(frames).metres, 0.02);
  }
});

Deno.test("he lands softly, squarely or hard by the fall, and runs on if the stick is pushed", async () => {
  const drop = async (height: number, move: [number, number] = [0, 0]) => {
    const frames = await play([{ seconds: 1.5, move }], {
      prepare: ({ hero }) => hero.teleport([0, height, 0]),
    });
    return standing - lowestHips(frames.filter(({ grounded }) => grounded));
  };
  const [soft, square, hard, running] = [
    await drop(0.55),
    await drop(1.5),
    await drop(5),
    await drop(5, [0, 1]),
  ];
  assert(
    0.02 < soft && soft + 0.05 < square && square + 0.15 < hard && running < hard - 0.1,
    `${[soft, square, hard, running]}`,
  );
});

Deno.test("standing, he shifts his weight and looks about", async () => {
  const { character, play } = spawn(), yaws: number[] = [];
  const frames = await play(11, (seconds) => {
    character.update(seconds);
    const head = character.instance.boneMatrix([] as number[], "head");
    if (head) yaws.push(Math.atan2(head[8], head[10]));
  }, 2 * FRAME);
  character.dispose();
  const spread = (values: number[]) => Math.max(...values) - Math.min(...values);
  assertGreater(spread(frames.map(({ bones }) => bones.hips[0])), 0.04);
  assertGreater(spread(yaws), 1.2);
});

Deno.test("his feet stay out of a wall that he runs at, or stops before", async () => {
  for (const seconds of [0.8, 0.85, 0.9, 1.2]) {
    const frames = await play([{ ...RUN, seconds }, { seconds: 1 }], {
      triangles: [...floor(), ...wall([-5, 4], [5, 4])],
    });
    assertLess(furthestToe(frames), 3.97, `${seconds}`);
    assertGreater(furthestToe(frames), 3.8);
  }
});

Deno.test("the sheathed sword stays above the ground in a roll", async () => {
  const { character, play } = spawn(), heights: number[] = [];
  await play(1, (seconds) => {
    character.update(seconds, { dodge: true });
    const grip = character.sword?.grip;
    if (grip) heights.push(grip[13], grip[13] + grip[5] * hero.sword!.info.reach);
  });
  character.dispose();
  assertGreater(Math.min(...heights), 0.01);
  assertLess(Math.min(...heights), 0.1);
});

Deno.test("his feet come down on a slope that he rolls up, and not in it", async () => {
  const triangles = [...floor(), ...placed(ramp(30, 30), [0, 0, 1])];
  const frames = await play([RUN, { seconds: 0.1, move: [0, 1], dodge: true }, { seconds: 1 }], {
    triangles,
  });
  const toes = frames.filter(({ state }) => state === "dodge").flatMap((
    { bones },
  ) => [bones.leftToes, bones.rightToes]);
  assertGreater(toes.length, 60);
  assertGreater(Math.min(...toes.map(([, y, z]) => y - (z - 1) * Math.tan(Math.PI / 6))), -0.03);
});

Deno.test("his toes clear the edges of stairs, at a walk and a run", async () => {
  for (const push of [1 / 3, 1]) {
    for (const start of [2, 2.07, 2.15, 2.21]) {
      const triangles = [...floor(), ...placed(stairs(0.18, 0.28, 10), [0, 0, start])];
      const frames = await play([{ seconds: 1.4 / push, move: [0, push] }], { triangles });
      assertGreater(frames.at(-1)!.position[1], 1.7);
      for (const [, y, z] of frames.flatMap(({ bones }) => [bones.leftToes, bones.rightToes])) {
        assertGreater(
          y,
          0.18 * Math.min(Math.ceil((z - start - 0.01) / 0.28), 10) - 0.01,
          `${push}, ${start}`,
        );
      }
    }
  }
});

Deno.test("running up a caller's stairs does not pop, wherever they start", async () => {
  for (const start of [2, 2.2, 2.4, 2.6, 2.8, 3]) {
    const { character, play } = spawn({
      world: (_x, z) => 0.18 * Math.min(Math.max(Math.ceil((z - start) / 0.28), 0), 10),
    });
    const pop = worstPop(await play(2, (seconds) => character.update(seconds, { move: [0, 1] }), FRAME / 4));
    character.dispose();
    assertLess(pop.metres, 0.06, `from ${start}: ${pop.bone} at ${pop.t}`);
  }
});

testWith(
  ["corpus", "wild"],
  "a hero's own start, stop and pivot are preferred, and the rest are borrowed",
  async () => {
    const names = ["Male1_C01_StandToRun", "Male1_C02_RunToStand", "Male1_C17_RunTurnAround"];
    const { hero, play } = await loadPlayer([
      ...MIXAMO,
      ...names.map((name) => join(WILD, `bvh/${name}.bvh`)),
    ]);
    const { runStart, runStopLeft, runStopRight, pivotLeft, pivotRight, hardLanding } = hero.model.hero.roles;
    assertEquals([runStart?.clip, runStopLeft?.clip, runStopRight?.clip], [names[0], names[1], names[1]]);
    assertEquals([pivotLeft, pivotRight].flatMap((role) => role!.borrowed ? [] : role!.clip), [names[2]]);
    assert(hardLanding?.borrowed);
    assertEquals(hero.model.warnings, (await loadPlayer(MIXAMO)).hero.model.warnings);
    const turns = [-0.1, 0.1].flatMap((
      right,
    ): ReplayStep[] => [RUN, { seconds: 1, move: [right, -1] }, { seconds: 2 }]);
    const pop = worstPop(await play(turns, { fps: 240 }));
    assertLess(pop.metres, 0.06, `${pop.bone} at ${pop.t}`);
  },
);

testWith(["corpus"], "a borrowed draw goes round a large head", async () => {
  for (const name of ["KayKit", "manny"]) {
    const { play, hero: { model, sword } } = await loadPlayer(HUMANOIDS[name]);
    const frames = await play([{ seconds: 1, draw: true }]), toGrip = mat4.invert([], sword!.info.grip)!;
    // The ball from the head's joint to its top.
    const radius = (model.hero.height - frames[0].bones.head[1]) / 2;
    const nearest = Math.min(...frames.flatMap(({ bones, sword: world }) => {
      const blade = range(11).map((tenth) =>
        transformed([0, sword!.info.reach * tenth / 10, 0], product(world!, toGrip))
      );
      return [bones.rightHand, ...blade].map((point) =>
        vec3.distance(point, plus(bones.head, [0, radius, 0]))
      );
    }));
    assertGreater(nearest, 0.95 * radius, name);
  }
});

Deno.test("a jump on the way down stairs does not begin with a dip", async () => {
  const triangles = [...floor(), ...placed(stairs(0.18, 0.28, 80), [0, 0, 1])];
  for (const wait of range(8)) {
    const down: ReplayStep = { seconds: 0.9 + wait / 120, move: [0, -1] };
    const steps: ReplayStep[] = [{ ...RUN, seconds: 3 }, down, { ...down, seconds: 0.1, jump: true }];
    const frames = await play(steps, { fps: 240, triangles });
    const leaving = frames.findIndex(({ state }) => state === "jump");
    const rise = (frame: number) => frames[frame].bones.hips[1] - frames[frame - 1].bones.hips[1];
    assertGreater(rise(leaving), rise(leaving - 1) - 0.01, `after ${down.seconds} s`);
  }
});
