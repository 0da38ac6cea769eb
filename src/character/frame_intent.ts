import {
  checkIntent,
  idleIntent,
  type Intent,
  type IntentSource,
  type PartialIntent,
  PRESSES,
} from "./intent.ts";

/** Spreads each frame's intent over its steps. A frame may have none, and then its turn and presses wait. */
export class FrameIntent implements IntentSource {
  #given: PartialIntent = {};
  readonly #waiting = idleIntent();
  readonly #step = idleIntent();

  /** `look` is the degrees for the whole frame. */
  give(intent: PartialIntent): IntentSource {
    checkIntent(intent);
    this.#given = intent;
    for (let axis = 0; axis < 2; axis++) this.#waiting.look[axis] += intent.look?.[axis] ?? 0;
    for (const button of PRESSES) this.#waiting[button] ||= intent[button] ?? false;
    return this;
  }

  next(): Intent {
    const given = this.#given, waiting = this.#waiting, step = this.#step;
    for (let axis = 0; axis < 2; axis++) {
      step.move[axis] = given.move?.[axis] ?? 0;
      step.look[axis] = waiting.look[axis];
      waiting.look[axis] = 0;
    }
    step.sprint = given.sprint ?? false;
    for (const button of PRESSES) {
      step[button] = waiting[button] || (given[button] ?? false);
      waiting[button] = false;
    }
    return step;
  }
}
