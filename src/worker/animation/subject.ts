import type { HeroInfo } from "../../protocol/hero.ts";
import type { Clip, Model } from "../import/model.ts";
import { Skeleton } from "../kernel/skeleton.ts";
import { type Anatomy, measureAnatomy } from "./anatomy.ts";
import { evenGait, type Gait } from "./gait.ts";
import { OffsetPool } from "./inertia.ts";
import { measureGait } from "./measure_gait.ts";

/** A loaded model, ready to be posed, with whatever has been measured of it. */
export class Subject {
  readonly skeleton: Skeleton;
  readonly offsets: OffsetPool;
  readonly anatomy: Anatomy | null;
  readonly #gaits = new Map<Clip, Gait>();

  constructor(readonly model: Model, readonly hero: HeroInfo | null = null) {
    this.skeleton = new Skeleton(model);
    this.offsets = new OffsetPool(this.skeleton);
    this.anatomy = hero?.humanoid ? measureAnatomy(model, hero.humanoid) : null;
  }

  inPlace(clip: Clip): Clip {
    return clip;
  }

  gaitOf(clip: Clip): Gait {
    let gait = this.#gaits.get(clip);
    if (gait) return gait;
    gait = this.anatomy ? measureGait(this.model, this.anatomy, clip, null) : evenGait(clip.end - clip.start);
    this.#gaits.set(clip, gait);
    return gait;
  }

  dispose(): void {
    this.skeleton.arena.release();
  }
}
