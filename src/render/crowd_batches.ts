// Writes a crowd's batches directly, since a matrix for each body and each prop would cost three products a member.
import { type CrowdProp, MEMBER } from "../protocol/crowd_layout.ts";
import { SLOT_FLOATS } from "../protocol/pose_layout.ts";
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
 * Adds the prop of the member at `holder` in `holders`: at its world matrix x its bone's global x the prop's offset,
 * all of them three rows of four. `boneSlot` is counted from the start of a member's block.
 */
export function addHeld(
  batch: Batch,
  { instance, offset }: CrowdProp<{ readonly slot: number }>,
  holders: Float32Array,
  holder: number,
  poses: Float32Array,
  boneSlot: number,
): void {
  const out = batch.instances, at = batch.count++ * INSTANCE.floats;
  const bone = ((holders[holder + INSTANCE.slot] | 0) + boneSlot) * SLOT_FLOATS;
  for (let row = 0; row < SLOT_FLOATS; row += 4) {
    const from = holder + INSTANCE.world + row, to = at + INSTANCE.world + row;
    const x = holders[from], y = holders[from + 1], z = holders[from + 2];
    const boneX = x * poses[bone] + y * poses[bone + 4] + z * poses[bone + 8];
    const boneY = x * poses[bone + 1] + y * poses[bone + 5] + z * poses[bone + 9];
    const boneZ = x * poses[bone + 2] + y * poses[bone + 6] + z * poses[bone + 10];
    for (let column = 0; column < 4; column++) {
      out[to + column] = boneX * offset[column] + boneY * offset[column + 4] + boneZ * offset[column + 8];
    }
    out[to + 3] += x * poses[bone + 3] + y * poses[bone + 7] + z * poses[bone + 11] + holders[from + 3];
  }
  out[at + INSTANCE.color] = -1;
  out[at + INSTANCE.flash] = 0;
  out[at + INSTANCE.slot] = instance.slot;
}
