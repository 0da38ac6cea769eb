import { type Action, actionOf, isHeldAction } from "./bindings.ts";
import type { Controls } from "./controls.ts";

/** Auto-repeat may take these up again after a pause. It must never jump or swing. */
const RESUMED_BY_REPEAT: Action[] = ["forward", "back", "left", "right", "walk", "sprint"];

export function listenToKeyboard(controls: Controls, signal: AbortSignal): void {
  addEventListener("keydown", (event) => {
    controls.device = "keyboard";
    // macOS sends no keyup for a key that is released while Command is down.
    if (event.metaKey) controls.clear();
    if (event.metaKey || event.ctrlKey || event.altKey || event.defaultPrevented || !controls.enabled) return;
    if (event.code === "Escape" && !event.repeat) return controls.command("pause");

    const action = actionOf(controls.settings.bindings, event.code);
    if (!action || isForPageControl(event)) return;
    event.preventDefault();
    if (!event.repeat || RESUMED_BY_REPEAT.includes(action)) pressBinding(controls, event.code);
  }, { signal });
  addEventListener("keyup", (event) => controls.release(event.code), { signal });
}

/** Does whatever a key or a mouse button is bound to. */
export function pressBinding(controls: Controls, code: string): void {
  const action = actionOf(controls.settings.bindings, code);
  if (isHeldAction(action)) controls.press(code, action);
  else if (action) controls.command(action);
}

/** Whether the focused control of a panel has a use for this key. */
function isForPageControl({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("button, summary, [type=range], [type=checkbox]")) {
    return /^(Space|Enter|Arrow)/.test(code);
  }
  return target.matches("input, select, textarea");
}
