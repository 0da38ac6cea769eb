// The buffers that go to the worker and back, and where each lies in the bone texture.
//
// An instance with the period `p` is posed again within `p` requests. So its block goes in a parcel with those of the
// same period, which is kept for `p` replies and then used again. Nothing is copied, and each is uploaded once.
import { type Parcel, poseFloats, type Poses, rowsOf, SLOTS_PER_ROW } from "../protocol/pose_layout.ts";
import { createPoses, FRAME, LONGEST_PERIOD, parcelBytes } from "../protocol/request_layout.ts";

export interface SentParcel extends Parcel {
  /** Detached until the reply. */
  poses: Float32Array;
  /** Of the reply that brings it. */
  readonly serial: number;
  readonly period: number;
  readonly rows: number;
}

/** The worker's replies so far. */
export interface Shown extends Poses {
  /** Of the instances that are posed in every frame, from the latest reply. */
  readonly poses: Float32Array;
  /** Counts replies. */
  readonly serial: number;
  /** The latest reply's. */
  readonly frame: number;
}

/** Stands for the parcel of an instance that has had none. */
export const NO_PARCEL: SentParcel = {
  poses: createPoses(FRAME.length, 0),
  firstSlot: 0,
  frame: 0,
  serial: 0,
  period: 1,
  rows: 0,
};

/** A parcel's size wavers from frame to frame, so a new buffer is made this much too large. */
const HEADROOM = 1.125;
/** A spare buffer is used for a parcel that fills at least this share of it. */
const LEAST_FILL = 0.4;

const isKeptAt = ({ serial, period }: SentParcel, reply: number): boolean => serial + period > reply;

export class Parcels implements Shown {
  poses: Float32Array = NO_PARCEL.poses;
  serial = 0;
  frame = 0;
  parcels: SentParcel[] = [];
  readonly rows: SentParcel[] = [];
  /** Those of the request that is being made or is out. */
  asked: SentParcel[] = [];
  /** Those of the latest reply. */
  latest: SentParcel[] = [];
  #spares: SentParcel[] = [];
  /** Those that will be in the texture once that request is answered, from the top. */
  #placed: SentParcel[] = [];
  #askedFrame = 0;

  /** Begins a request, in place of any that has been lost. */
  begin(hasTimePassed: boolean): void {
    this.asked = [];
    this.#askedFrame = this.frame + (hasTimePassed ? 1 : 0);
    this.#placed = this.#placed.filter((each) =>
      each.serial <= this.serial && isKeptAt(each, this.serial + 1)
    );
  }

  /** Adds a parcel to the request. The first has the period 1. */
  add(period: number, packetLength: number, slots: number): SentParcel {
    const poses = this.#posesFor(packetLength, poseFloats(slots)),
      rows = rowsOf(poses),
      placed = this.#placed;
    let firstSlot = 0, index = 0;
    for (; index < placed.length && placed[index].firstSlot < firstSlot + rows * SLOTS_PER_ROW; index++) {
      firstSlot = placed[index].firstSlot + placed[index].rows * SLOTS_PER_ROW;
    }
    const parcel = { poses, firstSlot, frame: this.#askedFrame, serial: this.serial + 1, period, rows };
    placed.splice(index, 0, parcel);
    this.asked.push(parcel);
    return parcel;
  }

  /** `reply` has the poses of each parcel that was asked for. */
  receive(reply: readonly Float32Array[]): void {
    const serial = ++this.serial;
    this.frame = this.#askedFrame;
    this.poses = reply[0];
    this.latest = this.asked;
    this.latest.forEach((parcel, index) => {
      parcel.poses = reply[index];
      const first = parcel.firstSlot / SLOTS_PER_ROW;
      for (let row = Math.min(first, this.rows.length); row < first + parcel.rows; row++) {
        this.rows[row] = parcel;
      }
    });
    this.#spares = this.#spares.filter((spare) => isKeptAt(spare, serial - LONGEST_PERIOD));
    for (const parcel of this.parcels) if (!isKeptAt(parcel, serial)) this.#spares.push(parcel);
    this.parcels = this.#placed;
    const last = this.parcels.at(-1)!;
    this.rows.length = last.firstSlot / SLOTS_PER_ROW + last.rows;
  }

  #posesFor(packetLength: number, floats: number): Float32Array {
    const bytes = parcelBytes(packetLength, floats);
    const index = this.#spares.findIndex(({ poses: { buffer: { byteLength } } }) =>
      bytes <= byteLength && bytes >= LEAST_FILL * byteLength
    );
    if (index < 0) return createPoses(packetLength, floats, new ArrayBuffer(Math.ceil(bytes * HEADROOM)));
    const [{ poses }] = this.#spares.splice(index, 1);
    const isSame = poses.length === floats && poses.byteOffset === parcelBytes(packetLength, 0);
    return isSame ? poses : createPoses(packetLength, floats, poses.buffer);
  }
}
