// The strip of controls along the bottom of the screen, for the device in use.
import type { Action, Bindings } from "../input/bindings.ts";
import type { Device } from "../input/controls.ts";
import { element } from "./dom.ts";
import { keyName } from "./key_names.ts";
import type { Moves } from "./moves.ts";

/** What the player is doing: playing the hero, flying the free camera, watching a replay or using the viewer. */
export type Mode = "hero" | "free" | "replay" | "viewer";

export interface HintState {
  device: Device;
  mode: Mode;
  bindings: Bindings;
  pointerLocked: boolean;
  moves: Moves;
}

export const PAD_BUTTONS = { attack: "X", heavy: "RT", guard: "LT", dodge: "B", lock: "R3" } as const;

/** The keys, and what they do. */
type Hint = [string[], string];

export function hintsFor({ device, mode, bindings, pointerLocked, moves }: HintState): Hint[] {
  if (mode === "viewer") return [];
  const watching: Hint = [[], "Playing a replay"];
  if (device === "touch") return mode === "replay" ? [watching] : [];

  /** There is none without a label, or on a gamepad without a button. */
  function hint(label: string | null, padButton: string | null, ...actions: Action[]): Hint[] {
    if (!label) return [];
    if (device === "gamepad") return padButton ? [[[padButton], label]] : [];
    return [[actions.map((action) => keyName(bindings[action][0])), label]];
  }
  const pause: Hint = [[device === "gamepad" ? "Start" : "Esc"], "Menu"];
  const tools = [
    ...hint(mode === "free" ? "Back to the hero" : "Free camera", "View", "freeCamera"),
    ...hint("Profiler", null, "profiler"),
    pause,
  ];
  if (mode === "replay") return [watching, ...tools];

  const move = hint(mode === "free" ? "Fly" : "Move", "L", "forward", "left", "back", "right");
  const look: Hint = [[device === "gamepad" ? "R" : pointerLocked ? "Mouse" : "Drag"], "Look"];
  if (mode === "free") {
    return [...move, look, ...hint("Up", "A", "jump"), ...hint("Down", "B", "dodge"), ...tools];
  }
  const clickTakesMouse = device === "keyboard" && !pointerLocked && bindings.attack[0] === "Mouse0";
  return [
    ...move,
    look,
    ...hint("Walk", null, "walk"),
    ...hint(moves.sprint, "LB", "sprint"),
    ...hint(moves.jump, "A", "jump"),
    ...hint(moves.draw, "Y", "draw"),
    ...hint(clickTakesMouse ? "Take the mouse" : moves.attack, PAD_BUTTONS.attack, "attack"),
    ...hint(moves.heavy, PAD_BUTTONS.heavy, "heavy"),
    ...hint(moves.guard, PAD_BUTTONS.guard, "guard"),
    ...hint(moves.dodge, PAD_BUTTONS.dodge, "dodge"),
    ...hint(moves.lock, PAD_BUTTONS.lock, "lock"),
    ...tools,
  ];
}

export function hintElements(state: HintState): HTMLElement[] {
  return hintsFor(state).map(([keys, label]) =>
    element("span", "hint", ...keys.map((key) => element("kbd", "", key)), label)
  );
}
