// Puts the blended parts that are in view in the order in which to draw them: the farthest first.
import { mat4, type ReadonlyVec3, vec3 } from "gl-matrix";
import { parcelAt, type Poses, readSlot, SLOT_FLOATS } from "../protocol/pose_layout.ts";
import type { DrawList, Run } from "./draw_list.ts";
import { INSTANCE } from "./frame.ts";

export interface BlendedPart {
  /** Slots from the start of an instance's block to this part's matrices. */
  readonly paletteSlot: number;
  /**
   * The middle of a rigid part, in its mesh's space. Skinned parts have none, and all count as being at the
   * middle of their instance. So they keep their model's order, and do not swap as a head turns.
   */
  readonly middle: ReadonlyVec3 | null;
}

export interface BlendedDraw<Model, Part> {
  run: Run<Model>;
  part: Part;
  /** Metres from the eye. */
  distance: number;
}

/** A longer run is a crowd, which keeps its one call for each part and goes by its mean distance. */
export const MOST_SORTED_INSTANCES = 16;

const matrix = mat4.create();
const point = vec3.create();

export function orderBlended<Model extends { readonly blended: readonly BlendedPart[] }>(
  { seen, instances }: DrawList<Model>,
  poses: Poses,
): BlendedDraw<Model, Model["blended"][number]>[] {
  const draws: BlendedDraw<Model, Model["blended"][number]>[] = [];
  for (const whole of seen) {
    if (whole.model.blended.length === 0) continue;
    for (const run of whole.count > MOST_SORTED_INSTANCES ? [whole] : split(whole)) {
      for (const part of run.model.blended) {
        let sum = 0;
        for (let i = run.first; i < run.first + run.count; i++) sum += distanceOf(part, instances, i, poses);
        draws.push({ run, part, distance: sum / run.count });
      }
    }
  }
  return draws.sort((a, b) => b.distance - a.distance);
}

function split<Model>(run: Run<Model>): Run<Model>[] {
  return Array.from({ length: run.count }, (_, i) => ({ ...run, first: run.first + i, count: 1 }));
}

/** Unlike depth, distance does not change as the camera turns. */
function distanceOf(part: BlendedPart, instances: Float32Array, index: number, all: Poses): number {
  const at = index * INSTANCE.floats;
  const { poses, firstSlot } = parcelAt(all, instances[at + INSTANCE.slot]);
  const slot = instances[at + INSTANCE.slot] - firstSlot;
  if (part.middle) vec3.transformMat4(point, part.middle, readSlot(matrix, poses, slot + part.paletteSlot));
  else {
    const bounds = slot * SLOT_FLOATS;
    for (let axis = 0; axis < 3; axis++) point[axis] = (poses[bounds + axis] + poses[bounds + 4 + axis]) / 2;
  }
  return vec3.length(vec3.transformMat4(point, point, readSlot(matrix, instances, 0, at + INSTANCE.world)));
}
