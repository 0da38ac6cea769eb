// The replay file: one that a person can type and that the game can record. See docs/replays.md.
import type { Intent } from "../character/intent.ts";
import { type TuningName, TUNINGS } from "../character/tuning.ts";
import { FileError } from "../protocol/file_error.ts";
import { BUTTONS } from "./buttons.ts";

export const REPLAY_VERSION = 1;
const TUNING_NAMES = Object.keys(TUNINGS) as TuningName[];
const MAX_SECONDS = 24 * 60 * 60;
/** Degrees in one step. Far beyond any real turn, and small enough that sums stay exact. */
const MAX_LOOK = 1e6;

/** An intent that is held for a time. Its `look` is the whole turn, spread over that time. */
export interface ReplayStep extends Partial<Intent> {
  seconds: number;
}

export interface Replay {
  version: typeof REPLAY_VERSION;
  tuning: TuningName;
  steps: ReplayStep[];
}

type Complain = (reason: string) => FileError;

/** Reads a replay, or throws a FileError that names the step, counted from 1, and the field. */
export function parseReplay(contents: string | Uint8Array, file: string): Replay {
  const complain: Complain = (reason) => new FileError(file, reason);
  const json = parseJson(contents, complain);
  const { version = REPLAY_VERSION, tuning = "default", steps } = asRecord(json, complain);
  if (version !== REPLAY_VERSION) throw complain(mismatch("version", `${REPLAY_VERSION}`, version));
  if (!Array.isArray(steps)) throw complain(mismatch("steps", "a list of steps", steps));
  refuseUnknownFields(json as object, ["version", "tuning", "steps"], complain);
  const knownTuning = TUNING_NAMES.find((name) => name === tuning);
  if (!knownTuning) throw complain(mismatch("tuning", TUNING_NAMES.map(show).join(" or "), tuning));

  let total = 0;
  const checked = steps.map((value, index) => {
    const complainOfStep: Complain = (reason) => complain(`step ${index + 1}: ${reason}`);
    const step = checkStep(value, complainOfStep);
    total += step.seconds;
    if (total > MAX_SECONDS) {
      throw complainOfStep(`"seconds" takes the replay past ${MAX_SECONDS} s, the limit`);
    }
    return step;
  });
  return { version, tuning: knownTuning, steps: checked };
}

/** The text of a replay file, with one step on each line. */
export function formatReplay({ version, tuning, steps }: Replay): string {
  const lines = steps.map((step) => JSON.stringify(step)).join(",\n");
  return `{ "version": ${version}, "tuning": "${tuning}", "steps": [\n${lines}\n] }\n`;
}

function parseJson(contents: string | Uint8Array, complain: Complain): unknown {
  // `trim` also takes a byte-order mark.
  const text = (typeof contents === "string" ? contents : decode(contents)).trim();
  if (!text) throw complain("the file is empty");
  try {
    return JSON.parse(text);
  } catch (error) {
    throw complain(`not valid JSON: ${(error as Error).message.replace(/[\s\p{Cc}]+/gu, " ")}`);
  }
}

/** Windows PowerShell and Notepad can save text as UTF-16, which a byte-order mark announces. */
function decode(bytes: Uint8Array): string {
  const mark = bytes[0] << 8 | bytes[1];
  return new TextDecoder(mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8").decode(bytes);
}

function checkStep(value: unknown, complain: Complain): ReplayStep {
  const step = asRecord(value, complain);
  refuseUnknownFields(step, ["seconds", "move", "look", ...BUTTONS], complain);
  const { seconds, move, look } = step;
  if (typeof seconds !== "number" || seconds <= 0) {
    throw complain(mismatch("seconds", "a number above 0", seconds));
  }
  if (move !== undefined && !isPair(move, Number.MAX_SAFE_INTEGER)) {
    throw complain(mismatch("move", "two numbers, [right, forward]", move));
  }
  if (look !== undefined && !isPair(look, MAX_LOOK)) {
    throw complain(mismatch("look", `two numbers, [right, up], of at most ${MAX_LOOK} degrees`, look));
  }
  for (const button of BUTTONS) {
    if (button in step && typeof step[button] !== "boolean") {
      throw complain(mismatch(button, "true or false", step[button]));
    }
  }
  return { ...step, seconds };
}

function asRecord(value: unknown, complain: Complain): Record<string, unknown> {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return { ...value };
  throw complain(`expected an object in { }, found ${show(value)}`);
}

function refuseUnknownFields(record: object, known: string[], complain: Complain): void {
  const unknown = Object.keys(record).find((field) => !known.includes(field));
  if (unknown !== undefined) throw complain(`unknown field ${show(unknown)}; expected ${known.join(", ")}`);
}

function isPair(value: unknown, limit: number): boolean {
  return Array.isArray(value) && value.length === 2 &&
    value.every((part) => typeof part === "number" && Math.abs(part) <= limit);
}

function mismatch(field: string, expected: string, found: unknown): string {
  return `"${field}" must be ${expected}, found ${show(found)}`;
}

function show(value: unknown): string {
  const text = typeof value === "number" ? String(value) : JSON.stringify(value) ?? "nothing";
  return text.length > 40 ? `${text.slice(0, 40)}...` : text;
}
