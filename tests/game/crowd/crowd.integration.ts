import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertThrows,
} from "@std/assert";
import { mat4, vec3 } from "gl-matrix";
import { createMatrix } from "../../../src/math/matrix.ts";
import { Wanderers } from "../../../src/game/crowd/wanderers.ts";
import { LIVERIES } from "../../../src/game/crowd/livery.ts";
import { parseCrowdSize } from "../../../src/game/crowd/size.ts";
import { percentiles } from "../../../src/devtools/profiler/percentiles.ts";
import { PALETTE_START, readSlot } from "../../../src/protocol/pose_layout.ts";
import { INSTANCE } from "../../../src/render/frame.ts";
import { createParade, FRAME_SECONDS, type Parade, recordsOf } from "./support.ts";

const matrixOf = (record: Float32Array): mat4 => readSlot(createMatrix(), record, 0);

/** A member's matrix in world space, `offset` slots into its palette. */
function posedMatrix({ poses }: Parade, record: Float32Array, offset: number): mat4 {
  const posed = readSlot(createMatrix(), poses, record[INSTANCE.slot] + PALETTE_START + offset);
  return mat4.multiply(posed, matrixOf(record), posed);
}

Deno.test("A crowd's size is read from the page, and any other text is refused with the limit", () => {
  assertEquals([null, "0", "12", "20000"].map(parseCrowdSize), [0, 0, 12, 20_000]);
  for (const text of ["20001", "", "-1", "1.5", "1e3", "many", " 7", "9".repeat(400)]) {
    assertThrows(() => parseCrowdSize(text), RangeError, "from 0 to 20000");
  }
  for (const size of [20_001, -1, 0.5, NaN]) {
    assertThrows(() => new Wanderers().size = size, RangeError, "20000");
  }
});

Deno.test("A frame is one request, one reply and two batches, whatever the crowd's size", async () => {
  const parade = await createParade(0, true);
  for (const size of [1, 5000, 300]) {
    parade.crowd.size = size;
    do await parade.play(2); while (parade.crowd.isGrowing);
    await parade.play(2);
    const [requests, replies] = [parade.worker.sent.length, parade.runtime.shown.serial];
    await parade.play(3);
    assertEquals([parade.worker.sent.length - requests, parade.runtime.shown.serial - replies], [3, 3]);
    assertEquals(parade.scene.batches.map(({ count }) => count), [size, size]);
  }
});

Deno.test("A crowd waits for its shaders, and then grows by a little in each frame", async () => {
  const prepared = Promise.withResolvers<void>();
  const { game } = await createParade(0), crowd = new Wanderers(() => prepared.promise);
  crowd.size = 1000;
  for (let frame = 0; frame < 3; frame++) crowd.animate(game, FRAME_SECONDS);
  assertEquals(crowd.count, 0);
  prepared.resolve();
  await prepared.promise;
  const counts = [0];
  // No time passes in a paused game.
  while (crowd.isGrowing && counts.length < 20) {
    crowd.animate(game, 0);
    counts.push(crowd.count);
  }
  assertEquals(counts.at(-1), 1000);
  counts.slice(1).forEach((count, frame) => assertLess(count - counts[frame], 101));
});

Deno.test("Each member has its own pose and a faction's colour, and its sword is in its hand", async () => {
  const parade = await createParade(40);
  await parade.play(150);
  const { model, sword } = parade.game.hero.hero;
  const [bodies, swords] = parade.scene.batches.map(recordsOf);
  const hands = bodies.map((body, member) => {
    const hand = posedMatrix(parade, body, model.paletteSize);
    mat4.multiply(hand, mat4.multiply(hand, hand, model.hero.sockets!.hand.offset), sword!.info.grip);
    [...matrixOf(swords[member])].forEach((value, at) => assertAlmostEquals(value, hand[at], 1e-4));
    return hand[13];
  });
  // Two who begin a slash in the same frame are alike.
  assertGreater(new Set(hands).size, 35);
  const colors = bodies.map((body) => body.subarray(INSTANCE.color, INSTANCE.color + 3).join());
  assertEquals(new Set(colors).size, LIVERIES.length);
});

Deno.test("A moving member has a foot that is nearly still on the ground", async () => {
  const parade = await createParade(30);
  const { model } = parade.game.hero.hero;
  await parade.play(2);
  const feet = ["leftToes", "rightToes"].map((name) => {
    const joint = model.joints.indexOf(model.hero.humanoid![name]);
    const { instance } = parade.game.hero;
    const skin = readSlot(createMatrix(), instance.skinMatrices()!, joint);
    const inSkin = mat4.multiply(skin, mat4.invert(skin, skin)!, instance.boneMatrix(createMatrix(), name)!);
    return { joint, bound: mat4.getTranslation([0, 0, 0], inSkin) };
  });
  const sample = (): vec3[][] =>
    recordsOf(parade.scene.batches[0]).map((body) => [
      mat4.getTranslation([0, 0, 0], matrixOf(body)),
      ...feet.map(({ joint, bound }) =>
        vec3.transformMat4([0, 0, 0], bound, posedMatrix(parade, body, joint))
      ),
    ]);

  const slips: number[] = [];
  let before = sample();
  for (let frame = 0; frame < 400; frame++) {
    await parade.play(1);
    const after = sample();
    after.forEach((points, member) => {
      const [travel, ...steps] = points.map((point, at) => vec3.distance(point, before[member][at]));
      const planted = steps.filter((_, foot) => points[foot + 1][1] < 0.04);
      if (travel > FRAME_SECONDS && planted.length > 0) slips.push(Math.min(...planted) / travel);
    });
    before = after;
  }
  assertGreater(slips.length, 1000);
  // A crowd does not warp its strides, so some slip is left. A foot carried along with the body would give 1.
  assertLess(percentiles(slips).p50, 0.2);
});

Deno.test("The crowd follows a change of hero and a restart, and leaves no instance behind", async () => {
  const parade = await createParade(25);
  await parade.play(3);
  const { bytes } = parade.runtime.stats;
  const [old, hero] = [parade.game.hero.hero, await parade.loadHero()];
  parade.game.changeHero(hero);
  for (const model of [old.model, old.sword!.model]) parade.runtime.unload(model);
  await parade.play(3);
  assert(parade.scene.batches[0].appearance === hero.model.appearance);

  parade.restart();
  await parade.play(3);
  assertEquals(parade.scene.batches.map(({ count }) => count), [25, 25]);
  assertEquals(parade.runtime.stats.bytes, bytes);

  parade.crowd.size = 0;
  await parade.play(2);
  assertEquals(parade.scene.batches, []);
});
