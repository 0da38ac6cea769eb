// How the touch controls look. What they do is in input/touch.ts.
import type { StickView } from "../input/touch.ts";
import { element } from "./dom.ts";
import { icon } from "./icons.ts";
import { ACTION_NAMES } from "./key_names.ts";

/** Gives a function that moves the stick under a thumb, or back to its resting place. */
export function createTouchControls(parent: HTMLElement): (stick: StickView | null) => void {
  const knob = element("div", "knob");
  const stick = element("div", "stick", knob);
  const buttons = (["attack", "jump", "dodge", "draw"] as const).map((action) => {
    const pad = element("div", "pad", icon(action), element("span", "", ACTION_NAMES[action]));
    pad.role = "button";
    pad.dataset.action = action;
    return pad;
  });
  parent.append(element("div", "touch", stick, ...buttons));

  return (view) => {
    stick.style.cssText = view ? `left: ${view.centre[0]}px; top: ${view.centre[1]}px` : "";
    stick.classList.toggle("sprinting", view?.sprinting ?? false);
    knob.style.translate = view ? `${view.knob[0]}px ${view.knob[1]}px` : "";
  };
}
