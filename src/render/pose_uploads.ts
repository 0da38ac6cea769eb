// Which parcels a bone texture still lacks, and how high it must be.
import { type Parcel, rowsOf, SLOT_FLOATS, SLOTS_PER_ROW } from "../protocol/pose_layout.ts";

export const TEXEL_FLOATS = 4;
export const TEXTURE_WIDTH = SLOTS_PER_ROW * SLOT_FLOATS / TEXEL_FLOATS;

/** A texture that must grow is made this much too high, since the rows in use waver. */
const HEADROOM = 1.25;

/** One texture's. */
export interface Uploading {
  /** The most rows that the GPU allows. */
  readonly mostRows: number;
  /** What the texture held is lost. */
  resize(rows: number): void;
  upload(poses: Float32Array, firstRow: number, width: number, rows: number): void;
  warn(message: string): void;
}

export class PoseUploads {
  #height = 0;
  #uploaded: readonly Parcel[] = [];
  #hasWarned = false;

  constructor(readonly texture: Uploading) {}

  /** Sends those of the parcels that are not there yet, each as one rectangle. */
  send(parcels: readonly Parcel[]): void {
    if (parcels === this.#uploaded) return;
    const { texture } = this;
    let needed = 1;
    for (const { firstSlot, poses } of parcels) {
      needed = Math.max(needed, firstSlot / SLOTS_PER_ROW + rowsOf(poses));
    }
    if (needed > texture.mostRows && !this.#hasWarned) {
      this.#hasWarned = true;
      texture.warn(
        `Poses need a texture of ${needed} rows, and this GPU allows ${texture.mostRows}, ` +
          "so some characters are not drawn. Use a smaller crowd, or a model with fewer joints.",
      );
    }
    if (Math.min(needed, texture.mostRows) > this.#height) {
      texture.resize(this.#height = Math.min(Math.floor(needed * HEADROOM), texture.mostRows));
      this.#uploaded = [];
    }
    for (const parcel of parcels) {
      const { poses } = parcel, firstRow = parcel.firstSlot / SLOTS_PER_ROW;
      const rows = Math.min(rowsOf(poses), this.#height - firstRow);
      if (rows <= 0 || this.#uploaded.includes(parcel)) continue;
      texture.upload(poses, firstRow, Math.min(poses.length / TEXEL_FLOATS, TEXTURE_WIDTH), rows);
    }
    this.#uploaded = parcels;
  }
}
