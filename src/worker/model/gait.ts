// A locomotion clip as a function of gait phase. Phase counts cycles of two steps, is whole when the left foot is
// in the middle of its contact, and grows in step with the distance covered.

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
  /** At the same fractions, for the left foot and the right: an arc from 0 on the ground to 1 in the middle of a swing. */
  swings: [Float32Array, Float32Array];
  /** The share of a cycle for which a foot is on the ground. Under a half, there is flight between the steps. */
  stance: number;
}

const BOTH_FEET = 0b11;

/** For a clip whose feet are unknown: phase is just the fraction played. */
export function evenGait(duration: number): Gait {
  const [curve, contacts] = [Float32Array.of(0, 1), Uint8Array.of(BOTH_FEET)];
  const swings: Gait["swings"] = [Float32Array.of(0), Float32Array.of(0)];
  return {
    cycles: 1,
    period: duration,
    length: 0,
    heading: 0,
    turnRadius: 0,
    curve,
    contacts,
    swings,
    stance: 1,
  };
}
