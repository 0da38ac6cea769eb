// The strip of controls along the bottom of the screen, for the device in use.
import type { Action, Bindings } from "../input/bindings.ts";
import type { Device } from "../input/controls.ts";
import { element } from "./dom.ts";
import { keyName } from "./key_names.ts";

/** What the player is doing: playing the hero, flying the free camera, watching a replay or using the viewer. */
export type Mode = "hero" | "free" | "replay" | "viewer";

export interface HintState {
  device: Device;
  mode: Mode;
  bindings: Bindings;
  pointerLocked: boolean;
}

/** The keys, and what they do. */
type Hint = [string[], string];

function hintsFor({ device, mode, bindings, pointerLocked }: HintState): Hint[] {
  if (mode === "viewer") return [];
  const pause: Hint = [[device === "gamepad" ? "Start" : "Esc"], "Menu"];
  const watching: Hint = [[], "Playing a replay"];
  if (device === "touch") return mode === "replay" ? [watching] : [];
  if (mode === "replay") return [watching, pause];

  const keys = (...actions: Action[]): string[] => actions.map((action) => keyName(bindings[action][0]));
  const hint = (label: string, padButton: string, ...actions: Action[]): Hint => [
    device === "gamepad" ? [padButton] : keys(...actions),
    label,
  ];
  const move = hint(mode === "free" ? "Fly" : "Move", "L", "forward", "left", "back", "right");
  if (mode === "free") {
    const leave = hint("Back to the hero", "View", "freeCamera");
    return [move, hint("Up", "A", "jump"), hint("Down", "B", "dodge"), leave, pause];
  }
  const clickTakesMouse = device === "keyboard" && !pointerLocked && bindings.attack[0] === "Mouse0";
  return [
    move,
    hint("Sprint", "LB", "sprint"),
    hint("Jump", "A", "jump"),
    hint("Draw", "Y", "draw"),
    hint(clickTakesMouse ? "Take the mouse" : "Attack", "X", "attack"),
    hint("Dodge", "B", "dodge"),
    pause,
  ];
}

export function hintElements(state: HintState): HTMLElement[] {
  return hintsFor(state).map(([keys, label]) =>
    element("span", "hint", ...keys.map((key) => element("kbd", "", key)), label)
  );
}
