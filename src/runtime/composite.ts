import { mat4 } from "gl-matrix";
import { createPlacement, type Placement } from "../math/placement.ts";
import type { Runtime } from "./runtime.ts";
import { indexOfName } from "./index_graph.ts";
import { type CompositeInfo, findPart } from "../protocol/composite.ts";
import { createMatrix, placementMatrix } from "../math/matrix.ts";
import type { Part } from "./part.ts";
import type { Numbers } from "../math/vector.ts";
import type { LoadedComposite } from "../protocol/messages.ts";

/** It plays its own clips, apart from every other part. */
export interface LinkedPart extends Part {
  /** Moves it from its link, and with it all that hangs on it. */
  readonly shift: Placement;
}

const shifted = createMatrix();

/** One instance of a .cvo: an instance of each part's model, hung on one another. Place it, and draw its parts. */
export class Composite {
  readonly parts: readonly LinkedPart[];
  readonly info: CompositeInfo;

  constructor(readonly runtime: Runtime, { models, info }: LoadedComposite) {
    this.info = info;
    this.parts = info.parts.map(({ model, clip }) => {
      const instance = runtime.spawn(models[model]);
      if (clip !== null) instance.play(clip);
      return { instance, shift: createPlacement(), world: createMatrix() };
    });
  }

  /** The part with this block name or Id. */
  part(nameOrId: string | number): LinkedPart {
    const { parts, file } = this.info;
    const names = (): string[] => parts.map(({ name, id }) => name || String(id ?? ""));
    return this.parts[findPart(parts, nameOrId)] ??
      this.parts[indexOfName("part", String(nameOrId), names(), file)];
  }

  /** Works out where every part is, from the poses that are to be drawn. False until the first have come. */
  place(world: Numbers): boolean {
    if (this.parts.some(({ instance }) => !instance.isPosed)) return false;
    for (const index of this.info.parentsFirst) {
      const part = this.parts[index];
      const { link } = this.info.parts[index];
      if (link) {
        this.parts[link.parent].instance.attachment(part.world, this.parts[link.parent].world, link.node);
      } else mat4.copy(part.world, world);
      mat4.multiply(part.world, part.world, placementMatrix(shifted, part.shift));
    }
    return true;
  }

  dispose(): void {
    for (const { instance } of this.parts) this.runtime.remove(instance);
  }
}
