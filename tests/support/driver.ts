// Drives a character through the rules, and keeps what happened.
import type { Vec3 } from "../../src/math/vector.ts";
import type { CollisionWorld } from "../../src/collision/world.ts";
import { createPlacement } from "../../src/math/placement.ts";
import { RADIANS } from "../../src/math/angles.ts";
import { type CharacterRecord, createRecord } from "../../src/character/rules/record.ts";
import { stepCharacter } from "../../src/character/rules/step.ts";
import type { WeaponState } from "../../src/character/rules/weapon.ts";
import { idleIntent, type Intent, STEP_SECONDS } from "../../src/character/intent.ts";
import { type LocomotionState, type Tuning, TUNINGS } from "../../src/character/tuning.ts";
import type { Moveset, RootMotion } from "../../src/protocol/hero.ts";
import { solidSurroundings } from "../../src/character/motor/surroundings.ts";

/** Root motion through evenly spaced [x, z, yaw] samples. */
export function motion(duration: number, ...samples: Vec3[]): RootMotion {
  return { duration, samples: new Float32Array(samples.flat()) };
}

export const MOVESET: Moveset = {
  draw: { duration: 0.8, handover: 0.35 },
  slashes: [
    { duration: 0.7, active: [0.2, 0.35], motion: motion(0.7, [0, 0, 0], [0, 0.4, 0], [0, 0.5, 0]) },
    { duration: 0.6, active: [0.15, 0.3], motion: motion(0.6, [0, 0, 0], [0, 0, 0]) },
  ],
  finisher: { duration: 0.8, active: [0.3, 0.45], motion: motion(0.8, [0, 0, 0], [0, 0, 0]) },
  dodge: motion(0.655, [0, 0, 0], [0, 0.9, 0], [0, 1.7, 0], [0, 2, 0]),
  jumpStart: { duration: 0.4, takeOff: 0.1 },
  jumpEnd: { duration: 0.5, touchDown: 0.15 },
  hit: { duration: 0.4 },
};

export interface Sample {
  position: Vec3;
  yaw: number;
  grounded: boolean;
  state: LocomotionState;
  weapon: WeaponState;
}

export interface Driver {
  hero: CharacterRecord;
  /** Holds an intent, and returns a sample for each step. `beforeStep` may move platforms or look at the hero. */
  play(seconds: number, intent?: Partial<Intent>, beforeStep?: () => void): Sample[];
}

export interface Start {
  at?: Vec3;
  /** The way that he and the view face. */
  degrees?: number;
  tuning?: Tuning;
  moveset?: Moveset;
}

export function drive(world: CollisionWorld, start: Start = {}): Driver {
  const { at, degrees = 0, tuning = TUNINGS.default, moveset = MOVESET } = start;
  const hero = createRecord(solidSurroundings(world), {
    tuning,
    moveset,
    spawn: createPlacement(at, degrees * RADIANS),
  });
  return {
    hero,
    play: (seconds, intent, beforeStep) =>
      Array.from({ length: Math.round(seconds / STEP_SECONDS) }, () => {
        beforeStep?.();
        stepCharacter(hero, { ...idleIntent(), ...intent });
        const { position, yaw, motor: { grounded }, locomotion: { state }, weapon } = hero;
        return { position: [...position], yaw, grounded, state, weapon: weapon.state };
      }),
  };
}

export interface Approach {
  name: string;
  speed: number;
  degrees: number;
  intent: Partial<Intent>;
}

/** Walking and sprinting, each straight on and at an angle. */
export const APPROACHES: Approach[] = [0, 35].flatMap((degrees) => [
  { name: `walking at ${degrees}°`, speed: 1.5, degrees, intent: { move: [0, 1 / 3] } },
  { name: `sprinting at ${degrees}°`, speed: 6.5, degrees, intent: { move: [0, 1], sprint: true } },
]);

export const FORWARD: Partial<Intent> = { move: [0, 1] };

/** The level speed between each sample and the next. */
export function speeds(samples: Sample[]): number[] {
  return samples.slice(1).map(({ position: [x, , z] }, index) => {
    const [fromX, , fromZ] = samples[index].position;
    return Math.hypot(x - fromX, z - fromZ) / STEP_SECONDS;
  });
}

/** The values with each run of repeats cut to one. */
export function changes<T>(values: T[]): T[] {
  return values.filter((value, index) => index === 0 || value !== values[index - 1]);
}

export function statesOf(samples: Sample[]): LocomotionState[] {
  return changes(samples.map(({ state }) => state));
}

export function heightsOf(samples: Sample[]): number[] {
  return samples.map(({ position }) => position[1]);
}
