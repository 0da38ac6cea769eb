// The player's devices as the library gives them: without the game's menus and toggles.
import type { CameraInput } from "../character/camera/follow_camera.ts";
import { requireKnownFields } from "../character/changes.ts";
import type { Intent, IntentSource } from "../character/intent.ts";
import { requireFinite } from "../math/finite.ts";
import { defaultBindings, HELD_ACTIONS, TOGGLES } from "./bindings.ts";
import { Devices } from "./devices.ts";

/** Give it to `Character.update` and to `FollowCamera.update`. */
export interface PlayerInput extends IntentSource, CameraInput {
  /** Set it to false while a menu has the devices. Whatever is held is let go. */
  enabled: boolean;
  /** Stops listening, and gives the mouse back. */
  dispose(): void;
}

export interface PlayerInputOptions {
  /** In place of an action's own keys: `KeyboardEvent.code`s, or `Mouse0` to `Mouse4`. An empty list turns it off. */
  keys?: Partial<
    Record<
      Exclude<keyof Intent, "move" | "look"> | "forward" | "back" | "left" | "right" | "walk",
      readonly string[]
    >
  >;
  /** Scales looking on every device. 1 by default. */
  sensitivity?: number;
  invertY?: boolean;
  /** Whether a click takes the mouse. True by default; otherwise dragging looks around. */
  pointerLock?: boolean;
}

/**
 * Listens to the keyboard, the mouse, gamepads and touch, with the game's own controls. A thumb on the left of
 * `surface` is a stick, and any element with a `data-action` such as "jump" is a touch button.
 */
export function createPlayerInput(surface: HTMLElement, options: PlayerInputOptions = {}): PlayerInput {
  const { keys = {}, sensitivity = 1, invertY = false, pointerLock = true } = options;
  requireFinite("sensitivity", sensitivity);
  requireKnownFields("keys", Object.fromEntries(HELD_ACTIONS.map((action) => [action, []])), keys);
  const bindings = defaultBindings(), chosen = Object.values(keys).flat();
  for (const toggle of TOGGLES) bindings[toggle] = [];
  for (const action of HELD_ACTIONS) {
    bindings[action] = keys[action]?.slice() ?? bindings[action].filter((code) => !chosen.includes(code));
  }
  const ignore = (): void => {};
  const listeners = { command: ignore, navigate: ignore, stick: ignore };
  const devices = new Devices(surface, { bindings, sensitivity, invertY }, listeners);
  devices.pointer.lockOnClick = pointerLock;
  // A drag would otherwise scroll the page.
  surface.style.touchAction = "none";
  return devices;
}
