import { idleIntent, type Intent, type IntentSource, STEP_SECONDS } from "../character/intent.ts";
import { BUTTONS, createLatches } from "./buttons.ts";
import type { Replay, ReplayStep } from "./replay.ts";

export interface ReplaySource extends IntentSource {
  /** The replay's length in fixed steps. */
  readonly steps: number;
  /** True once everything in the replay has been given. After that the intent is idle. */
  readonly finished: boolean;
}

const AT_REST: ReplayStep = { seconds: 0 };
const ZERO = [0, 0];
/** A diagonal that is already of unit length may measure a hair over, and must not be rescaled. */
const UNIT_LENGTH = 1 + 1e-9;

/**
 * Plays a replay at the fixed step. Each of its steps ends on the fixed step nearest to its true end, so
 * rounding never adds up. One that falls between two fixed steps gives its presses and its turn to the next.
 */
export function replaySource({ steps }: Replay): ReplaySource {
  let seconds = 0;
  const ends = steps.map((step) => Math.round((seconds += step.seconds) / STEP_SECONDS));
  const latches = createLatches(BUTTONS);
  const intent = idleIntent();
  let index = 0;
  let tick = 0;

  function apply(step: ReplayStep, ticks: number): void {
    const [right, up] = step.look ?? ZERO;
    intent.look[0] += right / ticks;
    intent.look[1] += up / ticks;
    for (const button of BUTTONS) latches[button].set(step[button] ?? false);
  }

  function next(): Intent {
    intent.look.fill(0);
    while (ends[index] === tick) apply(steps[index++], 1);
    const step = steps[index] ?? AT_REST;
    apply(step, step === AT_REST ? 1 : ends[index] - (ends[index - 1] ?? 0));
    if (ends[index] === ++tick) index++;

    const [right, forward] = step.move ?? ZERO;
    const length = Math.hypot(right, forward);
    const divisor = length > UNIT_LENGTH ? length : 1;
    intent.move[0] = right / divisor;
    intent.move[1] = forward / divisor;
    for (const button of BUTTONS) intent[button] = latches[button].next();
    return intent;
  }

  const length = ends.at(-1) ?? 0;
  const endsBetweenTicks = steps.length > 0 && length === (ends.at(-2) ?? 0);
  return {
    next,
    steps: endsBetweenTicks ? length + 1 : length,
    get finished(): boolean {
      return index === steps.length && !BUTTONS.some((button) => latches[button].hasUnseenPress);
    },
  };
}
