// The viewer's controls. Each reads its value from the thing that it controls, so nothing can fall out of step.
import { button, type Child, element, textOf, whenChanged } from "../../ui/dom.ts";

/** A value that is kept elsewhere. */
export interface Binding<Value> {
  get(): Value;
  set(value: Value): void;
}

export function field<Owner, Key extends keyof Owner>(owner: Owner, key: Key): Binding<Owner[Key]> {
  return { get: () => owner[key], set: (value) => owner[key] = value };
}

export interface Range {
  min: number;
  max: number;
  step: number;
  format(value: number): string;
}

export type Option<Value> = [value: Value, label: string];

const ARROWS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/** Makes the controls of one panel. `refresh` brings them all up to date, and writes only what has changed. */
export class Widgets {
  readonly #refreshers: (() => void)[] = [];

  refresh(): void {
    for (const refresh of this.#refreshers) refresh();
  }

  watch<Value>(read: () => Value, write: (value: Value) => void): void {
    const writeChange = whenChanged(write);
    this.#refreshers.push(() => writeChange(read()));
  }

  /** `name` tells it from others with the same label, for those who cannot see its heading. */
  slider(label: string, range: Range, value: Binding<number>, name = label): HTMLElement {
    const { min, max, step, format } = range;
    const input = Object.assign(element("input", ""), { type: "range", min, max, step, ariaLabel: name });
    const shown = element("output", "");
    shown.ariaHidden = "true";
    const setText = textOf(shown);
    input.addEventListener("input", () => value.set(input.valueAsNumber));
    this.#refreshers.push(() => setText(format(value.get())));
    this.watch(value.get, (now) => {
      input.valueAsNumber = now;
      input.ariaValueText = format(now);
    });
    return row(label, input, shown);
  }

  menu<Value>(label: string, options: Option<Value>[], value: Binding<Value>): HTMLElement {
    const select = element("select", "", ...options.map(([, text]) => element("option", "", text)));
    select.ariaLabel = label;
    select.addEventListener("change", () => value.set(options[select.selectedIndex][0]));
    select.addEventListener("keydown", passLettersOn);
    const chosen = (): number => {
      const now = value.get();
      return options.findIndex(([option]) => option === now);
    };
    this.watch(chosen, (index) => select.selectedIndex = index);
    return row(label, select);
  }

  toggle(label: string, value: Binding<boolean>): HTMLElement {
    const input = Object.assign(element("input", ""), { type: "checkbox", ariaLabel: label });
    input.addEventListener("change", () => value.set(input.checked));
    this.watch(value.get, (checked) => input.checked = checked);
    return element("label", "row check", input, label);
  }

  /** Buttons of which one is chosen. Tab stops at that one, and the arrows choose its neighbours. */
  choices<Value>(kind: "tab" | "option", items: [Value, ...Child[]][], value: Binding<Value>): HTMLElement {
    const buttons = items.map(([item, ...content]) => {
      const made = button(kind, () => value.set(item), ...content);
      made.role = kind;
      this.watch(() => value.get() === item, (isChosen) => {
        made.ariaSelected = String(isChosen);
        made.tabIndex = isChosen ? 0 : -1;
      });
      return made;
    });
    const list = element("div", `${kind}s`, ...buttons);
    list.role = kind === "tab" ? "tablist" : "listbox";
    list.addEventListener("keydown", (event) => {
      const step = ARROWS[event.code];
      if (!step) return;
      event.preventDefault();
      const next = buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)!;
      next.focus();
      next.click();
    });
    return list;
  }
}

/** A menu that has the focus would jump to an option by its first letter, and the devices leave it every key. */
function passLettersOn(event: KeyboardEvent): void {
  if (event.key.length > 1 || event.code === "Space" || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  event.preventDefault();
  dispatchEvent(new KeyboardEvent(event.type, event));
}

export function row(label: string, ...controls: Child[]): HTMLElement {
  return element("label", "row", element("span", "", label), ...controls);
}

export const heading = (text: string): HTMLElement => element("h3", "", text);
export const note = (text: string): HTMLElement => element("p", "note", text);
export const formatSeconds = (seconds: number): string => `${seconds.toFixed(2)} s`;
export const formatDegrees = (degrees: number): string => `${degrees}°`;
