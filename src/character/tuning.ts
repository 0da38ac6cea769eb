// How a character handles, as data. Lengths are in metres, times in seconds and angles in degrees.
import type { Transitions } from "./rules/machine.ts";
import type { Pair } from "./view.ts";

export type LocomotionState = "idle" | "run" | "jump" | "fall" | "land" | "dodge" | "hit" | "dead";

export interface CameraRig {
  /** The arm turns about a point this far above the feet. */
  readonly mountHeight: number;
  /** The arm's length, and the range of the zoom. */
  readonly distance: number;
  readonly zoomRange: Pair;
  /** The view's pitch at the start, and its range. A camera above the hero looks down, which is negative. */
  readonly pitch: number;
  readonly pitchRange: Pair;
  /** The most time by which its height trails the hero's, which smooths stairs. 0 holds it rigidly. */
  readonly heightLag: number;
  /** While his sword is out the arm swings to his right and up, so that he does not hide his enemy. */
  readonly shoulder: { readonly aside: number; readonly above: number };
  /** Vertical. */
  readonly fieldOfView: number;
  /** Horizontal. On a narrow screen the vertical field widens to keep this much. */
  readonly leastFieldAcross: number;
  readonly near: number;
  readonly far: number;
}

export interface Tuning {
  readonly runSpeed: number;
  readonly sprintSpeed: number;
  /** From rest to `runSpeed`, and back. 0 is at once. */
  readonly startSeconds: number;
  readonly stopSeconds: number;
  /** He stays in `run` through a gap in input this long. */
  readonly idleDelay: number;
  /** What he faces while the sword is sheathed. With it out he always faces the view. */
  readonly faces: "travel" | "view";
  /** Limits a second and a second squared, and the time constant with which a turn ends. */
  readonly turn: { readonly speed: number; readonly acceleration: number; readonly seconds: number };
  readonly gravity: number;
  readonly jump: {
    readonly speed: number;
    /** Multiplies gravity while he rises with the button released. */
    readonly releasedGravity: number;
    /** The acceleration with which the stick steers him in the air. */
    readonly steering: number;
    /** A jump still works this long after he walks off an edge. */
    readonly coyoteSeconds: number;
  };
  /** A press of jump or dodge waits this long for a state that allows it. */
  readonly bufferSeconds: number;
  readonly landing: {
    /** `land` begins once he is falling and lower than this, or when the clip's touchdown is due, up to `lead` ahead. */
    readonly height: number;
    readonly lead: number;
    /** The most time that it lasts on the ground, standing and on the move. */
    readonly standingSeconds: number;
    readonly movingSeconds: number;
  };
  readonly dodge: {
    readonly distance: number; /** Fractions of its duration. */
    readonly invulnerable: Pair;
  };
  /** How far a slash from a standstill carries him. */
  readonly lungeDistance: number;
  /** Whether he can guard, lock on, and strike the heavy blow and the finisher. True if it is left out. */
  readonly duels?: boolean;
  readonly transitions: Transitions<LocomotionState>;
  /** How the animation passes from one state to the next. */
  readonly blend: { readonly kind: "crossfade" | "inertial"; readonly seconds: number };
  readonly mouseDegreesPerPixel: number;
  readonly camera: CameraRig;
}

const DEFAULT: Tuning = {
  runSpeed: 4.5,
  sprintSpeed: 6.5,
  startSeconds: 0.18,
  stopSeconds: 0.15,
  idleDelay: 0.15,
  faces: "travel",
  turn: { speed: 720, acceleration: 6000, seconds: 0.05 },
  gravity: 22,
  jump: { speed: 7.56, releasedGravity: 2.5, steering: 12, coyoteSeconds: 0.12 },
  bufferSeconds: 0.15,
  landing: { height: 0, lead: 0.25, standingSeconds: 0.35, movingSeconds: 0.08 },
  dodge: { distance: 3, invulnerable: [0, 0.8] },
  lungeDistance: 0.7,
  duels: true,
  transitions: {
    idle: ["run", "jump", "fall", "dodge", "hit", "dead"],
    run: ["idle", "jump", "fall", "dodge", "hit", "dead"],
    jump: ["fall", "land", "hit", "dead"],
    fall: ["jump", "land", "hit", "dead"],
    land: ["idle", "run", "jump", "fall", "dodge", "hit", "dead"],
    dodge: ["idle", "run", "fall", "hit", "dead"],
    hit: ["idle", "run", "fall", "hit", "dead"],
    dead: [],
  },
  blend: { kind: "inertial", seconds: 0.2 },
  mouseDegreesPerPixel: 0.2,
  camera: {
    mountHeight: 1.45,
    distance: 4.2,
    zoomRange: [1.5, 10],
    pitch: -14,
    pitchRange: [-80, 45],
    heightLag: 0.4,
    shoulder: { aside: 23, above: 2 },
    fieldOfView: 55,
    leastFieldAcross: 42,
    near: 0.1,
    far: 1000,
  },
};

const CLASSIC: Tuning = {
  runSpeed: 6,
  sprintSpeed: 6,
  startSeconds: 0,
  stopSeconds: 0,
  idleDelay: 0.1,
  faces: "view",
  turn: { speed: Infinity, acceleration: Infinity, seconds: 0 },
  gravity: 12,
  jump: { speed: 10, releasedGravity: 1, steering: 0, coyoteSeconds: 0 },
  bufferSeconds: 0,
  landing: { height: 2, lead: 0, standingSeconds: 0, movingSeconds: 0 },
  dodge: { distance: 0, invulnerable: [0, 0] },
  lungeDistance: 0,
  duels: false,
  transitions: {
    idle: ["run", "jump", "fall", "hit", "dead"],
    run: ["idle", "jump", "fall", "hit", "dead"],
    jump: ["land", "hit", "dead"],
    fall: ["land", "hit", "dead"],
    land: ["idle", "run", "fall", "hit", "dead"],
    dodge: [],
    hit: ["idle", "run", "fall", "hit", "dead"],
    dead: [],
  },
  blend: { kind: "crossfade", seconds: 0.2 },
  mouseDegreesPerPixel: 0.2,
  camera: {
    mountHeight: 1,
    distance: 5,
    zoomRange: [1.5, 10],
    pitch: -20,
    pitchRange: [-90, -5],
    heightLag: 0,
    shoulder: { aside: 0, above: 0 },
    fieldOfView: 60,
    leastFieldAcross: 0,
    near: 0.1,
    far: 1000,
  },
};

/** The game's two tunings. */
export const TUNINGS: { readonly default: Tuning; readonly classic: Tuning } = {
  default: DEFAULT,
  classic: CLASSIC,
};

export type TuningName = keyof typeof TUNINGS;
