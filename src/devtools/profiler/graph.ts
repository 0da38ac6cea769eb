// The graph of frame time: a bar for each frame, with the main thread's spans stacked at its foot.
import { type FrameLog, FRAMES_KEPT, type Measure, SPANS } from "./frame_log.ts";
import { percentiles } from "./percentiles.ts";
import { element, textOf } from "../../ui/dom.ts";

const HEIGHT = 64;
/** The graph's top is one frame at 60 a second, doubled until most frames fit under it. */
const FRAME_MS = 1000 / 60, HEADROOM = 1.1;

export function createGraph(log: FrameLog): [HTMLElement, () => void] {
  const canvas = Object.assign(element("canvas", ""), { width: FRAMES_KEPT, height: HEIGHT });
  // Drawn on the CPU, so that it does not queue behind the game on the GPU.
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  const caption = element("figcaption", "");
  const setCaption = textOf(caption);

  function draw(): void {
    const frames = log.history("frame");
    const tall = percentiles(frames.filter(Number.isFinite)).p95 * HEADROOM;
    const top = FRAME_MS * 2 ** Math.max(Math.ceil(Math.log2(tall / FRAME_MS)), 0);
    const scale = HEIGHT / top, left = FRAMES_KEPT - frames.length;
    const style = getComputedStyle(canvas);
    const paint = (measure: Measure, bar: (value: number, frame: number) => [number, number]): void => {
      context.fillStyle = style.getPropertyValue(`--${measure}`);
      log.history(measure).forEach((value, frame) => {
        const [foot, height] = bar(value, frame);
        context.fillRect(left + frame, HEIGHT - foot - height, 1, height);
      });
    };

    context.clearRect(0, 0, FRAMES_KEPT, HEIGHT);
    paint("frame", (ms) => [0, ms * scale]);
    const stacked = frames.map(() => 0);
    for (const span of SPANS) {
      paint(span, (ms, frame) => [(stacked[frame] += ms * scale) - ms * scale, ms * scale]);
    }
    paint("worker", (ms) => [ms * scale, 1]);
    paint("late", (isLate) => [HEIGHT - 3, 3 * isLate]);
    setCaption(`${Math.round(top)} ms`);
  }

  return [element("figure", "", canvas, caption), draw];
}
