// What the garrison left behind. Each stands on the origin.
import { ORIGIN, scaled, times, type Vec3 } from "../../../../src/math/expressions.ts";
import { rgb } from "../../kit/color.ts";
import { flip, place, polygon } from "../../kit/mesh.ts";
import { box, lathe, type Point, prism } from "../../kit/shapes.ts";
import { jitter } from "../noise.ts";
import { asDecor, COLORS, faceted, placed, type Scenery } from "./finishes.ts";
import { ashlar, circle, ragged } from "./masonry.ts";

const CANVAS = [rgb(0x2f55b8), rgb(0xf0e4c4)];
const GOLD = rgb(0xe3b23c);

function timber(size: Vec3, at: Vec3, turn: Vec3 = [0, 0, 0], color = COLORS.darkWood): Scenery[] {
  return faceted(place(box(size), { turn, at }), scaled(color, 1 + 0.15 * jitter(...at)));
}

export function crate(): Scenery[] {
  const battens = times(4, (side) =>
    placed([
      ...timber([0.14, 1.02, 0.14], [0.45, 0.5, 0.45]),
      ...timber([0.8, 0.13, 0.1], [0, 0.94, 0.46]),
      ...timber([1.1, 0.12, 0.05], [0, 0.46, 0.47], [0, 0, 45]),
    ], { turn: [0, 90 * side, 0] }));
  return [
    ...timber([0.94, 0.98, 0.94], [0, 0.49, 0], [0, 0, 0], scaled(COLORS.wood, 1.3)),
    ...asDecor(battens.flat()),
  ];
}

export function barrel(): Scenery[] {
  const staves = lathe([[0.33, 0], [0.43, 0.35], [0.43, 0.65], [0.33, 1], [0.29, 0.95], [0, 0.95]], 9);
  const hoops = [[[0.4, 0.18], [0.425, 0.27]], [[0.425, 0.73], [0.4, 0.82]]] as const;
  return [
    ...faceted(staves, COLORS.wood),
    ...asDecor(faceted(hoops.flatMap((hoop) => lathe(hoop, 9)), COLORS.iron)),
  ];
}

/** The knight's striped pavilion, with its door toward +Z. */
export function pavilion(): Scenery[] {
  const stripes = 14;
  const cloth = lathe([[2.1, 0], [1.9, 1.9], [2.15, 1.75], [2.15, 2.05], [0.8, 2.9], [0, 3.9]], stripes);
  const striped = cloth.flatMap((triangle) => {
    const [x, z] = [0, 2].map((axis) => triangle.reduce((sum, { position }) => sum + position[axis], 0));
    return faceted([triangle], CANVAS[Math.floor((Math.atan2(x, z) / (2 * Math.PI) + 1) * stripes) % 2]);
  });
  const pennant = polygon([[0, 4.7, 0], [0, 4.25, 0], [1.2, 4.4, 0.2]]);
  const door = [-1, 1].flatMap((side) => {
    const flap = polygon([[0, 0, 2.13], [0.7, 0, 1.97], [0, 1.7, 1.95]]);
    return place(flap, { scale: [side, 1, 1] });
  });
  return [
    ...striped,
    ...asDecor([
      ...timber([0.07, 1.1, 0.07], [0, 4.2, 0]),
      ...faceted([...pennant, ...flip(pennant)], GOLD),
      ...faceted(door, COLORS.shadow),
    ]),
  ];
}

/** Posts and two rails, along +X. */
export function fence(bays: number): Scenery[] {
  const posts = times(
    bays + 1,
    (post) => timber([0.16, 1.2, 0.16], [2 * post, 0.55, 0], [4 * jitter(post), 0, 3 * jitter(post, 1)]),
  );
  const rails = times(2 * bays, (rail) => {
    const at: Vec3 = [1 + 2 * Math.floor(rail / 2), 0.45 + 0.45 * (rail % 2), 0.1];
    return timber([2.2, 0.13, 0.06], at, [0, 0, 3 * jitter(rail)], COLORS.wood);
  });
  return [...posts, ...rails].flat();
}

/** One end of a fallen timber bridge, whose planks break off at about z = 0. Its wood shows up the gap. */
export function brokenSpan(): Scenery[] {
  const planks = times(10, (plank) => {
    const length = 2.6 + 0.14 * jitter(plank, 5);
    return timber(
      [0.48, 0.16, length],
      [0.5 * plank - 2.25, -0.04, length / 2 - 2.55],
      ORIGIN,
      scaled(COLORS.wood, 1.25),
    );
  });
  const rails = [-2.4, 2.4].flatMap((x) => [
    timber([0.2, 1.1, 0.2], [x, 0.55, -2.4]),
    timber([0.2, 1.1, 0.2], [x, 0.55, -0.7]),
    timber([0.1, 0.14, 2.5], [x, 0.85, -1.3], [3 * x, 0, 0], COLORS.wood),
  ]);
  return [...planks, ...rails].flat();
}

export function well(): Scenery[] {
  const closed = (radius: number): Point[] => [...circle([0, 0], radius, 8), circle([0, 0], radius, 8)[0]];
  const roof = place(prism([[-1.3, 0], [1.3, 0], [0, 0.85]], 2.7), { turn: [0, 90, 0], at: [0, 2.6, 0] });
  return [
    ...ragged(closed(1.2), closed(0.85), 0, times(8, () => 1)),
    ...faceted(lathe([[1, 0.8], [0, 0.8]], 8), COLORS.shadow),
    ...[-1, 1].flatMap((side) => timber([0.18, 1.7, 0.18], [side, 1.8, 0])),
    ...asDecor([
      ...timber([2, 0.16, 0.16], [0, 1.9, 0], [45, 0, 0], COLORS.wood),
      ...faceted(roof, COLORS.roof),
    ]),
  ];
}

/** A column on a plinth. One under 4 m has snapped, and has no capital. */
export function column(height: number): Scenery[] {
  const shaft = lathe([[0.52, 0.3], [0.4, 0.55], [0.39, height / 2], [0.35, height], [0, height + 0.12]], 8);
  return [
    ...ashlar([1.1, 0.3, 1.1], height),
    ...faceted(shaft, COLORS.dressed),
    ...height < 4 ? [] : placed(ashlar([1.05, 0.4, 1.05], 1, 0.1), { at: [0, height - 0.1, 0] }),
  ];
}

/** A monument: a great stone sword, point down in a stepped plinth. */
export function swordMonument(): Scenery[] {
  const blade = place(lathe([[0.3, 0], [0.42, 2.9]], 4), { scale: [1, 1, 0.35] });
  const sword = [
    ...faceted(blade, rgb(0xc9ced6)),
    ...faceted(place(box([2.1, 0.3, 0.4], 0.1), { at: [0, 3, 0] }), GOLD),
    ...faceted(lathe([[0.13, 3.1], [0.15, 3.6], [0.12, 4.05]], 6), CANVAS[0]),
    ...faceted(lathe([[0, 3.95], [0.27, 4.22], [0, 4.5]], 6), GOLD),
  ];
  return [
    ...ashlar([3, 0.3, 3], 1, 0.05),
    ...ashlar([1.8, 1.2, 1.8], 2, 0.12),
    ...placed(sword, { turn: [0, 0, 5], at: [0, 1.1, 0] }),
  ];
}
