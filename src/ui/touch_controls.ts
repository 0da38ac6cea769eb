// How the touch controls look. What they do is in input/touch.ts.
import type { StickView } from "../input/touch.ts";
import { element } from "./dom.ts";
import { icon } from "./icons.ts";
import type { Moves } from "./moves.ts";

export interface TouchControls {
  /** Moves the stick under a thumb, or back to its resting place. */
  showStick(view: StickView | null): void;
  showMoves(moves: Moves): void;
}

export function createTouchControls(parent: HTMLElement): TouchControls {
  const knob = element("div", "knob");
  const stick = element("div", "stick", knob);
  const buttons = (["attack", "jump", "dodge", "draw", "guard", "heavy", "lock"] as const).map((action) => {
    const label = element("span", "");
    const pad = element("div", "pad", icon(action), label);
    pad.role = "button";
    pad.dataset.action = action;
    return { action, pad, label };
  });
  parent.append(element("div", "touch", stick, createLookHint(), ...buttons.map(({ pad }) => pad)));

  return {
    showStick(view: StickView | null): void {
      stick.style.cssText = view ? `left: ${view.centre[0]}px; top: ${view.centre[1]}px` : "";
      stick.classList.toggle("sprinting", view?.sprinting ?? false);
      knob.style.translate = view ? `${view.knob[0]}px ${view.knob[1]}px` : "";
    },
    showMoves(moves: Moves): void {
      for (const { action, pad, label } of buttons) {
        pad.hidden = moves[action] === null;
        label.textContent = moves[action];
      }
    },
  };
}

/** Looking has no control to be seen, so this tells of it until a finger has tried. */
function createLookHint(): HTMLElement {
  const hint = element("div", "look-hint", "Drag here to look");
  addEventListener("pointerdown", ({ target, clientX, pointerType }) => {
    if (pointerType !== "mouse" && target instanceof HTMLCanvasElement && clientX > innerWidth / 2) {
      hint.remove();
    }
  });
  return hint;
}
