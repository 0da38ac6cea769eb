// A body changes the globals, in model space, so that it works whatever a rig's axes, scale or tree.
import { add, all, mul, sub, vector } from "../lanes";
import { transformNodesBy } from "../matrices";
import { V } from "../points";

/** A steered node. Written by skeleton.ts. */
@unmanaged
export class Bone {
  global: usize;
  /** Itself and the steered nodes below it, as `transformNodes` takes them. */
  globals: usize;
  nodes: usize;
  count: usize;

  get position(): v128 {
    const global = this.global;
    const xy = v128.shuffle<f32>(vector(global, 0), vector(global, 1), 2, 6, 3, 7);
    return f32x4.replace_lane(v128.shuffle<f32>(xy, vector(global, 2), 2, 3, 7, 7), 3, 0);
  }

  /** A direction in its own space, as a unit vector in model space. */
  directionOf(local: v128): v128 {
    return V.unit(V.transform(this.global, local, 0));
  }

  pointOf(local: v128): v128 {
    return V.transform(this.global, local, 1);
  }

  /** Turns it and all below it about the point `from`, and carries that point to `to`. */
  carry(turn: v128, from: v128, to: v128): void {
    const twice = add(turn, turn), w = V.wOf(turn), shift = sub(to, V.rotate(from, turn));
    // The matrix's diagonal, and the elements to the right of it and to the left, wrapping round.
    const squares = mul(turn, twice), pairs = mul(turn, V.yzx(twice)), skew = mul(w, V.yzx(V.yzx(twice)));
    const diagonal = sub(all(1), add(V.yzx(squares), V.yzx(V.yzx(squares))));
    const right = sub(pairs, skew), left = add(pairs, skew);
    transformNodesBy(
      this.globals,
      this.nodes,
      this.count,
      f32x4(V.x(diagonal), V.x(right), V.z(left), V.x(shift)),
      f32x4(V.x(left), V.y(diagonal), V.y(right), V.y(shift)),
      f32x4(V.z(right), V.y(left), V.z(diagonal), V.z(shift)),
    );
  }

  /** Turns it and all below it about its own joint. */
  turn(turn: v128): void {
    const joint = this.position;
    this.carry(turn, joint, joint);
  }
}

export function turnBoneBy(bone: Bone, x: f32, y: f32, z: f32, w: f32): void {
  bone.turn(f32x4(x, y, z, w));
}
