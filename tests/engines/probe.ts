// Runs in the page, before its own scripts. It keeps the page's errors and owns its clock, so that every engine
// draws the same moment however slow it is.

export interface Probe {
  /** What has been thrown, logged as an error, or left as GL's error. */
  errors: string[];
  /** Gives frames of `seconds` each until `isDone`. It rejects as soon as there is an error. */
  runUntil(isDone: () => unknown, seconds: number): Promise<void>;
  /** The next frame that is drawn, with no time passing: its RGBA bytes, and a PNG of it as a data URL. */
  picture(): Promise<{ pixels: number[]; png: string }>;
}

/** It is sent as text, so it can use nothing from outside itself. */
export function installProbe(width: number, height: number): void {
  const errors: string[] = [];
  const logError = console.error;
  console.error = (...values) => {
    errors.push(values.join(" "));
    logError(...values);
  };
  addEventListener("error", (event) => errors.push(event.message ?? `${event.target} did not load`), true);
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));

  const quality = new URLSearchParams(location.search).get("quality");
  if (quality) localStorage.setItem("footwork.settings", JSON.stringify({ version: 1, quality }));

  // Each driver filters anisotropically in its own way, and Mesa's software one takes seconds a frame.
  const { getExtension } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getExtension = function (this: WebGL2RenderingContext, name: string) {
    return name.endsWith("anisotropic") ? null : Reflect.apply(getExtension, this, [name]);
  };

  const nextFrame = requestAnimationFrame.bind(globalThis);
  const waiting: FrameRequestCallback[] = [];
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  let now = 0;

  const drawers = new Set<WebGL2RenderingContext>();
  const { drawArrays } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArrays = function (...args): void {
    drawers.add(this);
    drawArrays.apply(this, args);
  };

  // `isDone` is asked in the frame's own task, while its picture can still be read.
  const runUntil: Probe["runUntil"] = (isDone, seconds) =>
    new Promise((resolve, reject) => {
      nextFrame(function frame(): void {
        drawers.clear();
        now += seconds * 1000;
        for (const callback of waiting.splice(0)) callback(now);
        for (const gl of drawers) {
          const error = gl.getError();
          if (error !== gl.NO_ERROR) errors.push(`GL error 0x${error.toString(16)}`);
        }
        const shown = document.querySelectorAll(
          ".fatal, .toast.error, .toast.warning, #boot-message:not(:empty)",
        );
        errors.push(...Array.from(shown, ({ textContent }) => textContent));
        if (errors.length > 0) reject(new Error(errors.join("\n")));
        else if (isDone()) resolve();
        else nextFrame(frame);
      });
    });

  async function picture(): ReturnType<Probe["picture"]> {
    const copy = Object.assign(document.createElement("canvas"), { width, height });
    const context = copy.getContext("2d", { willReadFrequently: true })!;
    await runUntil(() => {
      for (const { canvas } of drawers) context.drawImage(canvas, 0, 0, width, height);
      return drawers.size > 0;
    }, 0);
    return { pixels: Array.from(context.getImageData(0, 0, width, height).data), png: copy.toDataURL() };
  }

  Object.assign(globalThis, { probe: { errors, runUntil, picture } satisfies Probe });
}
