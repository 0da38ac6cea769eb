// Clips from further files.
import { type mat4, vec3 } from "gl-matrix";
import { FileError } from "../../../../protocol/file_error.ts";
import type { Channel, Clip } from "../../../model/model.ts";
import { isFaceOnly, keysFaceOf } from "../../../model/weight_channels.ts";
import { angleBetween, inverse, product, turnOf } from "../../../../math/expressions.ts";
import { matrixOf, Pose, transformOf } from "../rig/pose.ts";
import { type HumanoidRig, isHumanoid, type Rig } from "../rig/rig.ts";
import { frameTimes, recordOver } from "./bake.ts";
import { overRest, SAME_TURN } from "./known_rest.ts";
import { matchNodes } from "./match_nodes.ts";
import { retarget } from "./retarget.ts";

/** Bones whose offsets differ by less than this share of their length are the same. */
const SAME_LENGTH = 0.01;

/** Target nodes by source node. */
type Matches = Map<number, number>;

/** The clips of `source` as clips of `target`: unchanged where the rigs are the same, and retargeted if not. */
export function adoptClips(source: Rig, target: Rig): Clip[] {
  const { clips, file } = source.model;
  const matches = matchNodes(source.model, target.model);
  if (isHumanoid(source) && isHumanoid(target) && !isSameRig(source, target, matches)) {
    return clips.map((clip) => isFaceOnly(clip) ? clip : retarget(source, clip, target));
  }
  const bound = clips.map((clip) => rebind(clip, source, target, matches)).filter((clip) => clip !== null);
  if (bound.length === 0 && clips.length > 0) {
    throw new FileError(file, "its clips move no node that the hero has, and the two are not both humanoids");
  }
  return bound;
}

function rebind(clip: Clip, source: Rig, target: Rig, matches: Matches): Clip | null {
  if (!clip.channels.some(({ node }) => matches.has(node))) {
    return keysFaceOf(target.model, clip) ? { ...clip, channels: [] } : null;
  }
  const { nodes } = source.tree;
  const rests = nodes.map((node, index) =>
    matches.has(index) && source.tree.holds(source.carrier, index)
      ? { ...node, rotation: target.tree.nodes[matches.get(index)!].rotation }
      : node
  );
  // Keys for a node that was given another parent would be in the wrong space, so it follows that parent.
  const hangsAlike = (node: number, match: number): boolean =>
    !target.rehung.has(match) || matches.get(source.tree.parent(node)) === target.tree.parent(match);
  const channels = overRest(clip, nodes, rests).channels.flatMap((channel) => {
    const match = matches.get(channel.node);
    return match !== undefined && hangsAlike(channel.node, match) ? [{ ...channel, node: match }] : [];
  });
  if (!isHumanoid(source) || !isHumanoid(target) || hasSameStem(source, target, matches)) {
    return { ...clip, channels };
  }
  const below = channels.filter(({ node }) => !target.tree.holds(node, target.carrier));
  return { ...clip, channels: [...below, ...stemChannels(clip, source, target, matches)] };
}

/** The nodes from the file's top down to the hips. Exporters turn them as they like, and key them all. */
function stemOf({ tree, carrier }: Rig): number[] {
  return tree.lineage(carrier).slice(1);
}

function hasSameStem(source: Rig, target: Rig, matches: Matches): boolean {
  const [from, to] = [source, target].map((rig) => stemOf(rig).slice(0, -1));
  const isAlike = (node: number, index: number): boolean =>
    matches.get(node) === to[index] &&
    isSameFrame(matrixOf(source.tree.nodes[node]), matrixOf(target.tree.nodes[to[index]]));
  return from.length === to.length && from.every(isAlike);
}

/** Channels that put the target's hips where the source's are in their file, and move its root as theirs moves. */
function stemChannels(clip: Clip, source: Rig, target: Rig, matches: Matches): Channel[] {
  const [sourceRest, targetRest] = [source, target].map(restInFile);
  const toFile = inverse(matrixOf(source.tree.nodes[source.model.sceneRoots[0]]));
  const twins = new Map(stemOf(source).map((node) => [matches.get(node), node]));
  const stem = stemOf(target);
  return recordOver(stem, frameTimes(clip), (time) => {
    source.poser.pose(clip, time);
    const inFile = (node: number): mat4 => product(toFile, source.poser.global([], node));
    const posed = new Pose(target.tree, targetRest.locals);
    for (const node of stem) {
      const twin = twins.get(node);
      if (twin === undefined && node !== target.carrier) continue;
      const global = node === target.carrier
        ? inFile(source.carrier)
        : product(product(inFile(twin!), inverse(sourceRest.global(twin!))), targetRest.global(node));
      posed.reset(node, transformOf(product(inverse(posed.global(target.tree.parent(node))), global)));
    }
    return (node) => posed.locals[node];
  });
}

/** The rest pose, before it was placed as a hero. */
function restInFile({ tree, model }: Rig): Pose {
  const pose = new Pose(tree);
  pose.reset(model.sceneRoots[0], { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] });
  return pose;
}

/** Whether the same local transforms give the same pose on both. */
function isSameRig(source: HumanoidRig, target: HumanoidRig, matches: Matches): boolean {
  const [from, to] = [source.stance, target.stance];
  const [sourceBase, targetBase] = [source, target].map((rig) =>
    restInFile(rig).global(rig.tree.parent(rig.carrier))
  );
  return isSameFrame(sourceBase, targetBase) && Object.entries(from.humanoid).every(([bone, node]) => {
    const other = matches.get(node);
    if (other === undefined) return !(bone in to.humanoid);
    return bone === "hips" ||
      isNear(source.tree.nodes[node].translation, target.tree.nodes[other].translation);
  });
}

/** Whether two matrices turn and scale alike. */
function isSameFrame(a: mat4, b: mat4): boolean {
  return angleBetween(turnOf(a), turnOf(b)) < SAME_TURN && isNear([a[0], a[1], a[2]], [b[0], b[1], b[2]]);
}

function isNear(a: vec3, b: vec3): boolean {
  return vec3.distance(a, b) <= SAME_LENGTH * vec3.length(a) + 1e-6;
}
