import { type Intent, type IntentSource, STEP_SECONDS } from "../character/intent.ts";
import { BUTTONS } from "./buttons.ts";
import { type Replay, REPLAY_VERSION, type ReplayStep } from "./replay.ts";

export interface Recorder extends IntentSource {
  /** Everything given so far, as a replay that plays back to the identical intents. */
  replay(): Replay;
}

/** One intent, given for `ticks` fixed steps in a row. */
interface Run {
  intent: Intent;
  ticks: number;
}

/** Times are written to a tenth of a millisecond, which is enough to name a fixed step. */
const TIME_UNITS = 10_000;

/** Passes on the intents of `source`, and remembers them. */
export function record(
  source: IntentSource,
  tuning: Replay["tuning"],
  difficulty?: Replay["difficulty"],
): Recorder {
  const runs: Run[] = [];
  return {
    next(): Intent {
      const intent = source.next();
      const last = runs.at(-1);
      if (last && continues(last, intent)) last.ticks++;
      else runs.push({ intent: copyOf(intent), ticks: 1 });
      return intent;
    },
    replay: () => ({
      version: REPLAY_VERSION,
      tuning,
      ...difficulty === "easy" && { difficulty },
      steps: toSteps(runs),
    }),
  };
}

function copyOf(intent: Intent): Intent {
  return { ...intent, move: [...intent.move], look: [...intent.look] };
}

function continues({ intent: held, ticks }: Run, intent: Intent): boolean {
  for (let axis = 0; axis < 2; axis++) {
    if (held.move[axis] !== intent.move[axis]) return false;
    // Playback divides the whole turn by the run's length, and that must give this very number back.
    if (held.look[axis] * (ticks + 1) / (ticks + 1) !== held.look[axis]) return false;
    if (held.look[axis] !== intent.look[axis]) return false;
  }
  return BUTTONS.every((button) => held[button] === intent[button]);
}

function toSteps(runs: Run[]): ReplayStep[] {
  const timeOf = (tick: number): number => Math.round(tick * STEP_SECONDS * TIME_UNITS);
  let start = 0;
  return runs.map(({ intent, ticks }) => {
    // A difference of rounded times, so that the rounding of one step is made up in the next.
    const step: ReplayStep = { seconds: (timeOf(start + ticks) - timeOf(start)) / TIME_UNITS };
    start += ticks;
    if (intent.move.some(Boolean)) step.move = intent.move;
    if (intent.look.some(Boolean)) step.look = [intent.look[0] * ticks, intent.look[1] * ticks];
    for (const button of BUTTONS) if (intent[button]) step[button] = true;
    return step;
  });
}
