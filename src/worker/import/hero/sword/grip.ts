// Finding a sword's hilt from its shape: it is long, its guard is its widest part, and that is nearer the hilt.
import { mat4, vec3 } from "gl-matrix";
import { clamp } from "../../../../math/scalars.ts";
import { FileError } from "../../../../protocol/file_error.ts";
import type { SwordInfo } from "../../../../protocol/hero.ts";
import type { Model } from "../../../model/model.ts";
import {
  across,
  best,
  cross,
  extent,
  FORWARD,
  inverse,
  LEFT,
  mean,
  median,
  minus,
  plus,
  product,
  range,
  scaled,
  sum,
  transformed,
  turnToAxes,
  unit,
  UP,
} from "../../../../math/expressions.ts";
import { inverseBind } from "../rig/flesh.ts";
import { Pose } from "../rig/pose.ts";
import { Tree } from "../rig/tree.ts";

const SLICES = 64;
const MAX_TRIANGLES = 20_000;

/** A guard is this many times as wide as the middle of the blade, at least. */
const GUARD_WIDTH = 1.4;
/** Shares of the sword's length: from the guard to the middle of the fist, and a hilt where no guard shows. */
const FIST_BELOW_GUARD = 0.05;
const USUAL_HILT = 0.2;

type Triangle = vec3[];

/** `length` is the size to make it, in metres from pommel to tip. */
export function gripSword(model: Model, length: number): SwordInfo {
  const triangles = trianglesOf(model);
  const points = triangles.flat();
  const line = longAxis(triangles);
  const wide = longAxis(triangles.map((corners) => corners.map((corner) => across(corner, line))), triangles);
  const [low, high] = extent(points.map((point) => vec3.dot(point, line)));
  if (!(high - low > 1e-9)) throw new FileError(model.file, "it has no mesh to use as a sword");

  const slices = slice(triangles, line, low, high);
  const spans = (axis: vec3): [number, number][] =>
    slices.map((cut) => extent(cut.map((point) => vec3.dot(point, axis))));
  const [widths, depths] = [wide, cross(wide, line)].map((axis) =>
    spans(axis).map(([from, to]) => to - from)
  );
  const reversed = hiltIsLast(widths, depths);
  const fromPommel = <Item>(list: Item[]): Item[] => reversed ? list.toReversed() : list;
  const blade = scaled(line, reversed ? -1 : 1);
  const pommel = reversed ? -high : low;

  const hilt = hiltShare(fromPommel(widths));
  const guessed = Math.max(hilt - FIST_BELOW_GUARD, hilt / 2);
  const handle = fromPommel(slices)[Math.floor(guessed * SLICES)];
  const centre = mean(
    [wide, cross(wide, line)].map((axis) =>
      scaled(axis, sum(extent(handle.map((point) => vec3.dot(point, axis)))))
    ),
  );
  // An origin just where a fist would go was put there on purpose.
  const authored = -pommel / (high - low);
  const isAuthored = vec3.length(centre) < 0.02 * (high - low) && authored < hilt &&
    authored > guessed - FIST_BELOW_GUARD;
  const share = isAuthored ? authored : guessed;
  const fist = plus(centre, scaled(blade, pommel + share * (high - low)));
  const size = (high - low) / length;
  const fromGrip = mat4.fromRotationTranslationScale([], turnToAxes(wide, blade), fist, [size, size, size]);
  return { grip: [...inverse(fromGrip)], reach: (1 - share) * length };
}

function trianglesOf(model: Model): Triangle[] {
  const rest = new Pose(new Tree(model.nodes));
  const { parts, geometries } = model.appearance;
  const stride = Math.ceil(
    sum(parts.map((part) => geometries[part.geometry].indices.length / 3)) / MAX_TRIANGLES,
  );
  return parts.flatMap(({ geometry, paletteIndex, skinned }) => {
    const { positions, indices, skinning } = geometries[geometry];
    // A sword is rigid, so if it is skinned any one vertex's joint carries it all.
    const entry = paletteIndex + (skinned && skinning ? skinning.joints[0] : 0);
    const matrix = product(rest.global(model.palette.nodes[entry]), inverseBind(model, entry));
    const corner = (vertex: number): vec3 =>
      transformed(positions.subarray(vertex * 3, vertex * 3 + 3), matrix);
    return range(Math.ceil(indices.length / 3 / stride))
      .map((count) => Array.from(indices.subarray(count * stride * 3, count * stride * 3 + 3), corner));
  });
}

/**
 * The direction in which a surface spreads most, by power iteration. Each triangle counts by its area in
 * `weighed`, so that fine detail on a guard does not pull the axis toward it.
 */
function longAxis(triangles: Triangle[], weighed = triangles): vec3 {
  const areas = weighed.map(([a, b, c]) => vec3.length(cross(minus(b, a), minus(c, a))));
  const total = sum(areas) || 1;
  const centre = triangles.map((corners, index) => scaled(mean(corners), areas[index] / total)).reduce(plus, [
    0,
    0,
    0,
  ]);
  const spread = range(3).map(() => [0, 0, 0]);
  triangles.forEach((corners, index) => {
    const offsets = corners.map((corner) => minus(corner, centre));
    // A triangle's second moment is that of its corners and of their sum.
    for (const offset of [...offsets, offsets.reduce(plus)]) {
      spread.forEach((row, axis) => vec3.scaleAndAdd(row, row, offset, offset[axis] * areas[index] / total));
    }
  });
  let axis = [LEFT, UP, FORWARD][best([0, 1, 2], (axis) => spread[axis][axis]) ?? 1];
  for (let round = 0; round < 24; round++) axis = unit(spread.map((row) => vec3.dot(row, axis)));
  return axis;
}

/** The surface's points in each slice along `line`. A blade may be a few long triangles, so edges are cut. */
function slice(triangles: Triangle[], line: vec3, low: number, high: number): vec3[][] {
  const slices = range(SLICES).map((): vec3[] => []);
  for (const [from, to] of triangles.flatMap(([a, b, c]) => [[a, b], [b, c], [c, a]])) {
    const [start, end] = [from, to].map((point) => (vec3.dot(point, line) - low) / (high - low) * SLICES);
    slices[clamp(Math.floor(start), 0, SLICES - 1)].push(from);
    for (let middle = Math.ceil(start - 0.5) + 0.5; middle < end; middle++) {
      slices[Math.floor(middle)].push(vec3.lerp([], from, to, (middle - start) / (end - start)));
    }
  }
  return slices;
}

/** The widest slice, if it stands out from the blade and has a handle's length beyond it. */
function guardOf(widths: number[]): number | undefined {
  const widest = widths.indexOf(extent(widths)[1]);
  const fromEnd = Math.min(widest, SLICES - 1 - widest) / SLICES;
  return widths[widest] > GUARD_WIDTH * median(widths) && fromEnd > 0.05 && fromEnd < 0.45
    ? widest
    : undefined;
}

function hiltIsLast(widths: number[], depths: number[]): boolean {
  const guard = guardOf(widths);
  if (guard !== undefined) return guard >= SLICES / 2;
  // A handle is round, and a blade is flat.
  const roundness = widths.map((width, index) => width > 0 ? Math.min(depths[index] / width, 1) : 0);
  const end = Math.round(USUAL_HILT * SLICES);
  return sum(roundness.slice(-end)) > sum(roundness.slice(0, end));
}

/** From the pommel to the guard's near side, as a share of the whole length. */
function hiltShare(widths: number[]): number {
  let guard = guardOf(widths);
  if (guard === undefined) return USUAL_HILT;
  const handle = median(widths.slice(0, guard));
  while (guard > 1 && widths[guard - 1] > 1.5 * handle) guard--;
  return guard / SLICES;
}
