// Writes a crowd's batches directly, since a matrix for each body and each prop would cost three products a member.
import { MEMBER } from "../protocol/crowd_layout.ts";
import { SLOT_FLOATS } from "../protocol/pose_layout.ts";
import { type Batch, BOX, INSTANCE } from "./frame.ts";
import type { MemberPoses } from "./member_poses.ts";

/** `places` are laid out as `MEMBER` says. */
export function addMember(batch: Batch, places: Float64Array, poses: MemberPoses, member: number): void {
  copyBox(batch, poses.boxes, member);
  const out = batch.instances, at = batch.count++ * INSTANCE.floats, world = at + INSTANCE.world;
  const from = member * MEMBER.length,
    sine = places[from + MEMBER.sine],
    cosine = places[from + MEMBER.cosine];
  out[world] = cosine;
  out[world + 1] = 0;
  out[world + 2] = sine;
  out[world + 3] = places[from + MEMBER.x];
  out[world + 4] = 0;
  out[world + 5] = 1;
  out[world + 6] = 0;
  out[world + 7] = places[from + MEMBER.y];
  out[world + 8] = -sine;
  out[world + 9] = 0;
  out[world + 10] = cosine;
  out[world + 11] = places[from + MEMBER.z];
  for (let channel = 0; channel < 3; channel++) {
    out[at + INSTANCE.color + channel] = places[from + MEMBER.color + channel];
  }
  out[at + INSTANCE.flash] = 0;
  out[at + INSTANCE.slot] = poses.parcels[member].firstSlot + poses.slots[member];
}

/** Adds what a member holds. `prop` has that thing's own pose, as its only member. */
export function addHeld(
  batch: Batch,
  places: Float64Array,
  { held }: MemberPoses,
  member: number,
  prop: MemberPoses,
): void {
  copyBox(batch, prop.boxes, 0);
  const out = batch.instances, at = batch.count++ * INSTANCE.floats, world = at + INSTANCE.world;
  const from = member * MEMBER.length,
    sine = places[from + MEMBER.sine],
    cosine = places[from + MEMBER.cosine];
  for (let column = 0, rows = member * SLOT_FLOATS; column < 4; column++) {
    const across = held[rows + column], ahead = held[rows + 8 + column];
    out[world + column] = cosine * across + sine * ahead;
    out[world + 4 + column] = held[rows + 4 + column];
    out[world + 8 + column] = cosine * ahead - sine * across;
  }
  out[world + 3] += places[from + MEMBER.x];
  out[world + 7] += places[from + MEMBER.y];
  out[world + 11] += places[from + MEMBER.z];
  out[at + INSTANCE.color] = -1;
  out[at + INSTANCE.flash] = 0;
  out[at + INSTANCE.slot] = prop.parcels[0].firstSlot + prop.slots[0];
}

/** To the box of the batch's next instance. */
function copyBox({ boxes, count }: Batch, from: Float32Array, index: number): void {
  for (let field = 0; field < BOX.floats; field++) {
    boxes[count * BOX.floats + field] = from[index * BOX.floats + field];
  }
}
