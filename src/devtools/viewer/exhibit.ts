import type { AttachmentPoint } from "../../game/attachment_points.ts";
import type { Scene } from "../../render/scene.ts";
import type { Bounds, Rig } from "./bounds.ts";

/** The clock of what is on show. Its clips follow it, so it can be stopped, slowed or set. */
export interface Transport {
  playing: boolean;
  speed: number;
  /** Seconds. */
  time: number;
}

/** What the viewer shows. */
export interface Exhibit {
  readonly transport: Transport;
  /** Seconds, of the clip that the transport spans. */
  readonly duration: number;
  /** Moves on by `seconds` of real time, and sets what the worker is to pose next. */
  advance(seconds: number): void;
  /** Draws the last pose, and gives its bounds in the world. It draws nothing, and gives `null`, before the first. */
  draw(scene: Scene): Bounds | null;
  rigs(): Rig[];
  points(): AttachmentPoint[];
  dispose(): void;
}
