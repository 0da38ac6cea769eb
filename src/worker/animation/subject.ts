import { type HeroInfo, roleClipName, ROLES, type RootMotion } from "../../protocol/hero.ts";
import { inPlace } from "../import/hero/clips/in_place.ts";
import type { Clip, Model } from "../model/model.ts";
import { Skeleton } from "../kernel/skeleton.ts";
import { type Anatomy, measureAnatomy } from "./anatomy.ts";
import { Reach } from "./body/reach.ts";
import { evenGait, type Gait } from "./gait.ts";
import { OffsetPool } from "./inertia.ts";
import { measureGait } from "./measure_gait.ts";

interface Stilled {
  clip: Clip;
  travel: RootMotion | null;
}

/** Such a clip was put in place when the hero was loaded. */
function isRoleClip(name: string): boolean {
  return ROLES.some((role) => roleClipName(role) === name);
}

/** The bones that the procedural body reads or moves. */
const STEERED_BONES = /^(spine|chest|neck|head|right(UpperArm|LowerArm|Hand)|.*(Leg|Foot|Toes))$/;

function steeredNodes({ humanoid, sockets }: HeroInfo): number[] {
  const bones = Object.entries(humanoid ?? {}).filter(([name]) => STEERED_BONES.test(name));
  return [...bones.map(([, node]) => node), ...Object.values(sockets ?? {}).map(({ node }) => node)];
}

/** A loaded model, ready to be posed, with whatever has been measured of it. */
export class Subject {
  readonly skeleton: Skeleton;
  readonly offsets: OffsetPool;
  readonly anatomy: Anatomy | null;
  readonly reach: Reach | null;
  readonly #stilled = new Map<Clip, Stilled>();
  readonly #gaits = new Map<Clip, Gait>();

  constructor(readonly model: Model, readonly hero: HeroInfo | null = null) {
    this.skeleton = new Skeleton(model, hero ? steeredNodes(hero) : []);
    this.offsets = new OffsetPool(this.skeleton);
    this.anatomy = hero?.humanoid ? measureAnatomy(model, hero.humanoid) : null;
    this.reach = hero?.humanoid && hero.sockets
      ? new Reach(this.skeleton, hero.humanoid, hero.sockets)
      : null;
  }

  /** The clip without its steady travel, and that travel if it has any. */
  inPlace(clip: Clip): Stilled {
    let stilled = this.#stilled.get(clip);
    if (stilled) return stilled;
    const made = isRoleClip(clip.name) ? null : inPlace(this.model, clip, this.hero?.humanoid ?? null);
    const travels = made?.motion.samples.some((value) => Math.abs(value) > 1e-3);
    stilled = made && travels ? { clip: made.clip, travel: made.motion } : { clip, travel: null };
    this.#stilled.set(clip, stilled);
    return stilled;
  }

  gaitOf(clip: Clip): Gait {
    let gait = this.#gaits.get(clip);
    if (gait) return gait;
    const stilled = this.anatomy && this.inPlace(clip);
    gait = stilled
      ? measureGait(this.model, this.anatomy!, stilled.clip, stilled.travel)
      : evenGait(clip.end - clip.start);
    this.#gaits.set(clip, gait);
    return gait;
  }

  dispose(): void {
    this.skeleton.arena.release();
  }
}
