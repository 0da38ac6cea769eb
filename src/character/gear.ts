// What hangs on a character: his sword, and any props.
import { mat4 } from "gl-matrix";
import { requireFinite, requireFinites } from "../math/finite.ts";
import { createMatrix } from "../math/matrix.ts";
import type { Numbers } from "../math/vector.ts";
import type { LoadedHero } from "../protocol/messages.ts";
import type { Model } from "../protocol/model.ts";
import { findBone } from "../runtime/index_graph.ts";
import type { Matrix } from "../runtime/instance.ts";
import type { Part } from "../runtime/part.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { PosePipeline } from "./animation/pose_pipeline.ts";
import { clearFloor, gripMatrix } from "./animation/sword.ts";

export interface Sword extends Part {
  /** From grip space to the world: the origin is in the fist, and +Y runs along the blade. */
  readonly grip: Matrix;
}

/** Where a prop is on its bone, along and about the bone's own axes. */
export interface PropOptions {
  /** Metres, whatever the rig's scale. */
  position?: Numbers;
  /** A quaternion, x y z w. */
  rotation?: Numbers;
  /** Metres in one of the prop's units. 1 by default. */
  scale?: number;
}

/** Its `instance` can play clips of its own. */
export interface Prop extends Part {
  /** Takes it off him, and removes its instance. */
  drop(): void;
}

export class Gear {
  readonly #wearer: Part;
  readonly #sword: Sword | null;
  readonly #props = new Map<Prop, { node: number; offset: mat4 }>();

  constructor(readonly runtime: Runtime, readonly hero: LoadedHero, readonly pipeline: PosePipeline) {
    this.#wearer = { instance: pipeline.instance, world: pipeline.world };
    this.#sword = hero.sword && hero.model.hero.sockets &&
      {
        instance: runtime.spawn(hero.sword.model, { bones: [] }),
        world: createMatrix(),
        grip: createMatrix(),
      };
  }

  /** The sword, placed by the same reply as the one who wears it. */
  placeSword(): Sword | null {
    const sword = this.#sword, { model, sword: loaded } = this.hero;
    const { world, instance, handShare } = this.pipeline;
    if (!sword || !gripMatrix(sword.grip, world, instance, model.hero.sockets!, handShare)) return null;
    if (handShare === 0) clearFloor(sword.grip, loaded!.info.reach, world[13]);
    mat4.multiply(sword.world, sword.grip, loaded!.info.grip);
    return sword;
  }

  /** The wearer and all that he wears. */
  placeAll(): Part[] {
    const { instance, world } = this.#wearer;
    if (!instance.isPosed) return [];
    const parts = [this.#wearer], sword = this.placeSword();
    if (sword) parts.push(sword);
    for (const [prop, { node, offset }] of this.#props) {
      mat4.multiply(prop.world, instance.attachment(prop.world, world, node)!, offset);
      parts.push(prop);
    }
    return parts;
  }

  carry(model: Model, bone: string | number, options: PropOptions): Prop {
    const { position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1 } = options;
    requireFinites("a prop's position", position);
    requireFinites("a prop's rotation", rotation, 4);
    requireFinite("a prop's scale", scale);
    const node = findBone(this.hero.model, bone);
    const offset = mat4.fromRotationTranslationScale(createMatrix(), rotation, position, [
      scale,
      scale,
      scale,
    ]);
    const prop: Prop = {
      instance: this.runtime.spawn(model),
      world: createMatrix(),
      drop: () => {
        this.#props.delete(prop);
        this.runtime.remove(prop.instance);
      },
    };
    this.#props.set(prop, { node, offset });
    return prop;
  }

  dispose(): void {
    for (const prop of this.#props.keys()) prop.drop();
    if (this.#sword) this.runtime.remove(this.#sword.instance);
  }
}
