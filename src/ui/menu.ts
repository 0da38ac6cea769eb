// Shows one screen of controls at a time, and moves through them by keyboard or gamepad.
import type { Navigation } from "../input/gamepad.ts";
import { button, type Child, element } from "./dom.ts";

export interface Screen {
  /** A `sheet` stands at the side and leaves the game in view. The others are centred. */
  style: "sheet" | "victory" | "defeat";
  title: string;
  content: Child[];
  /** What has the focus at first, if not the first control. */
  focus?: HTMLElement;
  /** For Escape and the gamepad's B. */
  back?(): void;
  /** For the gamepad's Start and a click beside the screen. */
  close?(): void;
  /** Takes each key and mouse button, as a binding code, in place of their usual meaning. Not `NEVER_CAPTURED`. */
  capture?(code: string): void;
}

export interface Menu {
  /** Null closes the menu. */
  show(screen: Screen | null): void;
  navigate(navigation: Navigation): void;
}

/** W, A, S and D are left out: a player is often still pressing them when a menu opens. */
const KEYS: Partial<Record<string, Navigation>> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Enter: "accept",
  NumpadEnter: "accept",
  Space: "accept",
  Escape: "back",
};

/** With these the controls of a screen that captures can still be reached and chosen. */
const NEVER_CAPTURED = ["Escape", "Tab", "Enter"];

export function createMenu(parent: HTMLElement): Menu {
  const root = element("div", "menu");
  root.hidden = true;
  parent.append(root);
  let current: Screen | null = null;

  const controls = (): HTMLElement[] => [...root.querySelectorAll<HTMLElement>("button, input")];

  function show(screen: Screen | null): void {
    current = screen;
    root.hidden = !screen;
    if (!screen) return root.replaceChildren();
    const panel = element("div", "panel", element("h2", "", screen.title), ...screen.content);
    panel.role = "dialog";
    panel.ariaModal = "true";
    panel.ariaLabel = screen.title;
    root.className = `menu ${screen.style}`;
    root.replaceChildren(panel);
    (screen.focus ?? controls()[0]).focus();
  }

  function navigate(navigation: Navigation): void {
    if (!current) return;
    if (navigation === "back" || navigation === "close") return current[navigation]?.();
    const all = controls();
    const index = all.findIndex((control) => control === document.activeElement);
    if (index < 0) return all[0].focus();
    if (navigation === "accept") return all[index].click();
    if (navigation === "left" || navigation === "right") {
      return adjust(all[index], navigation === "left" ? -1 : 1);
    }
    all.at((index + (navigation === "up" ? -1 : 1)) % all.length)?.focus();
  }

  // In the capture phase, so that a key which closes the menu is spent before the game hears of it.
  addEventListener("keydown", (event) => {
    if (!current || event.ctrlKey || event.metaKey || event.altKey) return;
    // A field that lies over the menu, as the profiler's does, keeps the keys that edit it.
    const isInField = event.target instanceof HTMLInputElement && !root.contains(event.target);
    if (isInField && event.code !== "Escape" && event.code !== "Tab") return;
    const captured = current.capture && !NEVER_CAPTURED.includes(event.code);
    const navigation = event.code === "Tab" ? (event.shiftKey ? "up" : "down") : KEYS[event.code];
    if (!captured && !navigation) return;
    event.preventDefault();
    // Only arrows repeat: any other key that repeats has been held since before the screen opened.
    if (event.repeat && (captured || !event.code.startsWith("Arrow"))) return;
    if (captured) current.capture?.(event.code);
    else if (navigation) navigate(navigation);
  }, { capture: true });

  // The rest of a double click was aimed at the screen that its first click put away.
  let firstClicked: Screen | null = null;
  for (const type of ["mousedown", "mouseup", "click"] as const) {
    root.addEventListener(type, (event) => {
      if (type === "mousedown" && event.detail <= 1) firstClicked = current;
      if (event.detail <= 1 || firstClicked === current) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    }, { capture: true });
  }
  // A tap is followed by mouse events too.
  let pointerType = "";
  root.addEventListener("pointerdown", (event) => pointerType = event.pointerType);
  root.addEventListener("mouseup", (event) => {
    const onControl = event.target instanceof Element && event.target.closest("button");
    if (pointerType !== "mouse" || onControl || !current?.capture) return;
    // The side buttons would otherwise leave the page.
    event.preventDefault();
    current.capture(`Mouse${event.button}`);
  });
  root.addEventListener("contextmenu", (event) => event.preventDefault());
  root.addEventListener(
    "pointerdown",
    (event) => event.target === root && !current?.capture && current?.close?.(),
  );
  root.addEventListener("pointermove", ({ target, movementX, movementY, buttons }) => {
    if (!(target instanceof Element) || buttons || !(movementX || movementY)) return;
    target.closest("button")?.focus({ preventScroll: true });
  });
  return { show, navigate };
}

/** Sliders and choices both take a step by this event's `detail`. */
const ADJUST = "adjust";

function adjust(control: HTMLElement, steps: number): void {
  control.dispatchEvent(new CustomEvent(ADJUST, { detail: steps }));
}

function onAdjust(control: HTMLElement, step: (steps: number) => void): void {
  control.addEventListener(ADJUST, (event) => step((event as CustomEvent<number>).detail));
}

export function item(label: string, press: () => void, ...value: Child[]): HTMLButtonElement {
  return button("item", press, label, element("span", "value", ...value));
}

/** It stays in view under a list that scrolls. */
export function backItem(back: () => void): HTMLButtonElement {
  return button("item back", back, "Back");
}

/** Asks before a choice that cannot be undone. The focus starts on the answer that does nothing. */
export function confirmScreen(
  { title, loss, answer }: { title: string; loss: string; answer: string },
  confirm: () => void,
  { back, close }: { back(): void; close(): void },
): Screen {
  const content = [element("p", "", loss), item("Cancel", back), item(answer, confirm)];
  return { style: "sheet", title, content, back, close };
}

/** A row that steps through `options`, which are values and their names. */
export function choice<Value>(
  label: string,
  options: [Value, string][],
  initial: Value,
  change: (value: Value) => void,
): HTMLElement {
  let index = options.findIndex(([value]) => value === initial);
  const shown = document.createTextNode(options[index][1]);
  function step(steps: number): void {
    index = (index + steps + options.length) % options.length;
    shown.data = options[index][1];
    change(options[index][0]);
  }
  const row = item(label, () => step(1), shown);
  onAdjust(row, step);
  return row;
}

export function slider(
  label: string,
  { min, max, step }: { min: number; max: number; step: number },
  initial: number,
  change: (value: number) => void,
): HTMLElement {
  const input = Object.assign(element("input", ""), { type: "range", min, max, step, ariaLabel: label });
  input.valueAsNumber = initial;
  const shown = element("span", "value", input.value);
  function changed(): void {
    shown.textContent = input.value;
    change(input.valueAsNumber);
  }
  input.addEventListener("input", changed);
  onAdjust(input, (steps) => {
    input.stepUp(steps);
    changed();
  });
  return element("label", "item slider", label, shown, input);
}
