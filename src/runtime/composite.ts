import { mat4, type ReadonlyMat4, type ReadonlyVec3 } from "gl-matrix";
import { createPlacement, type Placement } from "../math/placement.ts";
import type { Instance, Model, Runtime } from "../mod.ts";
import { indexOfName } from "./index_graph.ts";
import { type CompositeInfo, findPart } from "../protocol/composite.ts";
import { attach } from "./attachment.ts";
import { createMatrix, placementMatrix } from "../math/matrix.ts";
import type { Scene } from "../render/scene.ts";

export interface LoadedComposite {
  models: Model[];
  info: CompositeInfo;
}

export interface Part {
  /** It plays its own clips, apart from every other part. */
  readonly instance: Instance;
  /** Moves it from its link, and with it all that hangs on it. */
  readonly shift: Placement;
  /** As of the last `place`. */
  readonly world: mat4;
}

const shifted = createMatrix();

/** One instance of a .cvo: an instance of each part's model, hung on one another. */
export class Composite {
  readonly parts: Part[];
  readonly info: CompositeInfo;
  #isPlaced = false;

  constructor(readonly runtime: Runtime, { models, info }: LoadedComposite) {
    this.info = info;
    this.parts = info.parts.map(({ model, clip }) => {
      const instance = runtime.spawn(models[model]);
      if (clip !== null) instance.play(clip);
      return { instance, shift: createPlacement(), world: createMatrix() };
    });
  }

  /** The part with this block name or Id. */
  part(nameOrId: string | number): Part {
    const { parts, file } = this.info;
    const names = (): string[] => parts.map(({ name, id }) => name || String(id ?? ""));
    return this.parts[findPart(parts, nameOrId)] ??
      this.parts[indexOfName("part", String(nameOrId), names(), file)];
  }

  /** Works out where every part is, from the poses that are to be drawn. False until the first have come. */
  place(world: ReadonlyMat4): boolean {
    if (this.parts.some(({ instance }) => instance.slot < 0)) return this.#isPlaced = false;
    for (const index of this.info.parentsFirst) {
      const part = this.parts[index];
      const { link } = this.info.parts[index];
      if (link) attach(part.world, this.parts[link.parent].world, this.parts[link.parent].instance, link);
      else mat4.copy(part.world, world);
      mat4.multiply(part.world, part.world, placementMatrix(shifted, part.shift));
    }
    return this.#isPlaced = true;
  }

  draw(scene: Scene, color: ReadonlyVec3, flash = 0): void {
    if (this.#isPlaced) {
      for (const { instance, world } of this.parts) scene.add(instance, world, color, flash);
    }
  }

  dispose(): void {
    for (const { instance } of this.parts) this.runtime.remove(instance);
  }
}
