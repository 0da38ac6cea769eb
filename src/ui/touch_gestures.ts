// Where browsers read a finger otherwise than a player means it. Each mends every control of the page at once.

/** A finger that travels less than this many CSS pixels has not begun to drag. */
const TAP_PIXELS = 10;
const EARLY = { capture: true, passive: true };

/** Browsers send no click for a tap while another finger is down, such as a thumb on the stick. This sends it. */
export function listenForSecondFingers(): void {
  const starts = new Map<number, Touch>();
  let isCrowded = false;
  addEventListener("touchstart", ({ touches, changedTouches }) => {
    isCrowded = touches.length > 1;
    if (!isCrowded) starts.clear();
    for (const touch of changedTouches) starts.set(touch.identifier, touch);
  }, EARLY);
  addEventListener("touchend", (event) => {
    if (!isCrowded) return;
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      const start = starts.get(identifier);
      const control = target instanceof Element &&
        target.closest<HTMLElement>("button, label, summary, .toast");
      if (!start || !control) continue;
      if (Math.hypot(clientX - start.clientX, clientY - start.clientY) >= TAP_PIXELS) continue;
      // In case this browser does send a click of its own.
      if (event.cancelable) event.preventDefault();
      control.click();
    }
  }, { capture: true });
}

/** A finger on a slider. */
interface Hold {
  slider: HTMLInputElement;
  start: Touch;
  value: string;
  /** Where the browser would have put the slider. */
  withheld?: string;
  /** Unknown until it has moved. */
  meaning?: "slide" | "scroll";
}

/** A slider jumps to a finger as it lands. This holds it still until the finger slides along it, or lifts as a tap. */
export function guardSliders(): void {
  let hold: Hold | null = null;
  const heldFinger = ({ changedTouches }: TouchEvent): Touch | undefined =>
    [...changedTouches].find(({ identifier }) => identifier === hold?.start.identifier);

  addEventListener("touchstart", ({ target, changedTouches: [start] }) => {
    if (target instanceof HTMLInputElement && target.type === "range") {
      hold = { slider: target, start, value: target.value };
    }
  }, EARLY);
  addEventListener("touchmove", (event) => {
    const finger = heldFinger(event);
    if (!hold || !finger) return;
    const across = Math.abs(finger.clientX - hold.start.clientX);
    const down = Math.abs(finger.clientY - hold.start.clientY);
    if (Math.hypot(across, down) >= TAP_PIXELS) hold.meaning ??= across > down ? "slide" : "scroll";
  }, EARLY);
  addEventListener("input", (event) => {
    if (event.target !== hold?.slider || hold.meaning === "slide") return;
    event.stopPropagation();
    hold.withheld = hold.slider.value;
    hold.slider.value = hold.value;
  }, EARLY);
  for (const type of ["touchend", "touchcancel"] as const) {
    addEventListener(type, (event) => {
      if (!hold || !heldFinger(event)) return;
      const { slider, withheld, meaning } = hold;
      hold = null;
      if (type === "touchcancel" || meaning || withheld === undefined) return;
      slider.value = withheld;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }, EARLY);
  }
}
