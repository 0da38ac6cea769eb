// Dragging turns the view. A second finger, the right button or Shift slides it, and a pinch or the wheel zooms.
import { wheelNotches } from "../../input/mouse.ts";
import type { Orbit } from "./orbit.ts";

const DEGREES_PER_PIXEL = 0.4;
/** For a pinch that doubles the space between the fingers. */
const NOTCHES_PER_DOUBLING = 5;

export function listenForGestures(surface: HTMLElement, orbit: Orbit): void {
  const pointers = new Map<number, PointerEvent>();
  const apart = (a: PointerEvent, b: PointerEvent): number =>
    Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  surface.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId));
  surface.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) orbit.zoom(NOTCHES_PER_DOUBLING * Math.log2(apart(last, other) / apart(event, other)));
    if (other || event.shiftKey || event.buttons > 1) {
      const pixels = surface.clientHeight * pointers.size;
      orbit.pan(-right / pixels, down / pixels);
    } else orbit.turn(right * DEGREES_PER_PIXEL, -down * DEGREES_PER_PIXEL);
  });
  surface.addEventListener("wheel", (event) => orbit.zoom(wheelNotches(event)), { passive: true });
  surface.addEventListener("dblclick", () => orbit.reset());
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
}
