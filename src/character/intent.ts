import type { Numbers } from "../math/vector.ts";
import { requireFinites } from "../math/finite.ts";

/** What a character is asked to do for one step. Devices, replays and AI all give one. */
export interface Intent {
  /** Right and forward as the camera sees them. The length, up to 1, scales the speed. */
  move: [number, number];
  /** Degrees to turn the view in this step, to the right and up. */
  look: [number, number];
  sprint: boolean;
  /** Buttons are true while held; the rules find the presses. */
  jump: boolean;
  draw: boolean;
  attack: boolean;
  dodge: boolean;
  /** Held, it guards. Raised just before a blow, it parries. */
  guard?: boolean;
  heavy?: boolean;
  /** Locks on to an opponent, or lets go. */
  lock?: boolean;
}

/** The rules run at this fixed step, in seconds, whatever the frame rate. */
export const STEP_SECONDS: number = 1 / 120;

export interface IntentSource {
  /** The intent for the next fixed step. The result may be reused by the following call. */
  next(): Intent;
  /** `Character.update` calls it once a frame, before any step. */
  poll?(seconds: number): void;
}

/** Any part of an Intent. What is left out is at rest. */
export interface PartialIntent extends Partial<Omit<Intent, "move" | "look">> {
  move?: Numbers;
  look?: Numbers;
}

/** The buttons whose presses count, as opposed to `sprint`, which is only held. */
export const PRESSES = ["jump", "draw", "attack", "dodge", "guard", "heavy", "lock"] as const;

/** It throws if `move` or `look` is not two finite numbers. */
export function checkIntent({ move, look }: PartialIntent): void {
  if (move) requireFinites("move", move, 2);
  if (look) requireFinites("look", look, 2);
}

/** A new Intent that asks for nothing. */
export function idleIntent(): Intent {
  return {
    move: [0, 0],
    look: [0, 0],
    sprint: false,
    jump: false,
    draw: false,
    attack: false,
    dodge: false,
    guard: false,
    heavy: false,
    lock: false,
  };
}
