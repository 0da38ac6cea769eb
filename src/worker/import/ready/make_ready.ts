// The last step of every import, whatever the format: all that can be worked out before a model is played.
import { type HeroInfo, type Role, roleClipName, ROLES, type RootMotion } from "../../../protocol/hero.ts";
import type { ClipInfo } from "../../../protocol/model.ts";
import { Poser } from "../../kernel/poser.ts";
import { evenGait } from "../../model/gait.ts";
import type { Model } from "../../model/model.ts";
import type { ReadyClip, ReadyModel } from "../../model/ready_model.ts";
import type { Mover } from "../hero/rig/rig.ts";
import { isGait } from "../hero/roles/kinds.ts";
import { inPlace, moverOf, travels } from "./in_place.ts";
import { measureAnatomy } from "./measure_anatomy.ts";
import { measureFace } from "./measure_face.ts";
import { measureGait } from "./measure_gait.ts";

const SLASHES: Role[] = ["slash", "slash2"];

/** `ready` is for the posing side, and `clips` for the main thread. */
export function makeReady(model: Model, hero: HeroInfo | null): { ready: ReadyModel; clips: ClipInfo[] } {
  const poser = new Poser(model);
  try {
    const anatomy = hero?.humanoid ? measureAnatomy(poser, model, hero.humanoid) : null;
    let mover: Mover | undefined;
    const made = model.clips.map((clip): { ready: ReadyClip; info: ClipInfo } => {
      const duration = clip.end - clip.start;
      // A role's clip was put in place when the hero was made.
      const role = hero ? ROLES.find((role) => roleClipName(role) === clip.name) : undefined;
      const stilled = role ? null : inPlace(mover ??= moverOf(poser, model, hero), clip);
      const { clip: still = clip, motion = null } = stilled ?? {};
      const gait = anatomy ? measureGait(poser, anatomy, still, motion) : evenGait(duration);
      const ready = { original: poser.pack(clip), inPlace: poser.pack(still), gait };
      poser.releaseClips();
      const info = {
        name: clip.name,
        duration,
        speed: role && isGait(role) && gait.length ? gait.length / gait.period : 0,
        rootMotion: hero?.humanoid ? motion ?? motionOfRole(hero, role) : null,
        cut: hero && cutOf(hero, clip.name),
      };
      return { ready, info };
    });
    const clips = made.map(({ ready }) => ready);
    const face = model.face && measureFace(poser, model, model.face, hero);
    return {
      ready: {
        skeleton: poser.packedSkeleton,
        clips,
        anatomy,
        sockets: hero?.sockets ?? null,
        face,
        rigging: model.rigging,
      },
      clips: made.map(({ info }) => info),
    };
  } finally {
    poser.dispose();
  }
}

function motionOfRole({ moveset }: HeroInfo, role: Role | undefined): RootMotion | null {
  const motion = role === "dodge" ? moveset.dodge : role && moveset.slashes[SLASHES.indexOf(role)]?.motion;
  return motion && travels(motion) ? motion : null;
}

/** A slash's role keeps the timing of the clip that it was made from, so they have one window. */
function cutOf({ roles, moveset }: HeroInfo, name: string): ClipInfo["cut"] {
  const index = SLASHES.findIndex((role) => {
    const source = roles[role];
    return source && (name === roleClipName(role) || (!source.borrowed && name === source.clip));
  });
  return moveset.slashes[index]?.active ?? null;
}
