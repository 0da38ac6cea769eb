import { type ReadonlyMat4, type ReadonlyVec3, vec3 } from "gl-matrix";
import { addRibbon, type Effects, type RibbonEdge } from "../../render/effects.ts";

const SECONDS = 0.2;
const OPACITY = 0.95;
/** The fraction of the blade that leaves no trail. */
const HILT = 0.2;
/** Radians: a wider sweep between two frames is filled in, so that the arc is round at any frame rate. */
const WIDEST_PIECE = 0.12;

interface Edge extends RibbonEdge {
  time: number;
}

/** The arc that a blade leaves in the air. */
export class Trail {
  #edges: Edge[] = [];

  constructor(readonly color: ReadonlyVec3 = [0.9, 1.6, 3]) {}

  /** Adds the blade as it is at `time`. `grip` has +Y along the blade, which is `reach` metres long. */
  extend(grip: ReadonlyMat4, reach: number, time: number): void {
    const along = (fraction: number): vec3 => vec3.transformMat4([], [0, fraction * reach, 0], grip);
    const edge: Edge = { base: along(HILT), tip: along(1), opacity: 1, time };
    const last = this.#edges.at(-1);
    if (last) this.#fill(last, edge);
    this.#edges.push(edge);
  }

  draw(effects: Effects, time: number): void {
    if (this.#edges.length === 0) return;
    this.#edges = this.#edges.filter((edge) =>
      (edge.opacity = OPACITY * (1 - (time - edge.time) / SECONDS)) > 0
    );
    for (let index = 1; index < this.#edges.length; index++) {
      addRibbon(effects, this.#edges[index - 1], this.#edges[index], this.color);
    }
  }

  #fill(from: Edge, to: Edge): void {
    const [before, after] = [from, to].map(({ base, tip }) => vec3.subtract([], tip, base));
    const pieces = Math.ceil(vec3.angle(before, after) / WIDEST_PIECE);
    for (let piece = 1; piece < pieces; piece++) {
      const share = piece / pieces;
      const base = vec3.lerp([], from.base, to.base, share);
      const blade = vec3.normalize([], vec3.lerp([], before, after, share));
      const tip = vec3.scaleAndAdd([], base, blade, vec3.length(after));
      this.#edges.push({ base, tip, opacity: 1, time: from.time + (to.time - from.time) * share });
    }
  }
}
