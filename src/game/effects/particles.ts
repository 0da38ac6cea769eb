// Sparks, dust and embers: short-lived sprites that only fly and fade.
import { type ReadonlyVec3, vec3 } from "gl-matrix";
import type { Vec3 } from "../../math/vector.ts";
import { addSprite, type Effects } from "../../render/effects.ts";
import { seededRandom } from "../../math/random.ts";

export interface Burst {
  count: number;
  /** Metres a second: the most in any direction, and added upward. */
  speed: number;
  rise: number;
  gravity: number;
  /** Per second. */
  drag: number;
  seconds: number;
  /** Metres, at its birth and its death. */
  radius: readonly [number, number];
  color: ReadonlyVec3;
  opacity: number;
  /** It adds light, and is drawn out along its flight. */
  glows: boolean;
}

const SPARKS: Burst = {
  count: 22,
  speed: 7,
  rise: 1.5,
  gravity: 12,
  drag: 2.5,
  seconds: 0.45,
  radius: [0.055, 0.018],
  color: [3, 1.05, 0.08],
  opacity: 1,
  glows: true,
};
const DUST: Burst = {
  count: 3,
  speed: 0.6,
  rise: 0.3,
  gravity: 0,
  drag: 3,
  seconds: 0.55,
  radius: [0.07, 0.24],
  color: [0.62, 0.52, 0.38],
  opacity: 0.3,
  glows: false,
};

const FLARE: Burst = { ...SPARKS, count: 1, speed: 0, rise: 0, gravity: 0 };

export const BURSTS = {
  sparks: SPARKS,
  glint: {
    ...FLARE,
    seconds: 0.14,
    radius: [0.2, 0.5],
    color: [3, 1.8, 0.5],
  },
  parry: { ...SPARKS, count: 48, speed: 9, seconds: 0.55, color: [3, 2.4, 1.1] },
  wound: { ...SPARKS, count: 14, speed: 4, color: [2.5, 0.12, 0.05] },
  wreck: { ...SPARKS, count: 60, speed: 9, rise: 3, seconds: 0.9 },
  alarm: { ...SPARKS, count: 8, speed: 1.2, rise: 2, gravity: 0, seconds: 0.5, color: [2.5, 0.08, 0.04] },
  embers: {
    ...SPARKS,
    count: 90,
    speed: 5,
    rise: 4.5,
    gravity: 1.5,
    drag: 1.5,
    seconds: 1.8,
    radius: [0.11, 0.035],
    color: [0.25, 0.9, 3],
  },
  tell: { ...FLARE, seconds: 0.35, radius: [0.2, 0.42], color: [5, 5, 6] },
  heavyTell: { ...FLARE, seconds: 0.8, radius: [0.25, 0.7], color: [3, 0.1, 0.04] },
  rage: { ...SPARKS, count: 90, speed: 6, rise: 3, gravity: 1.5, seconds: 1.3, color: [3, 0.4, 0.04] },
  step: DUST,
  thud: { ...DUST, count: 12, speed: 2.6, seconds: 0.7, radius: [0.12, 0.42], opacity: 0.36 },
  smoke: {
    ...DUST,
    count: 14,
    speed: 1.6,
    rise: 1.6,
    drag: 1.5,
    seconds: 1.4,
    radius: [0.25, 0.8],
    color: [0.1, 0.09, 0.09],
    opacity: 0.45,
  },
} satisfies Record<string, Burst>;

interface Particle {
  burst: Burst;
  position: Vec3;
  velocity: Vec3;
  /** From 0 to 1. */
  age: number;
  lifetime: number;
}

/** Seconds of flight that a spark's streak shows to each side of it. */
const STREAK_SECONDS = 0.022;

const stretch: Vec3 = [0, 0, 0];

export class Particles {
  #live: Particle[] = [];
  readonly #random = seededRandom(7);

  emit(burst: Burst, at: ReadonlyVec3): void {
    const random = this.#random;
    for (let index = 0; index < burst.count; index++) {
      const velocity: Vec3 = [random() - 0.5, random() - 0.5, random() - 0.5];
      if (!burst.glows) velocity[1] = 0;
      vec3.scale(velocity, vec3.normalize(velocity, velocity), burst.speed * (0.35 + 0.65 * random()));
      velocity[1] += burst.rise;
      const lifetime = burst.seconds * (0.6 + 0.4 * random());
      this.#live.push({ burst, position: [at[0], at[1], at[2]], velocity, age: 0, lifetime });
    }
  }

  /** Moves them on by `seconds`, and adds those that are left. */
  draw(effects: Effects, seconds: number): void {
    if (this.#live.length === 0) return;
    this.#live = this.#live.filter((particle) => (particle.age += seconds / particle.lifetime) < 1);
    for (const { burst, position, velocity, age } of this.#live) {
      velocity[1] -= burst.gravity * seconds;
      vec3.scale(velocity, velocity, Math.exp(-burst.drag * seconds));
      vec3.scaleAndAdd(position, position, velocity, seconds);
      addSprite(effects, {
        position,
        radius: burst.radius[0] + (burst.radius[1] - burst.radius[0]) * Math.sqrt(age),
        color: burst.color,
        opacity: burst.opacity * (1 - age * age),
        additive: burst.glows,
        stretch: vec3.scale(stretch, velocity, burst.glows ? STREAK_SECONDS : 0),
      });
    }
  }
}
