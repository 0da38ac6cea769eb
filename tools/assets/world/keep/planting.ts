// Where things grow.
import { round } from "../../kit/glb.ts";
import { times, type Vec3 } from "../../../../src/math/expressions.ts";
import { hash, jitter, noise } from "../noise.ts";
import { asDecor, type Scenery } from "./finishes.ts";
import { boulder, broadleaf, bush, farPine, ivy, LEAVES, lilyPad, pine, tuft } from "./nature.ts";
import { landAt, pavedBy } from "./terrain.ts";

/** x, z, size and colour. */
const TREES: [number, number, number, Vec3][] = [
  [-15.5, -36, 1.2, LEAVES.amber],
  [16, -32, 1.1, LEAVES.gold],
  [-23, -43, 1, LEAVES.lime],

  [14, -14.5, 1.05, LEAVES.lime],
  [-15, 2, 1.15, LEAVES.gold],
  [19, 24, 1.45, LEAVES.amber],

  [44, 4, 1.3, LEAVES.green],

  [-45, -4, 1.2, LEAVES.gold],
  [-43, 26, 1.2, LEAVES.amber],
];

/** x, z and size. */
const BUSHES = [
  [10.5, -26, 1.1],
  [13, -25.4, 0.8],
  [-10.5, -26, 1],
  [-20, -25.4, 1.2],
  [24, -25.6, 1.1],
  [-11, -47, 0.8],
  [11.5, -44, 0.7],
  [17, -11, 0.9],
  [17.8, 3, 1],
  [17.6, 12.5, 0.8],
  [-19, -16.6, 0.8],
  [-23.6, -15.5, 1.1],
  [-22, 18.4, 1],
  [-12.6, 19, 0.9],
  [12.4, 17, 1],
  [-32.3, 21.8, 0.9],
  [-16, 38.3, 0.9],
  [-32, 38.2, 1.1],
];
const BOULDERS = [
  [-6, -50.5, 0.7],
  [13, -47, 1.2],
  [14.6, -45.8, 0.6],
  [-18, -30, 1.1],
  [-30, -36, 1.8],
  [31, -35, 1.6],
  [24, 19, 1],
  [-17, -11, 0.6],
];

/** The foot of each vine, the yaw of its wall, and its width and height. */
const VINES: [Vec3, number, number, number][] = [
  [[13.5, 0, -24.4], 180, 3.6, 4.8],
  [[-6.3, 0, -26.4], 180, 1.5, 5.5],
  [[-21.5, 0, -24.4], 180, 3, 4],
  [[19, 0, 7], -90, 4, 3.6],
  [[18, 0, -17], -90, 3, 3.6],
  [[-21, 0, 7], 90, 3, 3.8],
  [[-20.1, 0, 18.8], 180, 1.6, 3.8],
  [[-29, 0, 39.4], 180, 3, 5.5],
];

const TUFT_TRIES = 2400;

function woods(): Scenery[][] {
  const spot = (index: number, count: number, near: number, far: number): Vec3 =>
    landAt(360 * (index + 0.6 * jitter(index, count)) / count, near + (far - near) * hash(index, near));
  const inValley = times(20, (index) => spot(index, 20, 56, 61)).filter(([x, , z]) =>
    z > 0 || Math.abs(x) > 9
  );
  return [
    ...inValley.map((at) => pine(at, 1.15 + 0.3 * jitter(...at))),
    ...times(30, (index) => asDecor(pine(spot(index, 30, 69, 84), 1.35 + 0.4 * jitter(index)))),
    ...times(140, (index) => farPine(spot(index, 140, 84, 150), 1.5 + 0.5 * jitter(index))),
    // A rockfall ends the road, behind the hero.
    ...[[180, 1.7], [182.4, 1.1], [177.8, 1.2], [179, 0.6]].map(([bearing, size]) =>
      boulder(landAt(bearing, 57.5 + 1.5 * size), size)
    ),
    ...[186, 172].map((bearing) => bush(landAt(bearing, 59), 1.3)),
  ];
}

function lilies(): Scenery[][] {
  return times(20, (pad) => lilyPad([-27.2 + 5 * jitter(pad, 7), 0.19, -11 + 0.55 * pad]));
}

/** Grass is thickest where the paving ends, which is also where the player walks. */
function meadow(): Scenery[][] {
  return times(
    TUFT_TRIES,
    (index): Vec3 => [round(22 * jitter(index, 1), 8), 0, round(-16.5 + 36 * jitter(index, 2), 8)],
  )
    .filter(([x, , z], index) => {
      const outside = -pavedBy(x, z);
      return outside > -0.1 && hash(index) < (outside < 0.7 ? 0.9 : 0.3 * noise(x / 3, z / 3, 20) + 0.04);
    })
    .map(tuft);
}

export function trees(): Scenery[] {
  return [
    ...TREES.map(([x, z, size, leaves]) => broadleaf([x, 0, z], size, leaves)),
    ...BUSHES.map(([x, z, size]) => bush([x, 0, z], size)),
    ...BOULDERS.map(([x, z, size]) => boulder([x, 0, z], size)),
    ...woods(),
  ].flat();
}

/** Plants too thin to shade anything. */
export function undergrowth(): Scenery[] {
  return [...VINES.map((vine) => ivy(...vine)), ...lilies(), ...meadow()].flat();
}
