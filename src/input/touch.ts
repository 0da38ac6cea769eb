// A thumb on the left of the screen is a stick, wherever it lands. One on the right looks around.
import { isHeldAction } from "./bindings.ts";
import type { Controls } from "./controls.ts";
import { applyDeadZone } from "./gamepad.ts";

/** The share of the screen's width that starts a stick. */
const STICK_SIDE = 0.45;
/** CSS pixels from the stick's centre to full tilt, and to a sprint. */
const STICK_RADIUS = 48;
const SPRINT_RADIUS = 84;
const DEGREES_PER_PIXEL = 0.35;

/** Where to draw the stick, in CSS pixels. */
export interface StickView {
  centre: [number, number];
  knob: [number, number];
  sprinting: boolean;
}

/** Any element of the page with a `data-action` attribute is a button for that action. */
export function listenToTouch(
  controls: Controls,
  surface: HTMLElement,
  showStick: (view: StickView | null) => void,
  signal: AbortSignal,
): void {
  /** What each finger that is down does when it moves or lifts. */
  const fingers = new Map<number, { move?(event: PointerEvent): void; lift?(): void }>();
  let stickHeld = false;

  function holdStick({ pointerId, clientX, clientY }: PointerEvent): void {
    const centre: [number, number] = [clientX, clientY];
    stickHeld = true;
    showStick({ centre, knob: [0, 0], sprinting: false });
    fingers.set(pointerId, {
      move(event: PointerEvent): void {
        const [x, y] = [event.clientX - centre[0], event.clientY - centre[1]];
        const distance = Math.hypot(x, y);
        const sprinting = distance > SPRINT_RADIUS;
        if (controls.enabled) controls.sticks.touch = applyDeadZone(x / STICK_RADIUS, -y / STICK_RADIUS);
        if (sprinting) controls.press("Stick", "sprint");
        else controls.release("Stick");
        const scale = Math.min(1, STICK_RADIUS / distance);
        showStick({ centre, knob: [x * scale, y * scale], sprinting });
      },
      lift(): void {
        stickHeld = false;
        controls.sticks.touch.fill(0);
        controls.release("Stick");
        showStick(null);
      },
    });
  }

  function holdView(start: PointerEvent): void {
    let last = start;
    fingers.set(start.pointerId, {
      move(event: PointerEvent): void {
        const [right, up] = [event.clientX - last.clientX, last.clientY - event.clientY];
        controls.turn(right * DEGREES_PER_PIXEL, up * DEGREES_PER_PIXEL);
        last = event;
      },
    });
  }

  addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" || !(event.target instanceof Element)) return;
    controls.device = "touch";
    const action = event.target.closest<HTMLElement>("[data-action]")?.dataset.action;
    if (isHeldAction(action)) {
      const holder = `Finger${event.pointerId}`;
      controls.press(holder, action);
      fingers.set(event.pointerId, { lift: () => controls.release(holder) });
    } else if (event.target !== surface) return;
    else if (!stickHeld && event.clientX < innerWidth * STICK_SIDE) holdStick(event);
    else holdView(event);
    // Without this the browser follows up with mouse events, which would ask for the pointer.
    event.preventDefault();
  }, { signal });
  addEventListener("pointermove", (event) => fingers.get(event.pointerId)?.move?.(event), { signal });
  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, ({ pointerId }) => {
      fingers.get(pointerId)?.lift?.();
      fingers.delete(pointerId);
    }, { signal });
  }
  // A thumb at rest is a long press, which would open a menu.
  addEventListener("contextmenu", (event) => fingers.size > 0 && event.preventDefault(), {
    capture: true,
    signal,
  });
}
