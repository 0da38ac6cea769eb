import { assertAlmostEquals, assertEquals } from "@std/assert";
import { idleIntent } from "../../src/character/intent.ts";
import { Controls } from "../../src/input/controls.ts";
import {
  applyDeadZone,
  gamepadReader,
  type Navigation,
  type Pad,
  unmappedPadWarner,
} from "../../src/input/gamepad.ts";
import { readSettings } from "../../src/input/settings.ts";

function createControls(stored = {}): Controls {
  return new Controls(readSettings(stored), () => {});
}

function pad(axes: number[], mapping: Pad["mapping"] = "standard"): Pad {
  return { id: "Pedals", connected: true, mapping, axes, buttons: [] };
}

Deno.test("two taps between steps reach the rules as two presses", () => {
  const controls = createControls();
  for (let tap = 0; tap < 2; tap++) {
    controls.press("Mouse0", "attack");
    controls.release("Mouse0");
  }
  assertEquals(Array.from({ length: 5 }, () => controls.next().attack), [true, false, true, false, false]);
});

Deno.test("an action held by two keys lasts until both are up", () => {
  const controls = createControls();
  controls.press("KeyW", "forward");
  controls.press("ArrowUp", "forward");
  controls.next();
  controls.release("KeyW");
  assertEquals(controls.next().move, [0, 1]);
  controls.release("ArrowUp");
  assertEquals(controls.next().move, [0, 0]);
});

Deno.test("a diagonal is no faster, and the walk key gives a third", () => {
  const controls = createControls();
  controls.press("KeyW", "forward");
  controls.press("KeyA", "left");
  assertEquals(controls.next().move, [-0.707, 0.707]);
  controls.press("KeyC", "walk");
  assertAlmostEquals(Math.hypot(...controls.next().move), 1 / 3, 2e-3);
});

Deno.test("look is pending until a step takes it, and follows the settings", () => {
  const controls = createControls({ sensitivity: 2, invertY: true });
  controls.turn(3, 1);
  assertEquals(controls.pendingLook, [6, -2]);
  assertEquals(controls.next().look, [6, -2]);
  assertEquals(controls.pendingLook, [0, 0]);
});

Deno.test("turns too small for one step add up and are not lost", () => {
  const controls = createControls();
  let total = 0;
  for (let step = 0; step < 1000; step++) {
    controls.turn(0.0003, 0);
    total += controls.next().look[0];
  }
  assertAlmostEquals(total, 0.3, 1e-3);
});

Deno.test("nothing reaches the game while a menu has the devices", () => {
  const controls = createControls();
  controls.press("KeyW", "forward");
  controls.enabled = false;
  controls.press("Space", "jump");
  controls.turn(10, 10);
  controls.zoom(1);
  controls.enabled = true;
  assertEquals([controls.next(), controls.takeZoom()], [idleIntent(), 0]);
});

Deno.test("the dead zone is round, keeps the direction and rises from zero", () => {
  assertEquals(applyDeadZone(0.12, -0.12), [0, 0]);
  assertEquals(applyDeadZone(NaN, 0), [0, 0]);
  assertAlmostEquals(applyDeadZone(0.181, 0)[0], 0, 0.002);
  const [x, y] = applyDeadZone(0.1, 0.8);
  assertAlmostEquals(y / x, 8);
  assertAlmostEquals(Math.hypot(...applyDeadZone(1, 1)), 1);
});

Deno.test("a stick turns the view as far in a second at any frame rate", () => {
  for (const rate of [20, 60, 240]) {
    const controls = createControls();
    const read = gamepadReader(controls, () => {});
    for (let frame = 0; frame < rate; frame++) read([pad([0, 0, 1, 0])], 1 / rate);
    assertEquals(controls.next().look, [200, 0]);
  }
});

Deno.test("a pedal or a wheel, whose axes rest off centre, is not taken for a gamepad", () => {
  const controls = createControls();
  gamepadReader(controls, () => {})([pad([1, -1, 1, 1], "")], 1);
  assertEquals(controls.next(), idleIntent());
});

Deno.test("a stick repeats in a menu, unless it was pushed before the menu opened", () => {
  const controls = createControls();
  const moves: Navigation[] = [];
  const read = gamepadReader(controls, (move) => moves.push(move));
  read([pad([0, -1, 0, 0])], 0.1);
  controls.enabled = false;
  read([pad([0, -1, 0, 0])], 1);
  assertEquals(moves, []);
  for (const seconds of [0.1, 0.1, 0.35]) read([pad([0, 1, 0, 0])], seconds);
  assertEquals(moves, ["down", "down"]);
});

Deno.test("a gamepad with no standard mapping is spoken of once, by name", () => {
  const messages: string[] = [];
  const look = unmappedPadWarner((message) => messages.push(message));
  look([null, pad([0, 0])]);
  assertEquals(messages, []);
  for (let frame = 0; frame < 3; frame++) look([pad([0, 0], "")]);
  assertEquals(messages.map((message) => message.split(":")[0]), ["Pedals"]);
});

Deno.test("dropped presses are forgotten until they are made again, and he runs on", () => {
  const controls = createControls();
  for (const action of ["forward", "sprint", "jump", "dodge"] as const) controls.press(action, action);
  controls.dropPresses();
  assertEquals(controls.next(), { ...idleIntent(), move: [0, 1], sprint: true });
  controls.press("jump", "jump");
  assertEquals(controls.next().jump, true);
});
