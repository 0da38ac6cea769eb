// Draws frames on a canvas: sizes it, keeps its quality in step with the frame rate, and survives a GPU reset.
import type { Appearance } from "../protocol/appearance.ts";
import { fitCanvas, watchPageSize } from "./canvas_size.ts";
import type { Frame } from "./frame.ts";
import { Governor } from "./governor.ts";
import { noObjects, type ObjectCounts } from "./gpu/owned.ts";
import { createPipeline, type Pipeline, type PipelineOptions } from "./gpu/pipeline.ts";
import { isSoftware, LADDER, PACING, type Quality, type Settings, type Tier, TIERS } from "./quality.ts";

export interface RendererOptions extends PipelineOptions {
  /** `"auto"` by default. */
  quality?: Quality;
  /** Settings that hold at every quality, such as `{ shadowSize: 0 }` or `{ detailTolerance: 0 }`. */
  overrides?: Partial<Settings>;
  /** While "auto" changes step, `draw` leaves the last picture up rather than block. Not for a caller who reads the canvas. */
  skipsFrames?: boolean;
}

export interface RenderStats {
  /** In the last frame, shadows included. */
  drawCalls: number;
  triangles: number;
  objects: ObjectCounts;
  /** The tier in use, which "auto" may have chosen. */
  tier: Tier;
  /** The canvas's pixels. */
  width: number;
  height: number;
  /** What the browser calls its GL renderer. */
  gpu: string;
  software: boolean;
  contextLost: boolean;
}

export interface Renderer {
  /**
   * Puts a model on the GPU in short tasks. Without this, the first frame that has it does all that work.
   * Where the browser cannot compile in parallel, the last picture stays up while a new shader is compiled.
   */
  prepare(appearance: Appearance): Promise<void>;
  /** Frees a model's GL objects. */
  release(appearance: Appearance): void;
  /** Sends the frame's poses. `draw` does so if this has not, so call it only to time the two apart. */
  upload(frame: Frame): void;
  draw(frame: Frame): void;
  setQuality(quality: Quality): void;
  stats(): RenderStats;
  dispose(): void;
}

const NO_WEBGL2 = "Footwork needs WebGL2, which this browser does not offer. " +
  "Turn on hardware acceleration in its settings, or try a current Chrome, Firefox or Safari.";

/**
 * Makes a renderer for a canvas. A model's images must stay open until it is released, because they are
 * uploaded again if the GL context is lost.
 *
 * @throws An error with a message for the player, if there is no WebGL2.
 *
 * @example
 * ```ts ignore
 * const renderer = createRenderer(canvas);
 * await renderer.prepare(appearance);
 * renderer.draw(frame);
 * ```
 */
export function createRenderer(canvas: HTMLCanvasElement, options: RendererOptions = {}): Renderer {
  const gl = canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    powerPreference: "high-performance",
  });
  if (!gl) throw new Error(NO_WEBGL2);
  const gpu = nameOf(gl);
  const software = isSoftware(gpu);
  const governor = new Governor(LADDER.length, software ? PACING.software : PACING.hardware);
  const ladder = LADDER.map((step): Settings => ({ ...step, ...options.overrides }));
  const page = watchPageSize(canvas);
  const tally = { drawCalls: 0, triangles: 0 };
  const listening = new AbortController();
  let quality = options.quality ?? "auto";
  let pipeline: Pipeline | null = null;
  let lastDrawnAt: number | null = null;
  /** The governor's step, once that has been prepared for. */
  let step = governor.step;

  const settings = (): Settings => ladder[quality === "auto" ? step : LADDER.indexOf(TIERS[quality])];

  /** Does some GL work, unless the context is lost. It can go at any call, and that is not an error. */
  const withPipeline = (work: (pipeline: Pipeline) => void): void => {
    if (!pipeline && (gl.isContextLost() || listening.signal.aborted)) return;
    try {
      work(pipeline ??= createPipeline(gl, options, tally));
    } catch (error) {
      if (!gl.isContextLost()) throw error;
    }
  };

  /** Gives the governor the time since the last frame. It hears of none until its last choice is in use. */
  const govern = (): void => {
    const now = quality === "auto" && step === governor.step ? performance.now() : null;
    if (now !== null && lastDrawnAt !== null) governor.record(now - lastDrawnAt, tally.triangles);
    lastDrawnAt = now;
    if (now === null || step === governor.step) return;
    if (!options.skipsFrames) return void (step = governor.step);
    const takeUp = (): void => {
      step = governor.step;
      lastDrawnAt = null;
    };
    // A shader that does not compile is thrown by the frame that needs it.
    Promise.resolve(pipeline?.prepareFor(ladder[governor.step])).then(takeUp, takeUp);
  };

  const dropPipeline = (): void => {
    pipeline?.dispose();
    pipeline = null;
  };

  canvas.addEventListener("webglcontextlost", (event) => {
    // Without this the browser never restores it.
    event.preventDefault();
    dropPipeline();
  }, { signal: listening.signal });

  return {
    async prepare(appearance): Promise<void> {
      let prepared: Promise<void> | undefined;
      withPipeline(({ models }) => prepared = models.prepare(appearance, settings()));
      await prepared;
    },
    release: (appearance) => pipeline?.models.release(appearance),
    upload: (frame) => withPipeline(({ uploadPoses }) => uploadPoses(frame)),
    draw(frame): void {
      govern();
      if (pipeline?.wouldRatherSkip(frame)) {
        lastDrawnAt = null;
        return;
      }
      tally.drawCalls = tally.triangles = 0;
      withPipeline(({ uploadPoses, draw }) => {
        fitCanvas(canvas, page, settings().maxPixels);
        uploadPoses(frame);
        draw(frame, settings(), page);
      });
    },
    setQuality(chosen): void {
      quality = chosen;
    },
    stats: () => ({
      ...tally,
      objects: pipeline?.countObjects() ?? noObjects(),
      tier: settings().tier,
      width: canvas.width,
      height: canvas.height,
      gpu,
      software,
      contextLost: gl.isContextLost(),
    }),
    dispose(): void {
      listening.abort();
      page.stop();
      dropPipeline();
    },
  };
}

function nameOf(gl: WebGL2RenderingContext): string {
  const name = String(gl.getParameter(gl.RENDERER));
  // Chrome and Safari give the real name only through an extension, which Firefox warns against.
  const unmasking = name.includes("WebKit") ? gl.getExtension("WEBGL_debug_renderer_info") : null;
  return unmasking ? gl.getParameter(unmasking.UNMASKED_RENDERER_WEBGL) : name;
}
