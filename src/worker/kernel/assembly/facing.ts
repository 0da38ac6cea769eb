// An upper-body clip was made on top of its own hips. Laid over hips that face another way, it must be turned back.
import { VECTOR } from "./lanes";
import { NO_TURN, UP, V } from "./points";

/** Written by animation/facing.ts. A list holds the byte offsets of rotations in a pose. */
@unmanaged
export class Facing {
  /** The hips' own axis that points to the model's left at rest. Unlike forward, it keeps its heading in a bow. */
  side: v128;
  /** One list: from the root down to the hips, and then the bones that share the turn. */
  ancestors: usize;
  turned: usize;
  end: usize;
}

/** Turns the masked bones of `pose` by `weight` of the angle between its hips and those of `layerPose`. */
export function keepFacing(pose: usize, layerPose: usize, facing: Facing, weight: f32): void {
  let parent = hipsOf(pose, facing);
  const from = V.rotate(facing.side, parent), to = V.rotate(facing.side, hipsOf(layerPose, facing));
  const angle = Mathf.atan2(V.y(V.cross(from, to)), V.x(from) * V.x(to) + V.z(from) * V.z(to));
  const each = weight * angle / <f32> ((facing.end - facing.turned) / 4);
  for (let at = facing.turned; at < facing.end; at += 4) {
    const rotation = pose + load<u32>(at);
    const local = V.after(V.about(V.rotate(UP, V.inverse(parent)), each), readRotation(rotation));
    writeRotation(rotation, local);
    parent = V.after(parent, local);
  }
}

function hipsOf(pose: usize, facing: Facing): v128 {
  let product = NO_TURN;
  for (let at = facing.ancestors; at < facing.turned; at += 4) {
    product = V.after(product, readRotation(pose + load<u32>(at)));
  }
  return product;
}

function readRotation(x: usize): v128 {
  return f32x4(load<f32>(x), load<f32>(x + VECTOR), load<f32>(x + 2 * VECTOR), load<f32>(x + 3 * VECTOR));
}

function writeRotation(x: usize, rotation: v128): void {
  v128.store_lane<f32>(x, rotation, 0);
  v128.store_lane<f32>(x + VECTOR, rotation, 1);
  v128.store_lane<f32>(x + 2 * VECTOR, rotation, 2);
  v128.store_lane<f32>(x + 3 * VECTOR, rotation, 3);
}
