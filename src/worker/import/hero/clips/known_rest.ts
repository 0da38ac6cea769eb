// A file of clips may have no skin, and so no bind pose, and rest in any frame of its clip.
import { vec3 } from "gl-matrix";
import { RADIANS } from "../../../../math/angles.ts";
import { angleBetween } from "../../../../math/expressions.ts";
import { Poser } from "../../../kernel/poser.ts";
import type { Channel, Clip, Model, ModelNode } from "../../../model/model.ts";
import { LIMB_BONES } from "../humanoid/bones.ts";
import { thinned } from "../rig/flesh.ts";
import { restingIn } from "../rig/pose.ts";
import type { Rig } from "../rig/rig.ts";
import { standingPose } from "../rig/standing_pose.ts";
import { Tree } from "../rig/tree.ts";
import { evenTimes } from "./bake.ts";
import { matchNodes } from "./match_nodes.ts";

export const SAME_TURN = 2 * RADIANS;
/** Rigs of one family run each bone along the same local axis, to within this. */
const SAME_LAYOUT = 15 * RADIANS;
/** How many clips, and how many frames in all, show how a body stands. */
const WITNESSES = { clips: 6, frames: 60 };

/** `source` with a rest pose that can be retargeted from. Its clips play as they did. */
export function withKnownRest(source: Model, hero: Rig): Model {
  if (source.skins.length > 0 || source.declaredHumanoid || source.clips.length === 0 || !hero.stance) {
    return source;
  }
  const nodes = restOfHero(source, hero) ?? restFromMotion(source);
  return { ...source, nodes, clips: source.clips.map((clip) => overRest(clip, source.nodes, nodes)) };
}

/** The hero's own T-pose, if the source's bones are laid out as the hero's are, whatever their lengths. */
function restOfHero(source: Model, { model, stance }: Rig): ModelNode[] | null {
  const { humanoid, pose } = stance!;
  const matches = matchNodes(source, model);
  const sources = new Map([...matches].map(([from, to]) => [to, from]));
  const isAlike = LIMB_BONES.map((bone) => humanoid[bone]).every((node) =>
    sources.has(node) &&
    vec3.angle([...source.nodes[sources.get(node)!].translation], [...model.nodes[node].translation]) <
      (model.nodes[node].parent === humanoid.hips ? 3 : 1) * SAME_LAYOUT
  );
  if (!isAlike) return null;
  return source.nodes.map((node, index) => {
    const match = matches.get(index) ?? -1;
    return pose.tree.holds(humanoid.hips, match)
      ? { ...node, rotation: [...pose.locals[match].rotation] }
      : node;
  });
}

function restFromMotion(source: Model): ModelNode[] {
  const clips = thinned(source.clips, WITNESSES.clips);
  const poser = new Poser(source);
  try {
    const frames = clips.flatMap((clip) =>
      evenTimes([clip.start, clip.end], Math.floor(WITNESSES.frames / clips.length)).map((time) => {
        poser.pose(clip, time);
        return source.nodes.map((_, node) => poser.local(node));
      })
    );
    // A rest pose that is only the first frame may lean or crouch, however evenly.
    const isFrame = source.nodes.every(({ rotation }, node) =>
      angleBetween(rotation, frames[0][node].rotation) < SAME_TURN
    );
    const { locals } = standingPose(new Tree(source.nodes), frames, {
      maxLean: isFrame ? SAME_LAYOUT / 2 : undefined,
      isAligned: true,
    });
    return source.nodes.map((node, index) => restingIn(node, locals[index]));
  } finally {
    poser.dispose();
  }
}

/** Exporters leave out a bone that stays at rest, so a clip needs keys for those that will now rest otherwise. */
export function overRest(clip: Clip, before: readonly ModelNode[], now: readonly ModelNode[]): Clip {
  const keyed = new Set(clip.channels.map(({ node, path }) => `${node} ${path}`));
  const times = Float32Array.of(clip.start);
  const held = before.flatMap(({ rotation, translation }, node) => {
    const hold = (path: "rotation" | "translation", differs: boolean): Channel[] =>
      differs && !keyed.has(`${node} ${path}`)
        ? [{ node, path, interpolation: "STEP", times, values: Float32Array.from(before[node][path]) }]
        : [];
    return [
      ...hold("rotation", angleBetween(rotation, now[node].rotation) >= SAME_TURN),
      ...hold("translation", !vec3.equals([...translation], [...now[node].translation])),
    ];
  });
  return { ...clip, channels: [...clip.channels, ...held] };
}
