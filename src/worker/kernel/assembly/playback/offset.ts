// Inertialized transitions: cut to the new state, add back how far and how fast the old one differed from it,
// and let that difference die away.
import { addPose, copyPose, dropTurns, Layout, subtractPose } from "../blend";
import { ease, lesser } from "../scalars";

/** Radians a second: more than two poses differ by, even where one has a knee whipping through at a sprint. */
const FASTEST_TURN: f32 = 90;
/** Seconds in which the velocity is spent. Kept for longer, a sprinting knee's would fold the leg through the hip. */
const COAST_SECONDS: f32 = 0.12;

/** The difference between an old state and a new one. It is wanted only during a transition, so instances share a few. */
@unmanaged
export class Offset {
  /** For its pool. */
  private next: usize;
  /** At the last frame before the cut, and how that changed over the first frame after. */
  private position: usize;
  private change: usize;
  private frameSeconds: f32;
  private elapsed: f32;
  private duration: f32;

  /** `before` and `after` are the differences at the two ends of a frame of `seconds`. */
  begin(before: usize, after: usize, layout: Layout, seconds: f32, duration: f32): void {
    copyPose(this.position, before, layout);
    copyPose(this.change, after, layout);
    subtractPose(this.change, before, layout);
    // A joint that changed faster than any limb can has jumped, as one does between poses half a turn apart. Carried
    // on as a velocity, that would spin it round several times.
    dropTurns(this.change, layout, Mathf.cos(lesser(FASTEST_TURN * seconds, Mathf.PI) / 2));
    this.elapsed = this.frameSeconds = seconds;
    this.duration = duration;
  }

  /** Whether any of it is left. */
  advance(seconds: f32): bool {
    this.elapsed += seconds;
    return this.elapsed < this.duration;
  }

  /** Adds what is left, along cubics that start with its velocity and end at rest. */
  addTo(pose: usize, layout: Layout): void {
    const elapsed = this.elapsed, t = elapsed / this.duration;
    if (t >= 1) return;
    const left: f32 = (1 - t) * (1 - t), coast: f32 = 1 - ease(elapsed / COAST_SECONDS);
    addPose(pose, this.position, layout, left * (1 + 2 * t), 0);
    if (this.frameSeconds > 0 && coast > 0) {
      addPose(pose, this.change, layout, coast * left * elapsed / this.frameSeconds, 0);
    }
  }
}
