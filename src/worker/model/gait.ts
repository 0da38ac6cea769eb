// A locomotion clip as a function of gait phase. Phase counts cycles of two steps, is whole when the left foot is
// in the middle of its contact, and grows in step with the distance covered.
import { fraction, mix } from "../../math/scalars.ts";

export interface Gait {
  /** Cycles in the whole clip. */
  cycles: number;
  /** Seconds and metres in one cycle. */
  period: number;
  length: number;
  /** The way that it travels, in radians to the left of forward. */
  heading: number;
  /** Metres that count as covered for each radian turned. 0 unless the clip itself turns. */
  turnRadius: number;
  /** The distance curve, inverted: fractions of the clip at evenly spaced phases. It rises by 1 from end to end. */
  curve: Float32Array;
  /** At evenly spaced fractions of the clip: bit 0 if the left foot is on the ground, bit 1 for the right. */
  contacts: Uint8Array;
}

export const BOTH_FEET = 0b11;

/** For a clip whose feet are unknown: phase is just the fraction played. */
export function evenGait(duration: number): Gait {
  const [curve, contacts] = [Float32Array.of(0, 1), Uint8Array.of(BOTH_FEET)];
  return { cycles: 1, period: duration, length: 0, heading: 0, turnRadius: 0, curve, contacts };
}

/** A place in a gait. It is a record because a fraction that is passed or returned cost 27 bytes a crowd member. */
export interface Cursor {
  phase: number;
  /** How far through the clip that is, from 0 up to 1. */
  progress: number;
  /** Which feet are down there, as in `Gait.contacts`. */
  contacts: number;
}

/** Works out the rest of a cursor from its phase. */
export function seekGait(cursor: Cursor, { curve, cycles, contacts }: Gait): void {
  const place = fraction(cursor.phase / cycles) * (curve.length - 1);
  const index = Math.min(Math.floor(place), curve.length - 2);
  cursor.progress = fraction(mix(curve[index], curve[index + 1], place - index));
  cursor.contacts = contacts[Math.floor(cursor.progress * contacts.length) % contacts.length];
}
