// Names over points in the scene. One that would cover another is lifted clear, on a line down to its point.
import { mat4, vec3 } from "gl-matrix";
import type { AttachmentPoint } from "../game/attachment_points.ts";
import { watchPageSize } from "../render/canvas_size.ts";
import { element, textOf, visibilityOf, whenChanged } from "./dom.ts";
import type { MarkerCamera } from "./marker.ts";

/** In CSS pixels from the canvas's top left. */
export interface Label {
  name: string;
  x: number;
  y: number;
  /** From the point up to the label's lower edge. */
  lift: number;
}

/** As labels.css has them, in pixels. The font is monospaced, so no label need be measured. */
export const LABEL = { height: 17, characterWidth: 6.7, padding: 10 } as const;
const LEAST_LIFT = 10;
/** Past these the names would hide the scene, so the farther points keep only their axes. */
const MOST_LABELS = 48, MOST_ROWS = 8;
/** Metres beyond the nearest point. */
const LABELLED_DEPTH = 20;

export function layOutLabels(
  points: readonly AttachmentPoint[],
  camera: MarkerCamera,
  width: number,
  height: number,
): Label[] {
  const focalLength = height / 2 / Math.tan(camera.fieldOfView * Math.PI / 360);
  const seen = points.map(({ name, matrix }) => {
    const [right, up, behind] = vec3.transformMat4([], mat4.getTranslation([], matrix), camera.view);
    const [x, y] = [width / 2 - right * focalLength / behind, height / 2 + up * focalLength / behind];
    return { name, x, y, depth: -behind };
  }).filter(({ x, y, depth }) => depth > 0 && x >= 0 && x <= width && y >= 0 && y <= height)
    .sort((a, b) => a.depth - b.depth);

  // From the bottom up, so that labels keep the order of their points.
  const near = seen.filter(({ depth }) => depth < seen[0].depth + LABELLED_DEPTH).slice(0, MOST_LABELS);
  const labels: Label[] = [];
  for (const { name, x, y } of near.sort((a, b) => b.y - a.y)) {
    const lifts = Array.from({ length: MOST_ROWS }, (_, row) => LEAST_LIFT + row * LABEL.height);
    const lift = lifts.find((lift) => !labels.some((other) => overlap({ name, x, y, lift }, other)));
    if (lift !== undefined) labels.push({ name, x, y, lift });
  }
  // Each is then painted over the lines of those above it.
  return labels.reverse();
}

function overlap(a: Label, b: Label): boolean {
  const end = ({ name, x }: Label): number => x + name.length * LABEL.characterWidth + LABEL.padding;
  return a.x < end(b) && b.x < end(a) && Math.abs(a.y - a.lift - (b.y - b.lift)) < LABEL.height;
}

/** Gives a function that labels `points`, and takes away the labels of the frame before. */
export function createLabels(
  canvas: HTMLCanvasElement,
): (points: readonly AttachmentPoint[], camera: MarkerCamera) => void {
  const root = element("div", "labels");
  canvas.after(root);
  const size = watchPageSize(canvas);
  const slots: ((label?: Label) => void)[] = [];

  return (points, camera) => {
    if (points.length === 0 && root.hidden) return;
    root.hidden = points.length === 0;
    const labels = layOutLabels(points, camera, size.width, size.height);
    while (slots.length < labels.length) slots.push(createSlot(root));
    slots.forEach((show, index) => show(labels[index]));
  };
}

function createSlot(parent: HTMLElement): (label?: Label) => void {
  const name = element("span", "");
  const root = parent.appendChild(element("div", "label", name));
  const setName = textOf(name), setVisible = visibilityOf(root);
  const setPlace = whenChanged((place: string) => root.style.translate = place);
  const setLift = whenChanged((lift: number) => root.style.paddingBottom = `${lift}px`);
  return (label) => {
    setVisible(label !== undefined);
    if (!label) return;
    setName(label.name);
    setPlace(`${Math.round(label.x)}px ${Math.round(label.y - label.lift - LABEL.height)}px`);
    setLift(label.lift);
  };
}
