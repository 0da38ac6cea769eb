// Colliders for chains that come with none: capsules that are fitted to a humanoid's mesh.
import { vec3 } from "gl-matrix";
import { across, mean, median, minus, mixed, ORIGIN, plus, sum, unit } from "../../../math/expressions.ts";
import { clamp } from "../../../math/scalars.ts";
import type { Chain, Collider } from "../../../protocol/chains.ts";
import type { ColliderOverride } from "../../../protocol/hero_file.ts";
import type { RestingBody } from "./resting_body.ts";

/** In the hero's space, at rest. */
interface Capsule {
  node: number;
  start: vec3;
  end: vec3;
  radius: number;
}

/** Each bone that gets a collider, and those that it may end at. The head's is a sphere. */
const ENDS: Record<string, string[]> = {
  head: [],
  hips: ["spine"],
  spine: ["chest", "neck", "head"],
  chest: ["upperChest", "neck", "head"],
  upperChest: ["neck", "head"],
  ...Object.fromEntries(["left", "right"].flatMap((side) => [
    [`${side}UpperArm`, [`${side}LowerArm`]],
    [`${side}UpperLeg`, [`${side}LowerLeg`]],
    [`${side}LowerLeg`, [`${side}Foot`]],
  ])),
};

/** Metres that a limb may swing toward a chain that cannot reach it at rest. */
const SLACK = 0.25;
/** A collider that would have to be thinner than this, in metres, is left out. */
const THINNEST = 0.02;

/** A capsule through the middle of a bone's mesh, without that of the nodes that are `loose`. */
export function fitBone(bone: string, body: RestingBody, isLoose: (node: number) => boolean): Capsule | null {
  const { tree } = body.rig, humanoid = body.rig.humanoid ?? {}, node = humanoid[bone];
  if (node === undefined) return null;
  const bones = new Set(Object.values(humanoid)), owners = tree.nearest((each) => bones.has(each));
  const flesh = tree.subtree(node).filter((each) => owners[each] === node && !isLoose(each))
    .flatMap((each) => body.fleshOn(each));
  if (flesh.length === 0) return null;
  const middle = mean(flesh), next = ENDS[bone].find((name) => name in humanoid);
  const [from, to] = next ? [node, humanoid[next]].map((each) => body.pose.position(each)) : [middle, middle];
  const shift = across(minus(middle, from), unit(minus(to, from)));
  const line = { start: plus(from, shift), end: plus(to, shift) };
  return { node, ...line, radius: median(flesh.map((point) => distanceTo(line, point))) };
}

function distanceTo({ start, end }: Pick<Capsule, "start" | "end">, point: vec3): number {
  const axis = minus(end, start);
  const along = vec3.dot(minus(point, start), axis) / (vec3.squaredLength(axis) || 1);
  return vec3.distance(point, mixed(start, end, clamp(along, 0, 1)));
}

/** Gives each chain the capsules within its reach, adding them to `colliders`. None pushes a chain that is at rest. */
export function fitColliders(chains: Chain[], colliders: Collider[], body: RestingBody): void {
  if (chains.length === 0) return;
  const joints = chains.flatMap(({ joints }) => joints), swung = new Set(joints.map(({ node }) => node));
  const tails = new Map(joints.map((joint) => [joint, body.fromLocal(joint.tail, joint.node)]));
  for (const bone of Object.keys(ENDS)) {
    const capsule = fitBone(bone, body, (node) => swung.has(node));
    if (!capsule) continue;
    const room = joints.map((joint) => distanceTo(capsule, tails.get(joint)!) - joint.radius);
    const radius = Math.min(capsule.radius, ...room);
    const near = chains.filter(({ joints }) => {
      const length = sum(
        joints.map((joint) => vec3.distance(body.pose.position(joint.node), tails.get(joint)!)),
      );
      return distanceTo(capsule, body.pose.position(joints[0].node)) < length + radius + SLACK;
    });
    if (radius < THINNEST || near.length === 0) continue;
    const index = colliders.push(colliderOf({ ...capsule, radius }, body)) - 1;
    for (const chain of near) chain.colliders.push(index);
  }
}

export function placeCollider(
  { radius, offset = ORIGIN, end = offset }: ColliderOverride,
  node: number,
  body: RestingBody,
): Collider {
  const bone = body.pose.position(node);
  return colliderOf({ node, start: plus(bone, offset), end: plus(bone, end), radius }, body);
}

function colliderOf({ node, start, end, radius }: Capsule, body: RestingBody): Collider {
  return { node, shape: "capsule", start: body.toLocal(start, node), end: body.toLocal(end, node), radius };
}
