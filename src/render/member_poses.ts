// What the main thread needs of each member's pose, in flat arrays. Blocks lie far apart in memory, and reaching one
// costs more than all else that is done to draw a member, so each is read only when it is new.
import { type Parcel, SLOT_FLOATS } from "../protocol/pose_layout.ts";
import { BOX, writeBox } from "./frame.ts";

/** Where a prop hangs. */
export interface Hold {
  /** Of its bone's global, counted from the start of a member's block. */
  readonly slot: number;
  /** The top three rows of the matrix from its model space to that bone's. */
  readonly offset: Float32Array;
}

export class MemberPoses {
  /** By member: its parcel, and its block in that or -1. */
  readonly parcels: Parcel[];
  readonly slots: Int32Array;
  /** Laid out as `BOX` says. */
  readonly boxes: Float32Array;
  /** With a hold: the top three rows of the matrix from the prop's model space to each member's. */
  readonly held: Float32Array;

  constructor(readonly size: number, readonly hold: Hold | null = null) {
    this.parcels = new Array(size).fill(null);
    this.slots = new Int32Array(size).fill(-1);
    this.boxes = new Float32Array(size * BOX.floats);
    this.held = new Float32Array(hold ? size * SLOT_FLOATS : 0);
  }

  /** Takes a member's latest pose. */
  take(member: number, parcel: Parcel, slot: number): void {
    if (parcel === this.parcels[member] && slot === this.slots[member]) return;
    this.parcels[member] = parcel;
    this.slots[member] = slot;
    if (slot < 0) return;
    const { poses } = parcel, { hold, held } = this;
    writeBox(this.boxes, member, poses, slot);
    if (!hold) return;
    const { offset } = hold;
    for (let row = 0; row < SLOT_FLOATS; row += 4) {
      const from = (slot + hold.slot) * SLOT_FLOATS + row, to = member * SLOT_FLOATS + row;
      const x = poses[from], y = poses[from + 1], z = poses[from + 2];
      for (let column = 0; column < 4; column++) {
        held[to + column] = x * offset[column] + y * offset[column + 4] + z * offset[column + 8];
      }
      held[to + 3] += poses[from + 3];
    }
  }
}
