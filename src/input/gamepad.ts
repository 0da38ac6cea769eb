// Gamepads with the standard mapping. They send no events, so they are polled, and may come and go at any time.
import type { HeldAction } from "./bindings.ts";
import type { Controls } from "./controls.ts";

/** What a menu is asked to do. */
export type Navigation = "up" | "down" | "left" | "right" | "accept" | "back" | "close";

export type Pad = Pick<Gamepad, "id" | "connected" | "mapping" | "axes" | "buttons">;

/** Buttons by their index in the standard mapping, with their Xbox names. */
const PAD = {
  a: 0,
  b: 1,
  x: 2,
  y: 3,
  lb: 4,
  rb: 5,
  lt: 6,
  rt: 7,
  view: 8,
  start: 9,
  leftStick: 10,
  rightStick: 11,
} as const;
const DPAD = { up: 12, down: 13, left: 14, right: 15 } as const;
const BUTTON_COUNT = 16;

const IN_PLAY: Partial<Record<number, HeldAction>> = {
  [PAD.a]: "jump",
  [PAD.b]: "dodge",
  [PAD.x]: "attack",
  [PAD.y]: "draw",
  [PAD.rb]: "attack",
  [PAD.rt]: "heavy",
  [PAD.lb]: "sprint",
  [PAD.lt]: "guard",
  [PAD.leftStick]: "sprint",
  [PAD.rightStick]: "lock",
};
const IN_MENUS: Partial<Record<number, Navigation>> = {
  [PAD.a]: "accept",
  [PAD.b]: "back",
  [PAD.start]: "close",
};

const DEAD_ZONE = 0.18;
/** Degrees a second at full tilt. */
const LOOK_SPEED = { right: 200, up: 120 };
const ZOOM_NOTCHES_PER_SECOND = 6;
const MENU_TILT = 0.5;
/** Seconds before a held direction repeats in a menu, and between repeats. */
const MENU_REPEAT = { delay: 0.4, interval: 0.12 };

/** Radial, so that a stick keeps its direction, and rescaled, so that it rises from zero at the zone's edge. */
export function applyDeadZone(x: number, y: number): [number, number] {
  const tilt = Math.hypot(x, y);
  if (!(tilt > DEAD_ZONE)) return [0, 0];
  const scale = (Math.min(tilt, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / tilt;
  return [x * scale, y * scale];
}

/** Gives a function that reads the pads, `seconds` after it last did, and says whether there were any. */
export function gamepadReader(
  controls: Controls,
  navigate: (navigation: Navigation) => void,
): (pads: readonly (Pad | null)[], seconds: number) => boolean {
  const down = new Array<boolean>(BUTTON_COUNT).fill(false);
  let direction: Navigation | null = null;
  let untilRepeat = 0;
  let wasConnected = false;

  function press(button: number): void {
    controls.device = "gamepad";
    const action = IN_PLAY[button];
    const navigation = IN_MENUS[button];
    if (!controls.enabled) return navigation && navigate(navigation);
    if (action) controls.press(`Pad${button}`, action);
    else if (button === PAD.start) controls.command("pause");
    else if (button === PAD.view) controls.command("freeCamera");
  }

  function steerMenu([right, up]: [number, number], seconds: number): void {
    const x = right + Number(down[DPAD.right]) - Number(down[DPAD.left]);
    const y = up + Number(down[DPAD.up]) - Number(down[DPAD.down]);
    const pointed = Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : (y > 0 ? "up" : "down");
    const previous = direction;
    direction = Math.hypot(x, y) > MENU_TILT ? pointed : null;
    untilRepeat -= seconds;
    // A stick that was already pushed when the menu opened must not run through it.
    if (controls.enabled) untilRepeat = Infinity;
    else if (direction && (direction !== previous || untilRepeat <= 0)) {
      untilRepeat = direction === previous ? MENU_REPEAT.interval : MENU_REPEAT.delay;
      navigate(direction);
    }
  }

  return (all, seconds) => {
    if (!wasConnected && !all.some(isUsable)) return false;
    const pads = all.filter(isUsable);
    wasConnected = pads.length > 0;
    if (!wasConnected && controls.device === "gamepad") controls.device = "keyboard";

    for (let button = 0; button < BUTTON_COUNT; button++) {
      const pressed = pads.some((pad) => pad.buttons[button]?.pressed);
      if (pressed === down[button]) continue;
      down[button] = pressed;
      if (pressed) press(button);
      else controls.release(`Pad${button}`);
    }

    const move = stick(pads, 0);
    const [right, up] = stick(pads, 2);
    if (move[0] || move[1] || right || up) controls.device = "gamepad";
    steerMenu(move, seconds);
    controls.sticks.gamepad = controls.enabled ? move : [0, 0];
    // Squaring the tilt leaves most of the stick's travel for fine aim.
    const amount = Math.hypot(right, up) * seconds;
    controls.turn(right * amount * LOOK_SPEED.right, up * amount * LOOK_SPEED.up);
    controls.zoom((Number(down[DPAD.down]) - Number(down[DPAD.up])) * ZOOM_NOTCHES_PER_SECOND * seconds);
    return wasConnected;
  };
}

/** Gives a function that looks the pads over, and speaks once of each that cannot be used. */
export function unmappedPadWarner(warn: (message: string) => void): (pads: readonly (Pad | null)[]) => void {
  const named = new Set<string>();
  return (pads) => {
    for (const pad of pads) {
      if (!pad?.connected || pad.mapping === "standard" || named.has(pad.id)) continue;
      named.add(pad.id);
      warn(
        `${pad.id}: the browser does not know this gamepad's layout, so it cannot be used. ` +
          "Try its XInput mode, or another browser.",
      );
    }
  };
}

function isUsable(pad: Pad | null): pad is Pad {
  return pad !== null && pad.connected && pad.mapping === "standard";
}

/** Right and up on the first pad whose stick is pushed. */
function stick(pads: Pad[], firstAxis: number): [number, number] {
  const tilts = pads.map(({ axes }) => applyDeadZone(axes[firstAxis], -axes[firstAxis + 1]));
  return tilts.find(([x, y]) => x || y) ?? [0, 0];
}
