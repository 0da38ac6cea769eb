// A clip that a caller has asked for. The rules keep its clock, so its travel and events are the same at any frame rate.
import { requireFinite } from "../../math/finite.ts";
import type { ClipEvent } from "../../protocol/graph.ts";
import type { ClipInfo } from "../../protocol/model.ts";
import { passEvents, sortedEvents } from "../../runtime/clip_events.ts";
import { STEP_SECONDS } from "../intent.ts";
import { wasPressed } from "./controls.ts";
import type { Action, CharacterRecord } from "./record.ts";
import { planAction } from "./travel.ts";
import { cancelSlash } from "./weapon.ts";

export interface ActionOptions {
  /** Plays it above the waist, while the legs go on as they are. Otherwise it takes the whole body, and the controls. */
  upperBody?: boolean;
  /** Whether a whole-body clip's travel moves him, as far as the world allows. True by default. */
  rootMotion?: boolean;
  /** A loop plays until it is stopped. On the whole body, the stick or a button stops it too. */
  loop?: boolean;
  /** Clip seconds a second, above 0. */
  speed?: number;
  /** Seconds to blend in, and out. 0.2 by default. */
  fade?: number;
  /** Each comes as a `cue` event. */
  events?: readonly ClipEvent[];
}

/** Replaces any action that is playing. Returns false, and does nothing, in a dodge, a stagger or death. */
export function startAction(character: CharacterRecord, clip: ClipInfo, options: ActionOptions): boolean {
  const { upperBody = false, rootMotion = true, loop = false, speed = 1, fade = 0.2 } = options;
  if (!(speed > 0 && speed < Infinity)) throw new Error(`Expected a speed above 0, found ${speed}`);
  requireFinite("fade", fade);
  const events = sortedEvents(clip.name, options.events);
  const { state } = character.locomotion;
  if (state === "dodge" || state === "hit" || state === "dead") return false;
  endAction(character);
  cancelSlash(character.weapon);
  const hasRootMotion = rootMotion && !upperBody && clip.rootMotion !== null;
  character.action = { clip, isWholeBody: !upperBody, hasRootMotion, loop, speed, fade, events, seconds: 0 };
  character.travel = hasRootMotion ? planAction(clip.rootMotion!, speed, character.yaw) : null;
  return true;
}

export function endAction(character: CharacterRecord): void {
  character.action = null;
  if (character.travel?.kind === "action") character.travel = null;
}

/** Runs the action's clock for a step, and calls `cue` with each event that it passes. */
export function stepAction(character: CharacterRecord, cue: (name: string) => void): void {
  const { action, travel } = character;
  if (!action) return;
  if (isOver(character, action)) return endAction(character);
  const { clip: { duration, rootMotion }, events, loop, speed, seconds: from } = action;
  action.seconds += speed * STEP_SECONDS;
  passEvents(
    events,
    { from, to: action.seconds, includesStart: from === 0, lapSeconds: loop ? duration : 0 },
    cue,
  );
  if (loop && travel && rootMotion && travel.seconds + STEP_SECONDS / 2 >= travel.duration) {
    character.travel = planAction(rootMotion, speed, travel.direction + travel.path.at(-1)![2]);
  }
}

function isOver({ controls, weapon }: CharacterRecord, action: Action): boolean {
  if (!action.loop && action.seconds > 0 && action.seconds >= action.clip.duration) return true;
  // The sword needs the arms.
  if (!action.isWholeBody) return weapon.state !== "sheathed" && weapon.state !== "drawn";
  const { jump, dodge, draw, attack, guard, heavy } = controls;
  return action.loop &&
    (controls.push > 0 || [jump, dodge, draw, attack, guard, heavy].some((button) => wasPressed(button)));
}
