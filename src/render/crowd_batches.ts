// Writes a crowd's batches directly, since a matrix for each body and each prop would cost three products a member.
import { MEMBER } from "../protocol/crowd_layout.ts";
import { type Batch, INSTANCE } from "./frame.ts";

/** Adds the member that is at `from` in `members`, and whose pose is at `slot`. */
export function addMember(batch: Batch, members: Float64Array, from: number, slot: number): void {
  const out = batch.instances, at = batch.count++ * INSTANCE.floats, world = at + INSTANCE.world;
  const sine = members[from + MEMBER.sine], cosine = members[from + MEMBER.cosine];
  out[world] = cosine;
  out[world + 1] = 0;
  out[world + 2] = sine;
  out[world + 3] = members[from + MEMBER.x];
  out[world + 4] = 0;
  out[world + 5] = 1;
  out[world + 6] = 0;
  out[world + 7] = members[from + MEMBER.y];
  out[world + 8] = -sine;
  out[world + 9] = 0;
  out[world + 10] = cosine;
  out[world + 11] = members[from + MEMBER.z];
  for (let channel = 0; channel < 3; channel++) {
    out[at + INSTANCE.color + channel] = members[from + MEMBER.color + channel];
  }
  out[at + INSTANCE.flash] = 0;
  out[at + INSTANCE.slot] = slot;
}

/**
 * Adds a prop whose own pose is at `slot`, for the member that is at `from` in `members`. It is drawn at the member's
 * place x the global at float `bone` of `poses` x `offset`, which are three rows of four.
 */
export function addHeld(
  batch: Batch,
  offset: Float32Array,
  slot: number,
  members: Float64Array,
  from: number,
  poses: Float32Array,
  bone: number,
): void {
  const out = batch.instances, at = batch.count++ * INSTANCE.floats, world = at + INSTANCE.world;
  const sine = members[from + MEMBER.sine], cosine = members[from + MEMBER.cosine];
  const xx = poses[bone], xy = poses[bone + 1], xz = poses[bone + 2];
  const yx = poses[bone + 4], yy = poses[bone + 5], yz = poses[bone + 6];
  const zx = poses[bone + 8], zy = poses[bone + 9], zz = poses[bone + 10];
  for (let column = 0; column < 4; column++) {
    const x = offset[column], y = offset[column + 4], z = offset[column + 8], w = column === 3 ? 1 : 0;
    const across = xx * x + xy * y + xz * z + w * poses[bone + 3];
    const ahead = zx * x + zy * y + zz * z + w * poses[bone + 11];
    out[world + column] = cosine * across + sine * ahead + w * members[from + MEMBER.x];
    out[world + 4 + column] = yx * x + yy * y + yz * z + w * (poses[bone + 7] + members[from + MEMBER.y]);
    out[world + 8 + column] = cosine * ahead - sine * across + w * members[from + MEMBER.z];
  }
  out[at + INSTANCE.color] = -1;
  out[at + INSTANCE.flash] = 0;
  out[at + INSTANCE.slot] = slot;
}
