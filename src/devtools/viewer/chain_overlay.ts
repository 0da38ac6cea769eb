import { mat4, type ReadonlyMat4, type ReadonlyVec3, vec3 } from "gl-matrix";
import { cross, minus, plus, scaled, sumOf, times, transformed, unit, UP } from "../../math/expressions.ts";
import { createMatrix } from "../../math/matrix.ts";
import type { Instance } from "../../mod.ts";
import type { Collider } from "../../protocol/chains.ts";
import { addLine, type Effects } from "../../render/effects.ts";

const SWINGING: ReadonlyVec3 = [0.1, 1, 0.35], STOPPED: ReadonlyVec3 = [0.5, 0.5, 0.5];
const COLLIDER: ReadonlyVec3 = [1, 0.2, 0.9];
const RING_SIDES = 24;
/** Metres. A plane has no edge, so it is shown as a disc of this radius and its normal. */
const PLANE_RADIUS = 0.12;

const matrix = createMatrix();

/** Draws each joint to its tail, the ball that the tail collides with, and the colliders that some chain meets. */
export function drawChains(effects: Effects, instance: Instance, world: ReadonlyMat4): void {
  const { chains = [], colliders = [] } = instance.model.rigging ?? {};
  const place = (node: number, point: ReadonlyVec3): vec3 =>
    transformed([...point], mat4.multiply(matrix, world, instance.boneMatrix(matrix, node)!));
  for (const index of new Set(chains.flatMap(({ colliders }) => colliders))) {
    const collider = colliders[index];
    drawCollider(effects, collider, place(collider.node, collider.start), place(collider.node, collider.end));
  }
  for (const { joints, swings } of chains) {
    for (const { node, tail, radius } of joints) {
      const end = place(node, tail), color = swings ? SWINGING : STOPPED;
      addLine(effects, place(node, [0, 0, 0]), end, color, 3);
      drawBall(effects, end, axesAlong(UP), radius, color);
    }
  }
}

function drawCollider(effects: Effects, { shape, radius }: Collider, start: vec3, end: vec3): void {
  const isSphere = vec3.distance(start, end) < 1e-6;
  const axes = axesAlong(isSphere ? UP : minus(end, start)), [along, x, y] = axes;
  if (shape === "plane") {
    drawRing(effects, start, scaled(x, PLANE_RADIUS), scaled(y, PLANE_RADIUS), COLLIDER);
    return addLine(effects, start, plus(start, scaled(along, PLANE_RADIUS / 2)), COLLIDER, 1);
  }
  drawBall(effects, start, axes, radius, COLLIDER);
  if (isSphere) return;
  drawBall(effects, end, axes, radius, COLLIDER);
  for (const side of [x, y].flatMap((axis) => [scaled(axis, radius), scaled(axis, -radius)])) {
    addLine(effects, plus(start, side), plus(end, side), COLLIDER, 1);
  }
}

/** Three unit vectors at right angles. */
function axesAlong(direction: ReadonlyVec3): vec3[] {
  const along = unit(direction), x = unit(cross(along, Math.abs(along[1]) < 0.9 ? UP : [1, 0, 0]));
  return [along, x, cross(along, x)];
}

function drawBall(effects: Effects, centre: vec3, axes: vec3[], radius: number, color: ReadonlyVec3): void {
  axes.forEach((axis, index) =>
    drawRing(effects, centre, scaled(axis, radius), scaled(axes[(index + 1) % 3], radius), color)
  );
}

function drawRing(effects: Effects, centre: vec3, x: vec3, y: vec3, color: ReadonlyVec3): void {
  const points = times(RING_SIDES, (side) => {
    const angle = 2 * Math.PI * side / RING_SIDES;
    return sumOf(centre, scaled(x, Math.cos(angle)), scaled(y, Math.sin(angle)));
  });
  points.forEach((point, side) => addLine(effects, points.at(side - 1)!, point, color, 1));
}
