// The spring of math/spring.ts, as a value that can lie in a body's memory. This one can also swing.

/** Its value, and its velocity a second. */
export type Spring = v128;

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
  if (abs(offset) < 1e-4 && abs(velocity) < 1e-2) return f32x4(target, 0, 0, 0);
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
