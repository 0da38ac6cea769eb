// The scene that all the engines play, and what each must offer to be timed.
import type { Sources } from "../../src/game/content.ts";
import type { GameMode } from "../../src/input/modes.ts";

export const CANVAS = { width: 320, height: 180 } as const;
/** The shadow map's texels, and metres from its middle to its edge. */
export const SHADOW = { size: 512, reach: 30 } as const;
/** What the meshes are cut to. */
export const TRIANGLES = { character: 200, sword: 16 } as const;

/** The scene moves on by this much in each frame however long the frame took, so all the engines play the same. */
export const FRAME_SECONDS = 1 / 60;
/** The hero runs in a circle with his sword drawn, turning so many degrees to the right in each frame. */
export const HERO_TURN = 1;

/** The names of the marks that the page leaves in a trace. */
export const MARKS = { frame: "frame", wait: "wait", start: "start", end: "end" } as const;

/** Footwork with its own renderer; three.js drawing through "footwork/three"; three.js alone; and three.js with InstancedMesh2. */
export const ENGINES = ["footwork", "adapter", "three", "instancedMesh2"] as const;

export type EngineName = typeof ENGINES[number];

export interface Staging {
  canvas: HTMLCanvasElement;
  sources: Sources;
  crowd: number;
  /** Whether meshes are cut to `TRIANGLES`. */
  cut: boolean;
  /** The game to play in place of the scene. Only Footwork has it. */
  mode?: GameMode;
}

export interface Counts {
  /** In the last frame, shadows included. */
  drawCalls: number;
  triangles: number;
  /** In the last frame. Ours count the level and the swords too. */
  posed: number;
  /** Since the scene began. */
  latePoses: number;
  /** The joints of one character. */
  joints: number;
}

export interface Engine {
  frame(): void;
  counts(): Counts;
  /** Does whatever is not part of a load, and gives what loads the hero. That ends once he has been drawn. */
  prepareLoad(sources: Sources): Promise<() => Promise<void>>;
  /** Opens the profiler, where there is one, so that a trace has its spans. */
  showSpans?(): void;
}

export function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}
