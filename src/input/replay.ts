// The replay file: one that a person can type and that the game can record. See docs/replays.md.
import * as v from "valibot";
import type { Intent } from "../character/intent.ts";
import { type TuningName, TUNINGS } from "../character/tuning.ts";
import { FileError } from "../protocol/file_error.ts";
import {
  checkShape,
  closedObject,
  expected,
  numbers,
  parseJson,
  type RefuseJson,
} from "../protocol/json_file.ts";
import { quote } from "../protocol/quote.ts";
import { decodeText } from "../protocol/text.ts";
import { BUTTONS } from "./buttons.ts";
import { ARMY_SIZE, GAME_MODES, type GameMode } from "./modes.ts";

export const REPLAY_VERSION = 2;
export const DIFFICULTIES = ["normal", "easy"] as const;
export type Difficulty = typeof DIFFICULTIES[number];
/** What version 1 did not have. */
const NEWER = { fields: ["mode", "armySize", "difficulty"], buttons: ["guard", "heavy", "lock"] } as const;
const TUNING_NAMES = Object.keys(TUNINGS) as TuningName[];
const MAX_SECONDS = 24 * 60 * 60;
/** Degrees in one step. Far beyond any real turn, and small enough that sums stay exact. */
const MAX_LOOK = 1e6;

/** An intent that is held for a time. Its `look` is the whole turn, spread over that time. */
export interface ReplayStep extends Partial<Intent> {
  seconds: number;
}

export interface Replay {
  version: 1 | typeof REPLAY_VERSION;
  /** `keep` and `normal` if they are left out. */
  mode?: GameMode;
  difficulty?: Difficulty;
  /** Soldiers on each side of a siege: 500 if it is left out. */
  armySize?: number;
  tuning: TuningName;
  steps: ReplayStep[];
}

const aboveZero = expected("a number above 0");
const button = v.optional(v.boolean(expected("true or false")));

const STEP = closedObject({
  seconds: v.pipe(v.number(aboveZero), v.gtValue(0, aboveZero)),
  move: v.optional(numbers<[number, number]>(2, Number.MAX_SAFE_INTEGER, "two numbers, [right, forward]")),
  look: v.optional(
    numbers<[number, number]>(2, MAX_LOOK, `two numbers, [right, up], of at most ${MAX_LOOK} degrees`),
  ),
  ...v.entriesFromList(BUTTONS, button),
});

const REPLAY = closedObject({
  version: v.optional(v.picklist([1, REPLAY_VERSION], expected(`1 or ${REPLAY_VERSION}`))),
  mode: v.optional(v.picklist(GAME_MODES, expected(GAME_MODES.map(quote).join(" or ")))),
  armySize: v.optional(ARMY_SIZE),
  difficulty: v.optional(v.picklist(DIFFICULTIES, expected(DIFFICULTIES.map(quote).join(" or ")))),
  tuning: v.optional(v.picklist(TUNING_NAMES, expected(TUNING_NAMES.map(quote).join(" or "))), "default"),
  steps: v.array(v.unknown(), expected("a list of steps")),
});

function mustBe(field: string, cause: string): string {
  return `"${field}" ${cause.replace(/^expected/, "must be")}`;
}

/** Reads a replay, or throws a FileError that names the line, or the step, counted from 1, and the field. */
export async function parseReplay(contents: string | Uint8Array, file: string): Promise<Replay> {
  const refuse: RefuseJson = (reason) => {
    throw new FileError(file, reason);
  };
  const json = await parseJson(typeof contents === "string" ? contents : decodeText(contents), refuse);
  const replay = checkShape(REPLAY, json, refuse, mustBe);

  let total = 0;
  const steps = replay.steps.map((value, index) => {
    const refuseStep: RefuseJson = (reason) => refuse(`step ${index + 1}: ${reason}`);
    const step = checkShape(STEP, value, refuseStep, mustBe);
    total += step.seconds;
    if (total > MAX_SECONDS) refuseStep(`"seconds" takes the replay past ${MAX_SECONDS} s, the limit`);
    return step;
  });
  const newer = NEWER.fields.find((field) => field in replay) ??
    NEWER.buttons.find((button) => steps.some((step) => button in step));
  if (newer && replay.version === 1) refuse(`"${newer}" needs "version": ${REPLAY_VERSION}, found 1`);
  if (replay.armySize && replay.mode !== "siege") refuse(`"armySize" needs "mode": "siege"`);
  return { ...replay, version: replay.version ?? (newer ? REPLAY_VERSION : 1), steps };
}

export const EARLIER_RULES = "This replay was recorded under earlier rules, so it may not end as it did.";

/** Whether a replay has anything to do with fighting, whose rules have changed since it was recorded. */
export function isUnderEarlierRules({ version, steps }: Replay, hasEnemies: boolean): boolean {
  return version < REPLAY_VERSION &&
    (hasEnemies || steps.some(({ draw, attack, dodge }) => draw || attack || dodge));
}

/** The text of a replay file, with one step on each line. */
export function formatReplay({ steps, ...fields }: Replay): string {
  const lines = steps.map((step) => JSON.stringify(step)).join(",\n");
  const head = Object.entries(fields).map(([name, value]) => `"${name}": ${JSON.stringify(value)}`).join(
    ", ",
  );
  return `{ ${head}, "steps": [\n${lines}\n] }\n`;
}
