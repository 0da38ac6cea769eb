import { fraction, lerp } from "../scalars";

/** As model/gait.ts describes it. Each list is of floats, but for the contacts, which are words. */
@unmanaged
export class Gait {
  cycles: f32;
  period: f32;
  length: f32;
  heading: f32;
  turnRadius: f32;
  stance: f32;
  private curve: usize;
  private curveCount: i32;
  private contacts: usize;
  private leftSwing: usize;
  private rightSwing: usize;
  /** Of each of those three. */
  private count: i32;

  /** How far through the clip a phase is, from 0 up to 1. */
  progressAt(phase: f64): f64 {
    const place = fraction(phase / this.cycles) * (this.curveCount - 1);
    const index = min(<i32> place, this.curveCount - 2), from: f64 = load<f32>(this.curve + 4 * index);
    return fraction(from + (load<f32>(this.curve + 4 * index + 4) - from) * (place - index));
  }

  /** The feet of a `Footing`, so far through the clip. */
  feetAt(progress: f64): v128 {
    const place = progress * this.count, index = min(<i32> place, this.count - 1);
    const next = index + 1 < this.count ? index + 1 : 0, share = <f32> (place - index);
    const contacts = load<u32>(this.contacts + 4 * index), left = this.leftSwing, right = this.rightSwing;
    return f32x4(
      <f32> (contacts & 1),
      <f32> (contacts >> 1),
      lerp(load<f32>(left + 4 * index), load<f32>(left + 4 * next), share),
      lerp(load<f32>(right + 4 * index), load<f32>(right + 4 * next), share),
    );
  }
}
