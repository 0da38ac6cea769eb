import { type Action, ACTIONS, defaultBindings, isBindable, rebind } from "../input/bindings.ts";
import { QUALITIES, SETTING_RANGES, type Settings } from "../input/settings.ts";
import { element } from "./dom.ts";
import { ACTION_NAMES, keyName } from "./key_names.ts";
import { backItem, choice, item, type Screen, slider } from "./menu.ts";

export interface SettingsContext {
  /** Changed in place. */
  settings: Settings;
  changed(): void;
  show(screen: Screen): void;
  back(): void;
  close(): void;
}

const OFF_ON: [boolean, string][] = [[false, "Off"], [true, "On"]];

export function settingsScreen({ settings, changed, back, close }: SettingsContext): Screen {
  const set = <Name extends keyof Settings>(name: Name) => (value: Settings[Name]): void => {
    settings[name] = value;
    changed();
  };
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
    range("Free camera speed", "freeMoveSpeed"),
    range("Free camera turning", "freeTurnSpeed"),
    backItem(back),
  ];
  return { style: "sheet", title: "Settings", content, back, close };
}

export function keysScreen(context: SettingsContext, focused: Action = ACTIONS[0]): Screen {
  const { settings, changed, show, back, close } = context;
  const rows = ACTIONS.map((action) => {
    const keys = settings.bindings[action].map((code) => element("kbd", "", keyName(code)));
    return item(ACTION_NAMES[action], () => show(captureScreen(context, action)), ...keys);
  });
  const reset = item("Reset to defaults", () => {
    settings.bindings = defaultBindings();
    changed();
    show(keysScreen(context));
  });
  const content = [...rows, reset, backItem(back)];
  return { style: "sheet", title: "Keys", content, focus: rows[ACTIONS.indexOf(focused)], back, close };
}

function captureScreen(context: SettingsContext, action: Action): Screen {
  const back = (): void => context.show(keysScreen(context, action));
  const prompt = element("p", "", "Press a key or a mouse button.");
  prompt.role = "status";

  function capture(code: string): void {
    if (!isBindable(code)) return void (prompt.textContent = "The browser needs that key. Press another.");
    rebind(context.settings.bindings, action, code);
    context.changed();
    back();
  }
  return {
    style: "sheet",
    title: ACTION_NAMES[action],
    content: [prompt, item("Cancel", back)],
    back,
    capture,
  };
}
