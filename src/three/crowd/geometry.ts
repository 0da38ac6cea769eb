// A surface as a crowd draws it: always skinned, with joints that are slots of a member's block.
import { BufferAttribute, BufferGeometry, InstancedBufferAttribute } from "three";
import { DETAIL_ERRORS } from "../../render/draw_list.ts";
import { indicesOf, reversed, type Surface } from "../surface.ts";

export type Shape = Pick<Surface, "geometry" | "slots" | "skinned" | "mirrored" | "simplified" | "weightsAt">;

/** More copies than a crowd has. */
const EVERY_COPY = 2 ** 20;

function sameForAll(...value: number[]): InstancedBufferAttribute {
  return new InstancedBufferAttribute(Float32Array.from(value), value.length, false, EVERY_COPY);
}

function indicesFor({ simplified }: Shape, allowed: number): Uint32Array | undefined {
  return simplified.findLast(({ error }) => allowed > 0 && error <= allowed)?.indices;
}

/** Those of the renderer's levels of detail at which some surface gets simpler. */
export function usefulErrors(shapes: Shape[]): number[] {
  return DETAIL_ERRORS.filter((allowed, level) =>
    level === 0 ||
    shapes.some((shape) => indicesFor(shape, allowed) !== indicesFor(shape, DETAIL_ERRORS[level - 1]))
  );
}

/** One for each of `errors`. They share their vertices with each other alone, so they are disposed of together. */
export function crowdGeometries(shape: Shape, errors: readonly number[]): BufferGeometry[] {
  const whole = new BufferGeometry().copy(shape.geometry),
    { skinIndex, position: { count } } = whole.attributes;
  const joints = Uint16Array.from(
    { length: 4 * count },
    (_, at) => shape.slots[shape.skinned ? skinIndex.getComponent(at >> 2, at & 3) : 0],
  );
  whole.setAttribute("skinIndex", new BufferAttribute(joints, 4));
  if (!shape.skinned) {
    const weights = Uint8Array.from(joints, (_, at) => at % 4 === 0 ? 255 : 0);
    whole.setAttribute("skinWeight", new BufferAttribute(weights, 4, true));
  }
  if (shape.weightsAt === null) whole.morphAttributes = {};
  else whole.setAttribute("memberWeights", sameForAll(shape.weightsAt));
  whole.setAttribute("memberColor", sameForAll(-1, -1, -1));
  return errors.map((allowed) => {
    const indices = indicesFor(shape, allowed) ?? indicesOf(whole);
    const { morphAttributes, morphTargetsRelative, groups, attributes } = whole;
    return Object.assign(new BufferGeometry(), {
      morphAttributes,
      morphTargetsRelative,
      groups,
      attributes: { ...attributes },
    })
      .setIndex(new BufferAttribute(shape.mirrored ? reversed(indices) : Uint32Array.from(indices), 1));
  });
}
