import { type Intent, STEP_SECONDS } from "../intent.ts";

export interface Button {
  held: boolean;
  /** Seconds since a press that nothing has acted on yet, or Infinity. */
  waited: number;
}

/** An Intent as the rules read it: the stick in world space, and presses as well as holds. */
export interface Controls {
  /** How far the stick is pushed, from 0 to 1, and the yaw that it points to. */
  push: number;
  direction: number;
  /** Seconds since it was last pushed. */
  releasedSeconds: number;
  sprint: boolean;
  readonly jump: Button;
  readonly dodge: Button;
  readonly draw: Button;
  readonly attack: Button;
  readonly guard: Button;
  readonly heavy: Button;
  readonly lock: Button;
}

/** A push shorter than this is rounding, and has no direction. */
const MIN_PUSH = 1e-3;

export function createControls(): Controls {
  const button = (): Button => ({ held: false, waited: Infinity });
  return {
    push: 0,
    direction: 0,
    releasedSeconds: Infinity,
    sprint: false,
    jump: button(),
    dodge: button(),
    draw: button(),
    attack: button(),
    guard: button(),
    heavy: button(),
    lock: button(),
  };
}

export function readIntent(controls: Controls, intent: Intent, viewYaw: number): void {
  const right = intent.move[0], forward = intent.move[1];
  const length = Math.sqrt(right * right + forward * forward);
  const pushed = length >= MIN_PUSH;
  controls.push = pushed ? Math.min(length, 1) : 0;
  if (pushed) controls.direction = viewYaw - Math.atan2(right, forward);
  controls.releasedSeconds = pushed ? 0 : controls.releasedSeconds + STEP_SECONDS;
  controls.sprint = intent.sprint;
  readButton(controls.jump, intent.jump);
  readButton(controls.dodge, intent.dodge);
  readButton(controls.draw, intent.draw);
  readButton(controls.attack, intent.attack);
  readButton(controls.guard, intent.guard ?? false);
  readButton(controls.heavy, intent.heavy ?? false);
  readButton(controls.lock, intent.lock ?? false);
}

function readButton(button: Button, held: boolean): void {
  button.waited = held && !button.held ? 0 : button.waited + STEP_SECONDS;
  button.held = held;
}

/** Whether the button went down in this step, or in the `seconds` before it and was not used. */
export function wasPressed(button: Button, seconds = 0): boolean {
  return button.waited <= seconds;
}

export function usePress(button: Button): void {
  button.waited = Infinity;
}
