// Clips from further files.
import { vec3 } from "gl-matrix";
import { FileError } from "../../../../protocol/file_error.ts";
import type { Clip } from "../../model.ts";
import { angleBetween, DEGREE, inverse, product, turnOf } from "../math.ts";
import { parseBoneName } from "../names.ts";
import { Pose } from "../rig/pose.ts";
import { type HumanoidRig, isHumanoid, type Rig } from "../rig/rig.ts";
import { retarget } from "./retarget.ts";

/** Bones whose offsets differ by less than this share of their length are the same. */
const SAME_LENGTH = 0.01;
const SAME_TURN = 2 * DEGREE;

/** The clips of `source` as clips of `target`: unchanged where the rigs are the same, and retargeted if not. */
export function adoptClips(source: Rig, target: Rig): Clip[] {
  const { clips, file } = source.model;
  const matches = matchNodes(source, target);
  if (isHumanoid(source) && isHumanoid(target) && !isSameRig(source, target, matches)) {
    return clips.map((clip) => retarget(source, clip, target));
  }
  const bound = clips.map((clip) => ({
    ...clip,
    channels: clip.channels.filter(({ node }) => matches.has(node))
      .map((channel) => ({ ...channel, node: matches.get(channel.node)! })),
  })).filter(({ channels }) => channels.length > 0);
  if (bound.length === 0 && clips.length > 0) {
    throw new FileError(file, "its clips move no node that the hero has, and the two are not both humanoids");
  }
  return bound;
}

/** Target nodes by source node, one to one. */
function matchNodes(source: Rig, target: Rig): Map<number, number> {
  const keys = ({ model }: Rig): Map<string, number> => {
    const meshes = new Set(model.appearance.parts.map(({ node }) => node));
    // A later entry replaces an earlier, and a bone matters more than a mesh of the same name.
    const nodes = [...model.nodes.keys()].filter((node) =>
      model.nodes[node].name && !model.sceneRoots.includes(node)
    );
    return new Map([...nodes.filter((node) => meshes.has(node)), ...nodes.filter((node) => !meshes.has(node))]
      .map((node) => [parseBoneName(model.nodes[node].name).key, node]));
  };
  const targets = keys(target);
  return new Map(
    [...keys(source)].filter(([key]) => targets.has(key)).map(([key, node]) => [node, targets.get(key)!]),
  );
}

/** Whether the same local transforms give the same pose on both. */
function isSameRig(source: HumanoidRig, target: HumanoidRig, matches: Map<number, number>): boolean {
  const [from, to] = [source.stance, target.stance];
  const aboveHips = (rig: Rig): number[] => {
    const toFile = inverse(new Pose(rig.tree).global(rig.model.sceneRoots[0]));
    return [...product(toFile, new Pose(rig.tree).global(rig.tree.parent(rig.body)))];
  };
  const [sourceBase, targetBase] = [aboveHips(source), aboveHips(target)];
  const sameBase = angleBetween(turnOf(sourceBase), turnOf(targetBase)) < SAME_TURN &&
    isNear(sourceBase.slice(0, 3), targetBase.slice(0, 3));
  return sameBase && Object.entries(from.humanoid).every(([bone, node]) => {
    const other = matches.get(node);
    if (other === undefined) return !(bone in to.humanoid);
    const placed = bone === "hips" || from.loose.includes(bone);
    return placed || isNear(source.tree.nodes[node].translation, target.tree.nodes[other].translation);
  });
}

function isNear(a: vec3, b: vec3): boolean {
  return vec3.distance(a, b) <= SAME_LENGTH * vec3.length(a) + 1e-6;
}
