import type { Vec3 } from "../math/vector.ts";

/** What a character tells `onEvent`. */
export type CharacterEvent =
  /** A foot has been planted. `position` is its ankle's, in world space. */
  | { type: "footfall"; foot: "left" | "right"; position: Vec3 }
  /** `speed` is how fast he came down, in m/s. */
  | { type: "land"; speed: number }
  | { type: "jump" | "dodge" }
  /** The sword has passed to his hand, or to his back. */
  | { type: "draw" | "sheathe" }
  /** The two ends of a slash's active window. A slash that is cut short ends too. */
  | { type: "bladeStart" | "bladeEnd" }
  /** One of an action's `events`. */
  | { type: "cue"; name: string }
  /** An action has run out, or has been stopped or replaced. */
  | { type: "actionEnd"; clip: string };
