// The spring of math/spring.ts, as a value that can lie in a playback's memory. This one can also swing.
import { add, all, mul, sub } from "./lanes";

/** Nearer than this to its target, and slower than this, it arrives. So a weight that has faded out costs nothing. */
const NEAR: f32 = 1e-4, SLOW: f32 = 1e-2;
/** With a quicker response than this, in seconds, it arrives at once. */
const INSTANT: f32 = 1e-6;

/** Its value, and its velocity a second. */
export type Spring = v128;

export function restingAt(value: f32): Spring {
  return f32x4(value, 0, 0, 0);
}

export function valueOf(spring: Spring): f32 {
  return f32x4.extract_lane(spring, 0);
}

export function withValue(spring: Spring, value: f32): Spring {
  return f32x4.replace_lane(spring, 0, value);
}

export function kicked(spring: Spring, velocity: f32): Spring {
  return f32x4.add(spring, f32x4(0, velocity, 0, 0));
}

/** It covers nine tenths of a step in about `response` seconds, and swings about its target `hertz` times a second. */
export function follow(spring: Spring, target: f32, response: f32, seconds: f32, hertz: f32 = 0): Spring {
  const offset = valueOf(spring) - target, velocity = f32x4.extract_lane(spring, 1);
  if (response < INSTANT || (abs(offset) < NEAR && abs(velocity) < SLOW)) return restingAt(target);
  const rate: f32 = 4 / response, decay = Mathf.exp(-rate * seconds), swing = Mathf.PI * 2 * hertz;
  const cosine: f32 = swing > 0 ? Mathf.cos(swing * seconds) : 1;
  const span = swing > 0 ? Mathf.sin(swing * seconds) / swing : seconds;
  const drift = velocity + rate * offset;
  return f32x4(
    target + (offset * cosine + drift * span) * decay,
    (velocity * cosine - (rate * drift + swing * swing * offset) * span) * decay,
    0,
    0,
  );
}

/** Four springs that do not swing, one in each lane. */
@unmanaged
export class Springs {
  values: v128;
  private velocities: v128;

  follow(targets: v128, response: f32, seconds: f32): void {
    const offset = sub(this.values, targets), velocity = this.velocities;
    const isMoving = v128.or(
      f32x4.ge(f32x4.abs(offset), all(NEAR)),
      f32x4.ge(f32x4.abs(velocity), all(SLOW)),
    );
    this.values = targets;
    this.velocities = all(0);
    if (response < INSTANT || !v128.any_true(isMoving)) return;
    const rate: f32 = 4 / response, decay = v128.and(all(Mathf.exp(-rate * seconds)), isMoving);
    const drift = mul(add(velocity, mul(all(rate), offset)), all(seconds));
    this.values = add(targets, mul(add(offset, drift), decay));
    this.velocities = mul(sub(velocity, mul(all(rate), drift)), decay);
  }
}
