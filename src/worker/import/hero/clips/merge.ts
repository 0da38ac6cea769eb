// Clips from further files.
import { vec3 } from "gl-matrix";
import { groupBy } from "../../../group_by.ts";
import { FileError } from "../../../../protocol/file_error.ts";
import type { Channel, Clip, Model, ModelNode } from "../../../model/model.ts";
import { LIMB_BONES } from "../humanoid/bones.ts";
import { RADIANS } from "../../../../math/angles.ts";
import { angleBetween, inverse, product, turnOf } from "../../../../math/expressions.ts";
import { ADDED, parseBoneName } from "../names.ts";
import { Pose } from "../rig/pose.ts";
import { type HumanoidRig, isHumanoid, type Rig } from "../rig/rig.ts";
import { retarget } from "./retarget.ts";

/** Bones whose offsets differ by less than this share of their length are the same. */
const SAME_LENGTH = 0.01;
const SAME_TURN = 2 * RADIANS;
/** Rigs of one family run each bone along the same local axis, to within this. */
const SAME_LAYOUT = 15 * RADIANS;

/** The clips of `source` as clips of `target`: unchanged where the rigs are the same, and retargeted if not. */
export function adoptClips(source: Rig, target: Rig): Clip[] {
  const { clips, file } = source.model;
  const matches = matchNodes(source.model, target.model);
  if (isHumanoid(source) && isHumanoid(target) && !isSameRig(source, target, matches)) {
    return clips.map((clip) => retarget(source, clip, target));
  }
  const bound = clips.map((clip) => rebind(clip, source, target, matches)).filter((clip) => clip !== null);
  if (bound.length === 0 && clips.length > 0) {
    throw new FileError(file, "its clips move no node that the hero has, and the two are not both humanoids");
  }
  return bound;
}

function rebind(clip: Clip, source: Rig, target: Rig, matches: Map<number, number>): Clip | null {
  if (!clip.channels.some(({ node }) => matches.has(node))) return null;
  const { nodes } = source.tree;
  const rests = nodes.map((node, index) =>
    matches.has(index) && source.tree.holds(source.carrier, index)
      ? target.tree.nodes[matches.get(index)!]
      : node
  );
  const channels = withRestTurns(clip, nodes, rests).channels.filter(({ node }) => matches.has(node));
  return { ...clip, channels: channels.map((channel) => ({ ...channel, node: matches.get(channel.node)! })) };
}

/** Target nodes by source node, one to one: those of the same name, and then those of the same key. */
export function matchNodes(source: Model, target: Model): Map<number, number> {
  const candidates = ({ nodes, appearance }: Model): number[] => {
    const meshes = new Set(appearance.parts.map(({ node }) => node));
    // A bone matters more than a mesh of the same name.
    return [...nodes.keys()].filter((node) => nodes[node].name && !nodes[node].name.startsWith(ADDED))
      .sort((a, b) => Number(meshes.has(a)) - Number(meshes.has(b)));
  };
  const matches = new Map<number, number>();
  for (const keyOf of [(name: string) => name, (name: string) => parseBoneName(name).key]) {
    const taken = new Set(matches.values());
    const free = groupBy(
      candidates(target).filter((node) => !taken.has(node)),
      (node) => keyOf(target.nodes[node].name),
    );
    for (const node of candidates(source).filter((node) => !matches.has(node))) {
      const match = free.get(keyOf(source.nodes[node].name))?.shift();
      if (match !== undefined) matches.set(node, match);
    }
  }
  return matches;
}

/**
 * A file of clips may have no skin, and so no bind pose, and rest in any frame of its clip. If its bones are
 * laid out as the hero's are, whatever their lengths, it is given the hero's T-pose to rest in.
 */
export function withKnownRest(source: Model, { model, stance }: Rig): Model {
  if (source.skins.length > 0 || !stance) return source;
  const matches = matchNodes(source, model);
  const sources = new Map([...matches].map(([from, to]) => [to, from]));
  const isAlike = LIMB_BONES.filter((bone) => bone.includes("Lower")).map((bone) => stance.humanoid[bone])
    .every((node) =>
      sources.has(node) &&
      vec3.angle([...source.nodes[sources.get(node)!].translation], [...model.nodes[node].translation]) <
        SAME_LAYOUT
    );
  if (!isAlike) return source;
  const nodes = source.nodes.map((node, index) => {
    const match = matches.get(index) ?? -1;
    return stance.pose.tree.holds(stance.humanoid.hips, match)
      ? { ...node, rotation: [...stance.pose.locals[match].rotation] }
      : node;
  });
  // The clips must still play as they did over the old rest pose.
  const clips = source.clips.map((clip) => withRestTurns(clip, source.nodes, nodes));
  return { ...source, nodes, clips };
}

/** Exporters leave out a bone that stays at rest, so a clip needs keys for those that will now rest otherwise. */
function withRestTurns(clip: Clip, before: readonly ModelNode[], now: readonly ModelNode[]): Clip {
  const turned = new Set(clip.channels.filter(({ path }) => path === "rotation").map(({ node }) => node));
  const times = Float32Array.of(clip.start);
  const held = before.flatMap(({ rotation }, node): Channel[] =>
    turned.has(node) || angleBetween(rotation, now[node].rotation) < SAME_TURN
      ? []
      : [{ node, path: "rotation", interpolation: "STEP", times, values: Float32Array.from(rotation) }]
  );
  return { ...clip, channels: [...clip.channels, ...held] };
}

/** Whether the same local transforms give the same pose on both. */
function isSameRig(source: HumanoidRig, target: HumanoidRig, matches: Map<number, number>): boolean {
  const [from, to] = [source.stance, target.stance];
  const aboveHips = (rig: Rig): number[] => {
    const toFile = inverse(new Pose(rig.tree).global(rig.model.sceneRoots[0]));
    return [...product(toFile, new Pose(rig.tree).global(rig.tree.parent(rig.carrier)))];
  };
  const [sourceBase, targetBase] = [aboveHips(source), aboveHips(target)];
  const sameBase = angleBetween(turnOf(sourceBase), turnOf(targetBase)) < SAME_TURN &&
    isNear(sourceBase.slice(0, 3), targetBase.slice(0, 3));
  return sameBase && Object.entries(from.humanoid).every(([bone, node]) => {
    const other = matches.get(node);
    if (other === undefined) return !(bone in to.humanoid);
    const placed = bone === "hips";
    return placed || isNear(source.tree.nodes[node].translation, target.tree.nodes[other].translation);
  });
}

function isNear(a: vec3, b: vec3): boolean {
  return vec3.distance(a, b) <= SAME_LENGTH * vec3.length(a) + 1e-6;
}
