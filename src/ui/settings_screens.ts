import {
  type Action,
  ACTIONS,
  type Bindings,
  defaultBindings,
  isBindable,
  rebind,
} from "../input/bindings.ts";
import { QUALITIES, SETTING_RANGES, type Settings } from "../input/settings.ts";
import { element } from "./dom.ts";
import { ACTION_NAMES, keyName } from "./key_names.ts";
import { backItem, choice, confirmScreen, item, type Screen, slider } from "./menu.ts";

export interface SettingsContext {
  settings: Readonly<Settings>;
  change(edit: (settings: Settings) => void): void;
  show(screen: Screen): void;
  back(): void;
  close(): void;
}

const DIFFICULTY_NAMES: [Settings["difficulty"], string][] = [["normal", "Normal"], ["easy", "Easier"]];
const OFF_ON: [boolean, string][] = [[false, "Off"], [true, "On"]];

export function settingsScreen({ settings, change, back, close }: SettingsContext): Screen {
  const set = <Name extends keyof Settings>(name: Name) => (value: Settings[Name]): void =>
    change((edited) => edited[name] = value);
  const range = (label: string, name: keyof typeof SETTING_RANGES): HTMLElement =>
    slider(label, SETTING_RANGES[name], settings[name], set(name));
  const qualities = QUALITIES.map((
    name,
  ): [typeof name, string] => [name, name[0].toUpperCase() + name.slice(1)]);

  const content = [
    range("Look sensitivity", "sensitivity"),
    choice("Invert Y", OFF_ON, settings.invertY, set("invertY")),
    choice("Quality", qualities, settings.quality, set("quality")),
    choice("Mute", OFF_ON, settings.muted, set("muted")),
    choice("Difficulty of a new game", DIFFICULTY_NAMES, settings.difficulty, set("difficulty")),
    range("Free camera speed", "freeMoveSpeed"),
    range("Free camera turning", "freeTurnSpeed"),
    backItem(back),
  ];
  return { style: "sheet", title: "Settings", content, back, close };
}

const RESET = { title: "Reset keys?", loss: "The keys that you have chosen will be lost.", answer: "Reset" };

/** `note` goes under the focused row, where it is sure to be in view. */
export function keysScreen(context: SettingsContext, focused: Action = ACTIONS[0], note = ""): Screen {
  const { settings, change, show, back, close } = context;
  const rows: HTMLElement[] = ACTIONS.map((action) => {
    const keys = settings.bindings[action].map((code) => element("kbd", "", keyName(code)));
    return item(ACTION_NAMES[action], () => show(captureScreen(context, action)), ...keys);
  });
  const focus = rows[ACTIONS.indexOf(focused)];
  if (note) rows.splice(ACTIONS.indexOf(focused) + 1, 0, status(note));

  const showKeys = (): void => show(keysScreen(context));
  function reset(): void {
    change((edited) => edited.bindings = defaultBindings());
    showKeys();
  }
  const askToReset = (): void => show(confirmScreen(RESET, reset, { back: showKeys, close }));
  const content = [...rows, item("Reset to defaults", askToReset), backItem(back)];
  return { style: "sheet", title: "Keys", content, focus, back, close };
}

/** Binds a key, and says what that has done to another action, if anything. */
export function bindAndDescribe(bindings: Bindings, action: Action, code: string): string {
  const givenUp = bindings[action][0];
  const loser = rebind(bindings, action, code);
  if (!loser) return "";
  const lost = `${ACTION_NAMES[loser]} had ${keyName(code)}, and`;
  return bindings[loser][0] === givenUp
    ? `${lost} now has ${keyName(givenUp)}.`
    : `${lost} keeps ${keyName(bindings[loser][0])}.`;
}

function captureScreen(context: SettingsContext, action: Action): Screen {
  const back = (): void => context.show(keysScreen(context, action));
  const prompt = status("Press a key or a mouse button.");

  function capture(code: string): void {
    if (!isBindable(code)) return void (prompt.textContent = "The browser needs that key. Press another.");
    let note = "";
    context.change(({ bindings }) => note = bindAndDescribe(bindings, action, code));
    context.show(keysScreen(context, action, note));
  }
  // Enter chooses here as it does everywhere, so binding it takes a row of its own.
  const content = [prompt, item("Cancel", back), item("Use the Enter key", () => capture("Enter"))];
  return { style: "sheet", title: ACTION_NAMES[action], content, back, capture };
}

function status(text: string): HTMLElement {
  return Object.assign(element("p", "", text), { role: "status" });
}
