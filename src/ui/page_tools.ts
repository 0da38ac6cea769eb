// What the page needs of the viewer and the profiler. `main.ts` supplies them, so that play loads neither.
import type { AttachmentPoint } from "../game/attachment_points.ts";
import type { Wanderers } from "../game/crowd/wanderers.ts";
import type { Wardrobe } from "../game/wardrobe.ts";
import type { LoadedComposite, LoadedHero, Runtime } from "../mod.ts";
import type { Frame } from "../render/frame.ts";
import type { Renderer } from "../render/renderer.ts";
import type { Shell } from "./shell.ts";

export interface PageTools {
  createProfiler(profiled: Profiled): Profiler;
  loadViewer(options: ViewerOptions): Promise<PageViewer>;
}

export interface Profiled {
  runtime: Runtime;
  renderer: Pick<Renderer, "stats">;
  canvas: HTMLCanvasElement;
  crowd: Wanderers;
  /** Frees the cursor, for the slider. */
  releasePointer(): void;
}

export interface Profiler {
  toggle(): Promise<void>;
  /** Call it at the start of each span, in order. */
  enter(span: "input" | "rules" | "upload" | "draw"): void;
  endFrame(): void;
}

export interface ViewerOptions {
  canvas: HTMLCanvasElement;
  shell: Shell;
  wardrobe: Wardrobe;
  /** Shared with the game. */
  overlays: { points: boolean };
}

export interface PageViewer {
  readonly isOpen: boolean;
  toggle(): void;
  close(): void;
  showComposite(loaded: LoadedComposite): void;
  follow(hero: LoadedHero, isReload: boolean): void;
  advance(seconds: number): void;
  describe(): Frame | null;
  points(): AttachmentPoint[];
}
