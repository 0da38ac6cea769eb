import { round } from "../../kit/glb.ts";
import { scaled, times } from "../../../../src/math/expressions.ts";
import { cos } from "../../kit/degrees.ts";
import { place, polygon } from "../../kit/mesh.ts";
import { lathe, type Point } from "../../kit/shapes.ts";
import { jitter } from "../noise.ts";
import { asDecor, COLORS, faceted, placed, type Scenery } from "./finishes.ts";
import { ashlar, circle, COURSE, drum, ragged } from "./masonry.ts";

const SIDES = 12;
const SIDE_DEGREES = 360 / SIDES;
const CENTER: Point = [0, 0];

/** A turned moulding whose flats match a tower's. Its profile is in metres out from `radius`. */
function moulding(radius: number, profile: Point[], color = COLORS.dressed): Scenery[] {
  const mesh = lathe(profile.map(([out, y]) => [(radius + out) / cos(SIDE_DEGREES / 2), y]), SIDES);
  return faceted(place(mesh, { turn: [0, SIDE_DEGREES / 2, 0] }), color);
}

function arrowSlit(radius: number, y: number, side: number): Scenery[] {
  const [half, high] = [0.05 * radius, 0.9 + 0.15 * radius];
  const outline: Point[] = [[-half, 0], [half, 0], [half, high], [0, high + 1.5 * half], [-half, high]];
  return asDecor(placed([
    ...faceted(polygon(outline.map(([x, up]) => [x, y + up, radius + 0.03])), COLORS.shadow),
    ...placed(ashlar([4 * half, 0.18, 0.3], side), { at: [0, y - 0.18, radius] }),
  ], { turn: [0, side * SIDE_DEGREES, 0] }));
}

function shaft(radius: number, height: number): Scenery[] {
  const storeys = Math.floor((height - 2) / 4.5);
  return [
    ...drum(CENTER, radius, 0, height, SIDES),
    ...asDecor(moulding(radius, [[0.14, 0], [0.14, 0.6], [0, 0.8]], scaled(COLORS.coolWall, 0.8))),
    ...times(storeys * 4, (slit) => {
      const storey = Math.floor(slit / 4);
      return arrowSlit(radius, 4.6 + 4.5 * storey, slit * 3 + 1 + storey);
    }).flat(),
  ];
}

/** A ring of wall with one top for each of its evenly spaced columns. */
function crown(radius: number, bottom: number, tops: number[]): Scenery[] {
  const columns = tops.length / SIDES;
  const ring = (size: number): Point[] => {
    const outline = circle(CENTER, size, SIDES);
    return times(tops.length + 1, (index) => {
      const [side, along] = [Math.floor(index / columns), index % columns / columns];
      const [from, to] = [outline[side % SIDES], outline[(side + 1) % SIDES]];
      return [from[0] + (to[0] - from[0]) * along, from[1] + (to[1] - from[1]) * along];
    });
  };
  return ragged(ring(radius), ring(radius - 0.7), bottom, tops);
}

function corbels(radius: number, y: number): Scenery[] {
  return moulding(radius, [[0, y - 0.9], [0.45, y - 0.3], [0.45, y], [-0.3, y + 0.01]]);
}

/** Each tower stands on the origin. */
export function battlementedTower(radius: number, height: number): Scenery[] {
  const tops = times(2 * SIDES, (column) => height + (column % 2 ? 0.6 : 1.4));
  return [...shaft(radius, height), ...corbels(radius, height), ...crown(radius + 0.4, height, tops)];
}

/** Sheared off above `height`, and tallest toward +Z. */
export function brokenTower(radius: number, height: number, stump: number): Scenery[] {
  const tops = times(2 * SIDES, (column) => {
    const lean = (1 + cos(column * SIDE_DEGREES / 2)) / 2;
    return height + round(stump * lean * lean + 0.5 + 0.5 * jitter(column, height), 1 / COURSE);
  });
  return [...shaft(radius, height), ...crown(radius, height, tops)];
}

export function roofedTower(radius: number, height: number): Scenery[] {
  const tiers = times(4, (tier) => {
    const width = (level: number): number => (radius + 0.9) * (1 - level / 4) ** 1.25;
    const y = (level: number): number => height + radius * 0.42 * level;
    const profile: Point[] = [[0, y(tier)], [width(tier) + 0.14, y(tier) - 0.08], [
      width(tier + 1),
      y(tier + 1),
    ]];
    return moulding(0, profile, scaled(COLORS.roof, 0.85 + 0.12 * tier));
  });
  return [...shaft(radius, height), ...corbels(radius, height), ...tiers.flat()];
}
