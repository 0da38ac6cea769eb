// Blend weights in polar form: between the two nearest directions, and along each by distance from the centre.
// Speeds therefore hold on a diagonal, and a one-dimensional space is one or two spokes.
import { clamp, fraction, lesser } from "../scalars";

/** This and the classes below are written by animation/blend_space.ts. */
@unmanaged
export class Stop {
  radius: f32;
  /** Which weight it adds to. Several may share one. */
  source: usize;
}

@unmanaged
export class Spoke {
  /** Turns from forward toward the right, from 0 up to 1; and the same as a unit vector. */
  direction: f32;
  right: f32;
  forward: f32;
  /** Nearest first. */
  private stops: usize;
  private count: i32;

  /** Shares `total` between the stops to either side of `radius`. Beyond the outermost, that one holds. */
  weigh(weights: usize, radius: f32, total: f32): void {
    let outer = 0;
    while (outer < this.count - 1 && this.stop(outer).radius <= radius) outer++;
    const far = this.stop(outer), near = this.stop(max(outer - 1, 0)), span = far.radius - near.radius;
    const share: f32 = span > 0 ? clamp((radius - near.radius) / span, 0, 1) : 1;
    addTo(weights + 4 * near.source, total * (1 - share));
    addTo(weights + 4 * far.source, total * share);
  }

  private stop(index: i32): Stop {
    return changetype<Stop>(load<usize>(this.stops + 4 * index));
  }
}

@unmanaged
export class BlendSpace {
  /** In order of direction. */
  private spokes: usize;
  private count: i32;

  /** Adds to a list of `weights`, by source, those of a point. They sum to 1. */
  weigh(weights: usize, right: f32, forward: f32): void {
    const first = this.spoke(0), count = this.count;
    if (count === 1) return first.weigh(weights, right * first.right + forward * first.forward, 1);
    const direction = <f32> fraction(Mathf.atan2(right, forward) / (Mathf.PI * 2));
    let next = 0;
    while (next < count && this.spoke(next).direction <= direction) next++;
    const after = this.spoke(next % count), before = this.spoke((next + count - 1) % count);
    const turned =
      <f32> (fraction(direction - before.direction) / fraction(after.direction - before.direction));
    const radius = sqrt(right * right + forward * forward), share = lesser(turned, 1);
    before.weigh(weights, radius, 1 - share);
    after.weigh(weights, radius, share);
  }

  private spoke(index: i32): Spoke {
    return changetype<Spoke>(load<usize>(this.spokes + 4 * index));
  }
}

function addTo(weight: usize, share: f32): void {
  store<f32>(weight, load<f32>(weight) + share);
}
