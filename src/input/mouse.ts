import { actionOf } from "./bindings.ts";
import type { Controls } from "./controls.ts";
import { pressBinding } from "./keyboard.ts";
import { spikeFilter } from "./spike_filter.ts";

/** A press that travels less than this is a click and not a drag. */
const CLICK_PIXELS = 5;
const REFUSALS_TO_GIVE_UP = 2;
/** A request for the lock that gets no answer in this time counts as refused. */
const ANSWER_MILLISECONDS = 1000;
/** One notch of a wheel in each `WheelEvent.deltaMode`: pixels, lines and pages. */
const WHEEL_NOTCH = [100, 3, 1];

export function wheelNotches({ deltaY, deltaMode }: WheelEvent): number {
  return deltaY / WHEEL_NOTCH[deltaMode];
}

export interface Pointer {
  readonly locked: boolean;
  /** Whether a click takes the mouse. While false, as under a panel that needs the cursor, dragging looks. */
  lockOnClick: boolean;
  /** Asks for the mouse. A refusal is harmless: the next click asks again. */
  lock(): Promise<boolean>;
  /** Gives the mouse back without pausing. */
  release(): void;
}

export function listenToMouse(controls: Controls, surface: HTMLElement, signal: AbortSignal): Pointer {
  const look = spikeFilter((x, y) =>
    controls.turn(x * controls.degreesPerPixel, -y * controls.degreesPerPixel)
  );
  let drag: { pixels: number; locking: Promise<boolean> } | null = null;
  let locked = false;
  let releasing = false;
  let refusedClicks = 0;

  const pointer: Pointer = {
    get locked(): boolean {
      return locked;
    },
    lockOnClick: true,
    lock: async () => locked || pointer.lockOnClick && await requestLock(surface),
    release(): void {
      releasing = document.pointerLockElement === surface;
      if (releasing) document.exitPointerLock();
    },
  };

  /** Where the lock keeps being refused, as in a sandboxed frame, clicks must still swing the sword. */
  async function clickWithoutLock(code: string, locking: Promise<boolean>): Promise<void> {
    if (await locking || ++refusedClicks < REFUSALS_TO_GIVE_UP) return;
    pressBinding(controls, code);
    controls.release(code);
  }

  document.addEventListener("pointerlockchange", () => {
    const wasLocked = locked;
    locked = document.pointerLockElement === surface;
    drag = null;
    refusedClicks = 0;
    // A menu may have opened while the request was under way.
    if (locked && !controls.enabled) pointer.release();
    if (locked || !wasLocked) return;
    controls.clear();
    if (!releasing) controls.command("pause");
    releasing = false;
  }, { signal });

  surface.addEventListener("mousedown", (event) => {
    controls.device = "keyboard";
    if (locked) return pressBinding(controls, `Mouse${event.button}`);
    drag = { pixels: 0, locking: pointer.lock() };
  }, { signal });
  addEventListener("mousemove", (event) => {
    if (event.buttons === 0) drag = null;
    if (drag) drag.pixels += Math.hypot(event.movementX, event.movementY);
    if (locked || drag) look(event.movementX, event.movementY, event.timeStamp);
  }, { signal });
  addEventListener("mouseup", (event) => {
    const code = `Mouse${event.button}`;
    if (drag && drag.pixels < CLICK_PIXELS && pointer.lockOnClick) clickWithoutLock(code, drag.locking);
    controls.release(code);
    drag = null;
    // The side buttons would otherwise leave the page.
    if (locked) event.preventDefault();
  }, { signal });
  addEventListener("contextmenu", (event) => {
    if (event.target === surface && actionOf(controls.settings.bindings, "Mouse2")) event.preventDefault();
    if (event.defaultPrevented) return;
    drag = null;
    controls.clear();
  }, { signal });
  surface.addEventListener("wheel", (event) => controls.zoom(wheelNotches(event)), { passive: true, signal });
  return pointer;
}

/** Raw movement has no acceleration and no stray reports, but some systems do not offer it. */
async function requestLock(surface: HTMLElement, raw = true): Promise<boolean> {
  try {
    const answer: Promise<void> | undefined = raw
      ? surface.requestPointerLock({ unadjustedMovement: true })
      : surface.requestPointerLock();
    return await (answer?.then(() => true) ?? lockEvent(surface));
  } catch (error) {
    return raw && (error as Error).name === "NotSupportedError" && requestLock(surface, false);
  }
}

/** Whether the lock was given, where the request returns no promise, as before Safari 18.4. */
function lockEvent(surface: HTMLElement): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (): void => resolve(document.pointerLockElement === surface);
    const signal = AbortSignal.timeout(ANSWER_MILLISECONDS);
    signal.addEventListener("abort", answer);
    document.addEventListener("pointerlockchange", answer, { signal });
    document.addEventListener("pointerlockerror", answer, { signal });
  });
}
