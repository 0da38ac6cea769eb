// The marker over the place to go. While that is out of view, it is an arrow toward it.
import { RADIANS } from "../math/angles.ts";
import { type ReadonlyMat4, type ReadonlyVec3, vec3 } from "gl-matrix";
import { element, visibilityOf, whenChanged } from "./dom.ts";
import { icon } from "./icons.ts";

export interface MarkerCamera {
  view: ReadonlyMat4;
  /** Vertical, in degrees. */
  fieldOfView: number;
}

export interface MarkerPlace {
  /** Pixels right of and below the middle of the screen. */
  x: number;
  y: number;
  /** Degrees clockwise from pointing right, or null while the target is in view. */
  pointing: number | null;
}

/** The marker stays within an ellipse of this share of the screen, which keeps it clear of the corners. */
const ORBIT = { width: 0.86, height: 0.56 };
/** Closer than this, the place itself is plain to see. */
const HIDE_WITHIN_METRES = 3;

const inView = vec3.create();

export function placeMarker(
  target: ReadonlyVec3,
  camera: MarkerCamera,
  width: number,
  height: number,
): MarkerPlace {
  const [right, up, behind] = vec3.transformMat4(inView, target, camera.view);
  const focalLength = height / 2 / Math.tan(camera.fieldOfView * Math.PI / 360);
  const inFront = behind < 0;
  // Behind the camera, the arrow gives the way to turn, with straight down meaning straight behind.
  const x = inFront ? right * focalLength / -behind : right;
  const y = inFront ? -up * focalLength / -behind : behind + 1e-6;
  const reach = Math.hypot(x / (width * ORBIT.width / 2), y / (height * ORBIT.height / 2));
  if (inFront && reach <= 1) return { x, y, pointing: null };
  return { x: x / reach, y: y / reach, pointing: Math.atan2(y, x) / RADIANS };
}

/** Gives a function that shows it. `metres` are those to the goal, which may lie round a corner from `target`. */
export function createMarker(
  parent: HTMLElement,
): (target: ReadonlyVec3 | null, camera: MarkerCamera, metres: number) => void {
  const [diamond, arrow] = [icon("diamond"), icon("arrow")];
  const distance = element("span", "");
  const root = element("div", "marker", distance, diamond, arrow);
  root.hidden = true;
  parent.append(root);

  // Reading the window's size can force a layout, so it is not read in a frame.
  let size = [innerWidth, innerHeight];
  addEventListener("resize", () => size = [innerWidth, innerHeight]);
  const setVisible = visibilityOf(root);
  const setPlace = whenChanged((place: string) => root.style.translate = place);
  const setMetres = whenChanged((metres: number) => distance.textContent = `${metres} m`);
  const setPointing = whenChanged((degrees: number | null) => {
    root.classList.toggle("pointing", degrees !== null);
    arrow.style.rotate = `${degrees ?? 0}deg`;
  });

  return (target, camera, metres) => {
    if (!target || metres < HIDE_WITHIN_METRES) return setVisible(false);
    const place = placeMarker(target, camera, size[0], size[1]);
    setVisible(true);
    setPlace(`${Math.round(place.x)}px ${Math.round(place.y)}px`);
    setMetres(Math.round(metres));
    setPointing(place.pointing && Math.round(place.pointing));
  };
}
