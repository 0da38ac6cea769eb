// Which key does what. Keys are named by `KeyboardEvent.code`, their place, so that every layout has the same
// shape under the hand. Mouse buttons are `Mouse0` to `Mouse4`.
import * as v from "valibot";
import { BUTTONS } from "./buttons.ts";

/** Actions that last as long as their key is down. */
export const HELD_ACTIONS = ["forward", "back", "left", "right", "walk", ...BUTTONS] as const;
/** Actions that happen once, on the press, and are no part of an Intent. */
export const TOGGLES = ["freeCamera", "attachments", "profiler", "viewer", "mute"] as const;
export const ACTIONS = [...HELD_ACTIONS, ...TOGGLES] as const;

export type HeldAction = typeof HELD_ACTIONS[number];
export type Action = typeof ACTIONS[number];
/** Pause is always Escape, which browsers reserve for releasing the pointer. */
export type Command = typeof TOGGLES[number] | "pause";

/** Each action has at least one code. The first is the one that hints show and that rebinding replaces. */
export type Bindings = Record<Action, string[]>;

export function defaultBindings(): Bindings {
  return {
    forward: ["KeyW", "ArrowUp"],
    back: ["KeyS", "ArrowDown"],
    left: ["KeyA", "ArrowLeft"],
    right: ["KeyD", "ArrowRight"],
    walk: ["KeyC"],
    sprint: ["ShiftLeft", "ShiftRight"],
    jump: ["Space"],
    draw: ["KeyR"],
    attack: ["Mouse0"],
    dodge: ["KeyQ"],
    guard: ["Mouse2", "KeyG"],
    heavy: ["KeyE"],
    lock: ["KeyT", "Mouse1"],
    freeCamera: ["KeyF"],
    attachments: ["KeyB"],
    profiler: ["KeyP"],
    viewer: ["KeyV"],
    mute: ["KeyM"],
  };
}

export function isHeldAction(action: string | undefined): action is HeldAction {
  return HELD_ACTIONS.some((held) => held === action);
}

export function actionOf(bindings: Bindings, code: string): Action | undefined {
  return ACTIONS.find((action) => bindings[action].includes(code));
}

/** False for the keys that belong to the browser and the system: Ctrl+W would close the tab. */
export function isBindable(code: unknown): code is string {
  return typeof code === "string" && /^\w+$/.test(code) &&
    !/^(Escape|Tab|ContextMenu|Unidentified|F\d+|(Control|Alt|Meta)(Left|Right))$/.test(code);
}

/**
 * Makes `code` the first key of `action`, and gives the other action that had it, if any. If it was that one's first
 * key, it gets the key that was given up.
 */
export function rebind(bindings: Bindings, action: Action, code: string): Action | undefined {
  const givenUp = bindings[action][0];
  const owner = actionOf(bindings, code);
  if (owner) {
    const index = bindings[owner].indexOf(code);
    if (index === 0 || owner === action) bindings[owner][index] = givenUp;
    else bindings[owner].splice(index, 1);
  }
  bindings[action][0] = code;
  return owner === action ? undefined : owner;
}

const STORED_KEYS = v.fallback(v.record(v.string(), v.fallback(v.array(v.unknown()), [])), {});

/** For an action whose own keys are taken, nearest to the left hand first. */
const SPARE_KEYS = [..."EXZGT12345YHNUJIKOL67890"].map((name) => (/\d/.test(name) ? "Digit" : "Key") + name);

/**
 * Keeps every stored key that can be bound, with one job each. An action that is left with none, as one that is newer
 * than the record is, gets those of its default keys that are free, or else a spare key.
 */
export function readBindings(stored: unknown): Bindings {
  const chosen = v.parse(STORED_KEYS, stored), defaults = defaultBindings();
  const taken = new Set<string>();
  const isFree = (code: unknown): code is string => isBindable(code) && !taken.has(code);
  const offers: ((action: Action) => unknown[])[] = [
    (action) => chosen[action] ?? [],
    (action) => defaults[action],
    () => [[...SPARE_KEYS, ...Object.values(defaults).flat()].find(isFree)],
  ];
  const bindings: Partial<Bindings> = {};
  for (const offer of offers) {
    for (const action of ACTIONS.filter((action) => !bindings[action])) {
      const codes = [...new Set(offer(action))].filter(isFree);
      for (const code of codes) taken.add(code);
      if (codes.length > 0) bindings[action] = codes;
    }
  }
  return ACTIONS.every((action) => bindings[action]) ? bindings as Bindings : defaults;
}
