// Shows where things can hang: each point as axes (X red, Y green, Z blue) with its name.
import { mat4, type ReadonlyMat4, type ReadonlyVec3, vec3 } from "gl-matrix";
import type { Vec3 } from "../math/vector.ts";
import type { Composite, Instance } from "../mod.ts";
import type { CompositeInfo } from "../protocol/composite.ts";
import { addLine, type Effects } from "../render/effects.ts";
import { createMatrix } from "../math/matrix.ts";
import type { Game } from "./game.ts";
import { SOCKETS } from "./socket_nudge.ts";
import type { Socket } from "../protocol/hero.ts";

export interface AttachmentPoint {
  name: string;
  /** From the point's space to the world, without scale. */
  matrix: mat4;
}

const AXIS_COLORS: ReadonlyVec3[] = [[1, 0.04, 0.03], [0.08, 0.9, 0.05], [0.04, 0.25, 1]];
const OUTLINE: ReadonlyVec3 = [0, 0, 0];
/** An axis is this share of its distance from the eye, and so the same size on screen. */
const AXIS_SHARE = 0.045;
/** Past this many times the nearest point's distance they shrink with the scene, so as not to bury it. */
const SHRINK_BEYOND = 2;

export function socketPoints(hero: Instance, world: ReadonlyMat4): AttachmentPoint[] {
  const { sockets } = hero.model.hero!;
  return SOCKETS.flatMap((name) => sockets ? pointAt(name, world, hero, sockets[name]) : []);
}

/** The nodes that have no mesh or that carry a part, each named as a `Link=` would name it. */
export function compositePoints({ parts, info }: Composite): AttachmentPoint[] {
  const linked = new Set(info.parts.map(({ link }) => link && `${link.parent},${link.node}`));
  return parts.flatMap(({ instance, world }, index) => {
    const { nodeNames, appearance } = instance.model;
    const meshes = new Set(appearance.parts.map(({ node }) => node));
    return nodeNames.flatMap((name, node) =>
      meshes.has(node) && !linked.has(`${index},${node}`)
        ? []
        : pointAt(`${partName(info, index)},${name || node}`, world, instance, node)
    );
  });
}

export function gamePoints({ hero, questView }: Game): AttachmentPoint[] {
  return [
    ...socketPoints(hero.instance, hero.world),
    ...questView?.composites.flatMap(compositePoints) ?? [],
  ];
}

/** A block may have no name, and no Id either. */
export function partName({ parts }: CompositeInfo, index: number): string {
  const { name, id, modelName } = parts[index];
  return name || String(id ?? modelName);
}

export function drawAxes(effects: Effects, points: readonly AttachmentPoint[], eye: ReadonlyVec3): void {
  const origin: Vec3 = [0, 0, 0], tip: Vec3 = [0, 0, 0];
  const distanceOf = (matrix: mat4): number => vec3.distance(mat4.getTranslation(origin, matrix), eye);
  const nearest = points.reduce((least, { matrix }) => Math.min(least, distanceOf(matrix)), Infinity);
  for (const { matrix } of points) {
    const length = AXIS_SHARE * Math.min(distanceOf(matrix), SHRINK_BEYOND * nearest);
    mat4.getTranslation(origin, matrix);
    for (const isOutline of [true, false]) {
      AXIS_COLORS.forEach((color, axis) => {
        for (let row = 0; row < 3; row++) tip[row] = origin[row] + length * matrix[4 * axis + row];
        addLine(effects, origin, tip, isOutline ? OUTLINE : color, isOutline ? 4.5 : 2.5);
      });
    }
  }
}

function pointAt(
  name: string,
  world: ReadonlyMat4,
  parent: Instance,
  at: Socket | number,
): AttachmentPoint[] {
  const matrix = parent.attachment(createMatrix(), world, at);
  return matrix ? [{ name, matrix }] : [];
}
