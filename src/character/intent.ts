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
}

/** The rules run at this fixed step, in seconds, whatever the frame rate. */
export const STEP_SECONDS = 1 / 120;

export interface IntentSource {
  /** The intent for the next fixed step. The result may be reused by the following call. */
  next(): Intent;
}

export function idleIntent(): Intent {
  return { move: [0, 0], look: [0, 0], sprint: false, jump: false, draw: false, attack: false, dodge: false };
}
