// Playing one humanoid's clip on another. Each bone turns from the shared T-pose as the source's does.
import { mat4, quat, type vec3 } from "gl-matrix";
import { clamp } from "../../../../math/scalars.ts";
import type { Clip } from "../../../model/model.ts";
import { withWeightsOf } from "../../../model/weight_channels.ts";
import { between, BONES, SPINE, upperSpine } from "../humanoid/bones.ts";
import {
  angleBetween,
  inverse,
  minus,
  plus,
  positionOf,
  product,
  scaled,
  turnOf,
} from "../../../../math/expressions.ts";
import { SIDES } from "../names.ts";
import { Pose } from "../rig/pose.ts";
import type { Globals, HumanoidRig } from "../rig/rig.ts";
import type { Stance } from "../rig/stance.ts";
import { FINE_RATE, frameTimes, record, type Target } from "./bake.ts";
import { clearGround, type Hulls, hullsOf, liftHands, liftKnees } from "./floor.ts";
import { curlFingers } from "./hands.ts";
import { joinHands, levelLongFeet, plantFeet, type Transfer } from "./limbs.ts";

/** A stiff foot turns with its shin, so planting it changes where it should be. This many tries settle it. */
const STIFF_FOOT_TRIES = 4;

/** `clip` is the source's; the result is a baked clip of the target's. `adjust` has the last word on each pose. */
export function retarget(
  source: HumanoidRig,
  clip: Clip,
  target: HumanoidRig,
  adjust?: (transfer: Transfer, hulls: Hulls) => void,
): Clip {
  const [from, to] = [source.stance, target.stance];
  const start = curlFingers(to, (bone) => !(bone in from.humanoid)).locals;
  const shared = BONES.filter((bone) =>
    bone in to.humanoid && (bone in from.humanoid || SPINE.includes(bone))
  );
  const unposed = new Map(
    Object.values(from.humanoid).map((node) => [node, inverse(from.pose.global(node))]),
  );
  const hulls = hullsOf(to);
  const stiffFeet = SIDES.filter((side) => to.soles[side].isStiff).map((side) => to.humanoid[`${side}Foot`]);

  const times = frameTimes(clip, undefined, FINE_RATE);
  const baked = record(clip.name, targetsOf(target, start), times, (time) => {
    source.poser.pose(clip, time);
    const global: Globals = (node) => source.poser.global([], node);
    const turnAt = (node: number): quat => turnOf(product(global(node), unposed.get(node)!));
    const pose = new Pose(target.tree, start);
    for (const bone of shared) {
      const node = to.humanoid[bone];
      const turn = SPINE.includes(bone) ? spineTurn(from, to, node, turnAt) : turnAt(from.humanoid[bone]);
      pose.orient(node, product(mat4.fromQuat([], turn), to.pose.global(node)));
    }
    const stiffen = (): void => stiffFeet.forEach((node) => pose.reset(node, start[node]));
    const transfer = { from, source: global, to, pose };
    levelLongFeet(transfer);
    placeBody(transfer);
    clearGround(transfer, hulls);
    for (let tries = stiffFeet.length > 0 ? STIFF_FOOT_TRIES : 1; tries > 0; tries--) {
      stiffen();
      plantFeet(transfer);
    }
    stiffen();
    liftKnees(transfer, hulls);
    joinHands(transfer);
    liftHands(transfer, hulls);
    adjust?.(transfer, hulls);
    return (node) => pose.locals[node];
  });
  return withWeightsOf(baked, clip, clip.start);
}

/** Whatever retargeting moves, and whatever the rest pose has wrong for it. */
function targetsOf({ tree, stance: { humanoid } }: HumanoidRig, start: Pose["locals"]): Target[] {
  const bones = new Set(Object.values(humanoid));
  const turned = tree.order.filter((node) =>
    bones.has(node) || angleBetween(start[node].rotation, tree.nodes[node].rotation) > 1e-4
  );
  return [
    ...turned.map((node): Target => ({ node, path: "rotation" })),
    { node: humanoid.hips, path: "translation" },
  ];
}

/** Spines have from one bone to many, so a bone turns as the source's spine does as far along it. */
function spineTurn(from: Stance, to: Stance, node: number, turnAt: (node: number) => quat): quat {
  const spineOf = ({ humanoid }: Stance): number[] =>
    SPINE.filter((bone) => bone in humanoid).map((bone) => humanoid[bone]);
  if (node === upperSpine(to.humanoid)) return turnAt(upperSpine(from.humanoid));
  const [sources, targets] = [[from.humanoid.hips, ...spineOf(from)], spineOf(to)];
  const place = (targets.indexOf(node) + 1) / targets.length * (sources.length - 1);
  const below = clamp(Math.floor(place), 0, sources.length - 2);
  return quat.slerp([], turnAt(sources[below]), turnAt(sources[below + 1]), place - below);
}

/** Moves the hips by as many leg lengths as the source's have moved. */
function placeBody({ from, source, to, pose }: Transfer): void {
  const { humanoid } = to;
  const pelvis = ({ humanoid }: Stance, global: Globals): vec3 =>
    between(humanoid, "UpperLeg", (node) => positionOf(global(node)));
  const moved = minus(pelvis(from, source), pelvis(from, (node) => from.pose.global(node)));
  const wanted = plus(
    pelvis(to, (node) => to.pose.global(node)),
    scaled(moved, to.legLength / from.legLength),
  );
  const offset = minus(wanted, pelvis(to, (node) => pose.global(node)));
  pose.move(humanoid.hips, plus(pose.position(humanoid.hips), offset));
}
