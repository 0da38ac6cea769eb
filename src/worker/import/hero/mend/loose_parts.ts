// What moves a humanoid's mesh but does not hang from its bones: a hat beside the skeleton, a face on a control
// rig, a mesh that was never skinned, or something that was left in the scene.
import { vec3 } from "gl-matrix";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { best, inverse, median, minus, positionOf, product, sum } from "../../../../math/expressions.ts";
import { groupBy } from "../../../group_by.ts";
import type { Model } from "../../../model/model.ts";
import { ARM, between, bodyAxes, SPINE } from "../humanoid/bones.ts";
import type { Figure } from "../rig/figure.ts";
import { fleshOf, type FleshPoint, thinned } from "../rig/flesh.ts";
import { Pose } from "../rig/pose.ts";
import type { Globals } from "../rig/rig.ts";
import type { Tree } from "../rig/tree.ts";
import type { Hanging } from "./rehang.ts";
import { distanceTo, type Segment, segmentsOf, sizeOf } from "./segments.ts";

/** In body heights. Most of what is worn is this near to the body. */
const WORN = 0.15;
/** A joint this near to a bone is a part of it, and a mesh this near to the body touches it. */
const TOUCHING = 0.04;
/** A joint on a bone belongs to it if most of its mesh is this near, and is otherwise a catch-all. */
const OWN_MESH = 0.5;
/** A rigid mesh that lies along this many limbs is a whole body or outfit. */
const MIN_LIMBS = 3;

/** Joints this near to each other are one. */
const SAME_PLACE = 0.005;

const MAX_PARTS = 400;
const POINTS_OF_PART = 60;
const POINTS_OF_BODY = 1500;

export interface LooseParts {
  hangings: Hanging[];
  /** Joints above the hips that move some of the body. They cannot be rehung, so their weights go instead. */
  weights: Hanging[];
  /** Rigid meshes that cover the body, and want skinning. */
  unskinned: number[];
  /** Meshes and joints that are no part of it. */
  strays: number[];
}

/** The body in one pose. */
interface Surroundings {
  global: Globals;
  flesh: FleshPoint[];
  /** Those points of it that follow a bone. */
  skin: { bone: string; node: number; position: vec3 }[];
  segments: Segment[];
  size: number;
  isBelowAnkles(point: vec3): boolean;
}

/** `tree` has the humanoid's own bones hanging rightly, where the figure's may not. */
export function findLooseParts(model: Model, figure: Figure, tree: Tree, humanoid: Humanoid): LooseParts {
  const bones = new Map(Object.entries(humanoid).map(([bone, node]) => [node, bone]));
  const carriers = tree.nearest((node) => bones.has(node)).map((node) => bones.get(node!));
  const bonesBelow = tree.totals(tree.nodes.map((_, node) => Number(bones.has(node))));
  const drawn = new Set(model.palette.nodes.filter((_, entry) => model.palette.reaches[entry] >= 0));
  const isPart = (node: number): boolean => drawn.has(node) && bonesBelow[node] === 0;
  const parts = tree.nearest(isPart);
  const twins = twinsOf(figure, humanoid, tree.order.filter((node) => isPart(node) && !carriers[node]));
  const tops = tree.order.filter((node) =>
    isPart(node) && parts[tree.parent(node)] === undefined && !twins.some((twin) => twin.node === node) &&
    (carriers[node] === undefined || ["hips", ...SPINE].includes(carriers[node]))
  );

  // A joint was placed for the bind pose, and anything else for the rest pose.
  const rest = new Pose(figure.tree);
  const poses = new Map<boolean, Surroundings>();
  function surroundingsOf(isBound: boolean): Surroundings {
    const global: Globals = (node) => isBound ? figure.globals[node] : rest.global(node);
    const found = poses.get(isBound) ??
      surroundings(humanoid, carriers, global, isBound ? figure.flesh : fleshOf(model, global));
    poses.set(isBound, found);
    return found;
  }

  const loose: LooseParts = { hangings: twins, weights: [], unskinned: [], strays: [] };
  for (const node of tops.slice(0, MAX_PARTS)) {
    const carrier = carriers[node];
    const whole = surroundingsOf(figure.isBound[node] || carrier !== undefined);
    const around = { ...whole, skin: whole.skin.filter((point) => !tree.holds(node, point.node)) };
    const flesh = around.flesh.filter((point) => tree.holds(node, point.node));
    const points = thinned(flesh, POINTS_OF_PART).map(({ position }) => position);
    if (carrier && !isAdrift(around, points)) continue;
    const { bone, limbs, distance } = nearestBone(around, points, figure.isJoint[node] ? node : null);
    const isWorn = distance < WORN * around.size && !isPedestal(around, points, limbs);
    if (carrier && !(distance < TOUCHING * around.size)) continue;
    if (!isWorn) loose.strays.push(node);
    else if (limbs >= MIN_LIMBS && !figure.isJoint[node]) loose.unskinned.push(node);
    else {
      const local = product(inverse(around.global(humanoid[bone])), around.global(node));
      loose.hangings.push({ node, parent: humanoid[bone], local, follows: !carrier });
    }
  }
  const stem = tree.lineage(humanoid.hips).slice(0, -1).filter((node) =>
    drawn.has(node) && figure.isBound[node]
  );
  for (const node of stem.slice(0, MAX_PARTS)) {
    const around = surroundingsOf(true);
    const points = thinned(around.flesh.filter((point) => point.node === node), POINTS_OF_PART)
      .map(({ position }) => position);
    const { bone, limbs, distance } = nearestBone(around, points, null);
    if (!(distance < WORN * around.size) || isPedestal(around, points, limbs)) continue;
    const local = product(inverse(around.global(humanoid[bone])), around.global(node));
    loose.weights.push({ node, parent: humanoid[bone], local, follows: true });
  }
  return loose;
}

/** Those of `nodes` that are joints of some garment's own skeleton, each just where one of the body's is. */
function twinsOf({ positions, globals, isBound }: Figure, humanoid: Humanoid, nodes: number[]): Hanging[] {
  const near = SAME_PLACE * sizeOf(humanoid, (node) => positions[node]);
  return nodes.filter((node) => isBound[node]).slice(0, MAX_PARTS).flatMap((node) => {
    const parent = best(Object.values(humanoid), (bone) => {
      const gap = vec3.distance(positions[bone], positions[node]);
      return gap < near ? -gap : -Infinity;
    });
    if (parent === undefined) return [];
    return { node, parent, local: product(inverse(globals[parent]), globals[node]), follows: true };
  });
}

function surroundings(
  humanoid: Humanoid,
  carriers: (string | undefined)[],
  global: Globals,
  flesh: FleshPoint[],
): Surroundings {
  const at = (node: number): vec3 => positionOf(global(node));
  const skin = thinned(flesh.filter(({ node }) => carriers[node]), POINTS_OF_BODY)
    .map(({ node, position }) => ({ bone: carriers[node]!, node, position }));
  const [ankles, { up }] = [between(humanoid, "Foot", at), bodyAxes(humanoid, at)];
  return {
    global,
    flesh,
    skin,
    segments: segmentsOf(humanoid, at),
    size: sizeOf(humanoid, at),
    isBelowAnkles: (point) => vec3.dot(minus(point, ankles), up) < 0,
  };
}

/** Whether something that hangs from the trunk is far from all of it, as a hat on the hips is. */
function isAdrift({ skin, segments, size }: Surroundings, points: vec3[]): boolean {
  const onTrunk = ({ bone }: { bone: string }): boolean => !/^(left|right)(?!Shoulder)|head/.test(bone);
  const [trunk, spine] = [skin.filter(onTrunk), segments.filter(onTrunk)];
  return points.length > 0 &&
    points.every((point) =>
      spine.every((segment) => distanceTo(segment, point) > 2 * TOUCHING * size) &&
      trunk.every(({ position }) => vec3.distance(position, point) > 2 * TOUCHING * size)
    );
}

/** A shoe is under one foot, and a base is under both. */
function isPedestal({ isBelowAnkles }: Surroundings, points: vec3[], limbs: number): boolean {
  return points.length > 0 && points.every(isBelowAnkles) && limbs > 1;
}

/** The bone that a part lies on, how many limbs it lies along, and how far most of it is from the body. */
function nearestBone(
  { global, skin, segments, size }: Surroundings,
  points: vec3[],
  joint: number | null,
): { bone: string; limbs: number; distance: number } {
  const nearestSegment = (point: vec3): { bone: string; distance: number } => {
    const segment = best(segments, (segment) => -distanceTo(segment, point)) ?? segments[0];
    return { bone: segment.bone, distance: distanceTo(segment, point) };
  };
  if (joint !== null) {
    const origin = positionOf(global(joint));
    const { bone, distance } = nearestSegment(origin);
    const isAtItsMesh = median(points.map((point) => vec3.distance(point, origin))) < OWN_MESH * size;
    if (points.length === 0 || (distance < TOUCHING * size && isAtItsMesh)) {
      return { bone, limbs: 1, distance: 0 };
    }
  }
  const votes = points.map((point) => {
    const near = best(skin, ({ position }) => -vec3.squaredDistance(position, point));
    const [inside, gap] = [nearestSegment(point), near ? vec3.distance(near.position, point) : Infinity];
    const { bone, distance } = gap < inside.distance ? { bone: near!.bone, distance: gap } : inside;
    return { bone: wholeBone(bone), distance };
  });
  const pull = ({ distance }: { distance: number }): number => 1 / (distance + TOUCHING * size);
  const [bone] = best(groupBy(votes, ({ bone }) => bone), ([, agreed]) => sum(agreed.map(pull))) ?? ["hips"];
  const limbs = new Set(votes.flatMap(({ bone }) => limbOf(bone) ?? [])).size;
  return { bone, limbs, distance: median(votes.map(({ distance }) => distance)) };
}

/** The arm or leg that a bone is in, beyond where it might touch something on the trunk. */
function limbOf(bone: string): string | undefined {
  const [, side, part] = /^(left|right)(LowerArm|Hand|LowerLeg|Foot)$/.exec(bone) ?? [];
  return side && side + (ARM.includes(part) ? "Arm" : "Leg");
}

/** What lies by a finger is held by the hand, and what lies by the neck is a chin. */
function wholeBone(bone: string): string {
  return bone.replace(/(Thumb|Index|Middle|Ring|Little).*/, "Hand").replace("Toes", "Foot").replace(
    "neck",
    "head",
  );
}
