// Any model's clips without their steady travel or their turn.
import { vec3 } from "gl-matrix";
import { wrapAngle } from "../../../math/angles.ts";
import { extent, level, minus, positionOf } from "../../../math/expressions.ts";
import type { HeroInfo, RootMotion } from "../../../protocol/hero.ts";
import type { Poser } from "../../kernel/poser.ts";
import type { Clip, Model } from "../../model/model.ts";
import { bake, withChannels } from "../hero/clips/bake.ts";
import {
  extractRootMotion,
  MIN_TRAVEL,
  MIN_TURN,
  pathOf,
  withoutSteadyTravel,
} from "../hero/clips/travel.ts";
import { bodyAxes } from "../hero/humanoid/bones.ts";
import { fleshOf } from "../hero/rig/flesh.ts";
import { measure, type Mover } from "../hero/rig/rig.ts";
import { Tree } from "../hero/rig/tree.ts";

/** Enough for a rough height. */
const FLESH_POINTS = 1000;
/** The bones whose places give a humanoid's heading. */
const HEADING_BONES = ["leftUpperLeg", "rightUpperLeg", "leftUpperArm", "rightUpperArm", "head"];

/** What `inPlace` needs to know of a model, whichever the clip. */
export function moverOf(
  poser: Poser,
  model: Model,
  hero: Pick<HeroInfo, "humanoid" | "height"> | null,
): Mover {
  const tree = new Tree(model.nodes);
  if (hero?.humanoid) {
    return { tree, poser, humanoid: hero.humanoid, carrier: hero.humanoid.hips, height: hero.height };
  }
  poser.pose(null, 0);
  const flesh = fleshOf(model, (node) => poser.global([], node), FLESH_POINTS);
  const [low, high] = extent(flesh.map(({ position }) => position[1]));
  const carrier = tree.commonAncestor([...new Set(flesh.map(({ node }) => node))]);
  return { tree, poser, humanoid: null, carrier: Math.max(carrier, 0), height: high - low || 1 };
}

export function travels({ samples }: RootMotion): boolean {
  return samples.some((value) => Math.abs(value) > 1e-3);
}

/** The clip in place, and what was taken out, in the model's units. `null` if it goes nowhere. */
export function inPlace(mover: Mover, clip: Clip): { clip: Clip; motion: RootMotion } | null {
  if (!endsElsewhere(mover, clip)) return null;
  const made = withoutTravel(mover, bake(mover, { ...clip, channels: leadingChannels(mover, clip) }));
  if (!travels(made.motion)) return null;
  const times = made.clip.channels[0].times.map((time) => clip.start + time);
  const channels = made.clip.channels.map((channel) => ({ ...channel, times }));
  return { clip: withChannels(clip, channels), motion: made.motion };
}

/** Those that have a say in where it goes. Limbs and fingers are carried along, and baking them is most of the cost. */
function leadingChannels({ tree, carrier, humanoid }: Mover, { channels }: Clip): Clip["channels"] {
  const tips = [carrier, ...HEADING_BONES.flatMap((bone) => humanoid?.[bone] ?? [])];
  const leading = new Set(tips.flatMap((node) => tree.lineage(node)));
  return channels.filter(({ node }) => leading.has(node) || !tree.holds(carrier, node));
}

function withoutTravel(mover: Mover, baked: Clip): { clip: Clip; motion: RootMotion } {
  const turned = mover.humanoid && extractRootMotion(mover, baked);
  if (turned && turned.motion.samples.at(-1) !== 0) return turned;
  const still = withoutSteadyTravel(mover, baked);
  const [before, after] = [pathOf(mover, baked), pathOf(mover, still)];
  const taken = before.map((position, key) => level(minus(position, after[key])));
  const samples = taken.map((offset) => minus(offset, taken[0])).flatMap(([x, , z]) => [x, z, 0]);
  return { clip: still, motion: { duration: baked.end, samples: Float32Array.from(samples) } };
}

/** Two poses rule out most clips, which then need no baking. */
function endsElsewhere(mover: Mover, clip: Clip): boolean {
  if (clip.channels.length === 0) return false;
  const [first, last] = measure(mover, clip, [clip.start, clip.end], (global) => {
    const left = mover.humanoid && bodyAxes(mover.humanoid, (node) => positionOf(global(node))).left;
    return {
      place: level(positionOf(global(mover.carrier))),
      heading: left ? Math.atan2(-left[2], left[0]) : 0,
    };
  });
  return vec3.distance(first.place, last.place) > MIN_TRAVEL * mover.height ||
    Math.abs(wrapAngle(last.heading - first.heading)) > MIN_TURN;
}
