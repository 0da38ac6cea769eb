import { assertEquals, assertLess } from "@std/assert";
import * as fc from "fast-check";
import { mat4, vec3 } from "gl-matrix";
import { Rates } from "../../../src/character/crowd/rates.ts";
import { RADIANS } from "../../../src/math/angles.ts";
import type { Vec3 } from "../../../src/math/vector.ts";
import { MEMBER, UNSEEN } from "../../../src/protocol/crowd_layout.ts";
import { TurningView } from "../../support/turning_view.ts";

/** A member so many metres from the origin, and degrees to the left of +Z. */
const at = (metres: number, degrees = 0): Vec3 => [
  metres * Math.sin(degrees * RADIANS),
  0,
  metres * Math.cos(degrees * RADIANS),
];

function stage(...members: Vec3[]) {
  const rates = new Rates(), places = new Float64Array(members.length * MEMBER.length);
  members.forEach((place, member) => places.set(place, member * MEMBER.length));
  const see = (view: TurningView): number[] => [...rates.see(view, places, members.length)];
  function frame(views: TurningView[], seconds = 1 / 60): number[] {
    views.forEach(see);
    rates.update(places, members.length, seconds);
    return [...rates.periods];
  }
  return { rates, see, frame };
}

Deno.test("A member is posed less often as it gets smaller on screen, and least often out of view", () => {
  const { rates, frame } = stage(at(5), at(42), at(52), at(105), at(210), at(900), at(20, 180), at(2, 180));
  assertEquals(frame([]), [1, 1, 1, 1, 1, 1, 1, 1]);
  assertEquals([...rates.coarse], [0, 0, 0, 0, 0, 0, 0, 0]);
  assertEquals(frame([new TurningView()]), [1, 1, 2, 4, 8, 16, 16, 1]);
  assertEquals([...rates.coarse], [0, 0, 1, 1, 1, 1, 1, 0]);
});

Deno.test("A running limb steps by 4 pixels at most, at any frame rate and through any lens", async () => {
  const cases = [
    fc.integer({ min: 3, max: 400 }),
    fc.integer({ min: 5, max: 100 }),
    fc.constantFrom(20, 60, 144),
  ] as const;
  await fc.assert(
    fc.property(...cases, (metres, degrees, hertz) => {
      const { frame } = stage(at(metres)), view = new TurningView(degrees);
      for (let count = 0; count < 150; count++) frame([view], 1 / hertz);
      const [period] = frame([view], 1 / hertz);
      const pixels = 5 / hertz * 1080 / (2 * metres * Math.tan(degrees * RADIANS / 2));
      if (period > 1) assertLess(period * pixels, 4.01);
      if (period < 16) assertLess(3.99, 2 * period * pixels);
    }),
    { numRuns: 20 },
  );
});

Deno.test("Through a flat lens, or in a crowd that is scaled, size on screen is still what counts", () => {
  const flat = new TurningView(), shrunk = new TurningView();
  mat4.ortho(flat.projection, -60, 60, -60, 60, 0, 1000);
  assertEquals(stage(at(5), at(500), [70, 0, 5]).frame([flat]), [4, 4, 16]);
  for (const { view } of [flat, shrunk]) mat4.scale(view, view, [0.5, 0.5, 0.5]);
  assertEquals(stage(at(5), [70, 0, 5]).frame([flat]), [8, 8]);
  assertEquals(stage(at(42), at(52)).frame([shrunk]), [1, 2]);
});

Deno.test("The margin round a view widens as it turns, and for long shadows", () => {
  const { frame } = stage(at(30, 55), at(30, 75), at(30, 120)), view = new TurningView();
  assertEquals(frame([view]), [1, 16, 16]);
  assertEquals(frame([view.turnTo(-6)]), [1, 16, 16]);
  assertEquals(frame([view.turnTo(0)]), [1, 1, 16]);
  assertEquals(frame([view]), [1, 16, 16]);
  assertEquals(frame([Object.assign(view, { shadowLength: 15 })]), [1, 1, 16]);
});

Deno.test("One who is only in the margin is posed half as often, which is still fresh if he is seen", () => {
  const { see, frame } = stage(at(70, 40), at(90, 52)), view = new TurningView();
  assertEquals(frame([view]), [2, 4]);
  assertLess(4 - 1, see(view.turnTo(8))[1]);
});

Deno.test("A view with a NaN in it leaves everyone at full rate", () => {
  assertEquals(stage(at(200), at(20, 180)).frame([new TurningView(NaN)]), [1, 1]);
});

Deno.test("The nearest view decides, and one that stops drawing is forgotten unless it is the last", () => {
  const { frame } = stage(at(120), at(20, 180)), [main, map] = [new TurningView(), new TurningView()];
  vec3.copy(map.position, at(140));
  assertEquals(frame([main, map.turnTo(180)]), [1, 4]);
  for (let count = 0; count < 30; count++) assertEquals(frame([main]), [1, 4]);
  for (let count = 0; count < 30; count++) frame([main]);
  assertEquals(frame([main]), [4, 16]);
  for (let count = 0; count < 60; count++) frame([]);
  assertEquals(frame([]), [4, 16]);
});

Deno.test("A camera is read again at the update, unless it draws from two places in a frame", () => {
  const { see, frame } = stage(at(20), at(20, 180)), view = new TurningView();
  see(view);
  view.turnTo(180);
  assertEquals(frame([]), [16, 1]);
  for (let count = 0; count < 3; count++) {
    for (const degrees of [0, 180]) see(view.turnTo(degrees));
    assertEquals(frame([]), [1, 1]);
  }
});

Deno.test("A pose may be two periods old in view, and any age out of it or while no update comes", () => {
  const { see, frame } = stage(at(20), at(110), at(20, 55), at(20, 180)), view = new TurningView();
  frame([view]);
  assertEquals(see(view), [2, 8, 32, UNSEEN]);
  assertEquals(see(view), [32, 32, 32, UNSEEN]);
});
