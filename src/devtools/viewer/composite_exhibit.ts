import type { ReadonlyVec3 } from "gl-matrix";
import { ENEMY_COLOR } from "../../game/quest/actor.ts";
import { createMatrix } from "../../math/matrix.ts";
import { type AttachmentPoint, compositePoints } from "../../game/attachment_points.ts";
import { Composite } from "../../runtime/composite.ts";
import type { LoadedComposite } from "../../mod.ts";
import type { Scene } from "../../render/scene.ts";
import type { Store } from "../../game/store.ts";
import { type Bounds, boundsOf, type Rig } from "./bounds.ts";
import type { Exhibit, Transport } from "./exhibit.ts";

/** A composite whose parts each loop a clip. Its models are freed with it. */
export class CompositeExhibit implements Exhibit {
  readonly transport: Transport = { playing: true, speed: 1, time: 0 };
  readonly composite: Composite;
  /** Linear RGB. */
  color: ReadonlyVec3 = ENEMY_COLOR;
  readonly #world = createMatrix();
  #isStanding = false;

  constructor(readonly store: Store, readonly loaded: LoadedComposite) {
    this.composite = new Composite(store.runtime, loaded);
  }

  get duration(): number {
    return Math.max(0, ...this.composite.parts.map(({ instance }) => instance.layer().duration));
  }

  advance(seconds: number): void {
    const { transport } = this;
    if (transport.playing) transport.time += seconds * transport.speed;
    for (const { instance } of this.composite.parts) instance.layer().seek(transport.time);
  }

  draw(scene: Scene): Bounds | null {
    const { composite } = this, { poses } = this.store.runtime.shown;
    if (!composite.place(this.#world)) return null;
    if (!this.#isStanding) {
      // It stands on its unlinked parts. A linked one, such as a lift's shaft, may well go under the ground.
      const roots = composite.parts.filter((_, index) => !composite.info.parts[index].link);
      this.#world[13] = Math.max(-boundsOf(poses, roots).min[1], 0);
      this.#isStanding = composite.place(this.#world);
    }
    scene.addParts(composite.parts, this.color);
    return boundsOf(poses, composite.parts);
  }

  rigs(): Rig[] {
    return [...this.composite.parts];
  }

  points(): AttachmentPoint[] {
    return compositePoints(this.composite);
  }

  dispose(): void {
    this.store.free(this.loaded.models);
  }
}
