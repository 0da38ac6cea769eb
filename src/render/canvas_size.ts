// Matches a canvas's pixels to its size on the page.

/** The canvas's size in CSS pixels. It is observed, because asking each frame would force a layout. */
export interface PageSize {
  width: number;
  height: number;
  stop(): void;
}

export function watchPageSize(canvas: HTMLCanvasElement): PageSize {
  const size = { width: canvas.width || 1, height: canvas.height || 1, stop: () => observer.disconnect() };
  const measure = (): void => {
    // A hidden canvas measures zero, and keeps its last size.
    size.width = canvas.clientWidth || size.width;
    size.height = canvas.clientHeight || size.height;
  };
  const observer = new ResizeObserver(measure);
  observer.observe(canvas);
  measure();
  return size;
}

/** Gives the canvas one pixel for each of the screen's, or fewer if that would pass `maxPixels`. */
export function fitCanvas(canvas: HTMLCanvasElement, page: PageSize, maxPixels: number): void {
  const ratio = Math.min(devicePixelRatio, Math.sqrt(maxPixels / (page.width * page.height)));
  const width = Math.max(1, Math.round(page.width * ratio));
  const height = Math.max(1, Math.round(page.height * ratio));
  if (canvas.width === width && canvas.height === height) return;
  const { clientWidth, clientHeight } = canvas;
  canvas.width = width;
  canvas.height = height;
  // A canvas that CSS does not size follows its pixels, and would grow without end.
  if (canvas.clientWidth !== clientWidth) canvas.style.width = `${clientWidth}px`;
  if (canvas.clientHeight !== clientHeight) canvas.style.height = `${clientHeight}px`;
}
