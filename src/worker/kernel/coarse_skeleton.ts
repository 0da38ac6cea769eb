import { mat4 } from "gl-matrix";
import { createMatrix } from "../../math/matrix.ts";
import { readSlot } from "../../protocol/pose_layout.ts";
import type { PackedSkeleton } from "../model/ready_model.ts";
import { heap } from "./arena.ts";
import { type Address, kernel } from "./kernel.ts";
import { LANES } from "./pose.ts";
import type { Skeleton } from "./skeleton.ts";
import { concatenate, type Link, packSteps, type Steps } from "./steps.ts";

/** A skeleton for far instances, whose fine nodes ride at rest on the nodes above them. They get no globals. */
export class CoarseSkeleton {
  /** Of a pose: those that it reads. */
  readonly groupCount: number;
  readonly #locals: Address;
  readonly #joints: Steps;
  readonly #riders: Steps;

  constructor(skeleton: Skeleton, { nodes, palette, scales, isFine, coarseCount }: PackedSkeleton) {
    this.groupCount = Math.ceil(coarseCount / LANES);
    this.#locals = skeleton.createLocals();
    const links = skeleton.linkNodes(this.#locals);

    // For each fine node: the joint that it rides on, and its matrix in that joint's space.
    const rides = new Map<number, { link: Link; joint: number; matrix: mat4 }>();
    for (const link of links.filter(({ node }) => isFine[node])) {
      const joint = nodes[link.node].parent, above = rides.get(joint);
      const matrix = readSlot(createMatrix(), heap.floats, 0, link.local >> 2);
      if (above) mat4.multiply(matrix, above.matrix, matrix);
      rides.set(
        link.node,
        above ? { ...above, link: { ...link, parent: above.link.parent }, matrix } : { link, joint, matrix },
      );
    }

    // A fine node's matrix goes into its inverse bind, and its flesh into the bounds of its joint.
    const inverseBinds = palette.inverseBinds.slice(), spans = new Float64Array(nodes.length);
    palette.nodes.forEach((node, entry) => {
      const ride = rides.get(node), inverseBind = inverseBinds.subarray(16 * entry, 16 * entry + 16);
      if (!ride) return;
      const { joint, matrix } = ride, reach = palette.reaches[entry] * scales[node] / scales[joint];
      mat4.multiply(inverseBind, matrix, inverseBind);
      if (reach >= 0) {
        spans[joint] = Math.max(spans[joint], Math.hypot(matrix[12], matrix[13], matrix[14]) + reach);
      }
    });
    const reaches = palette.reaches.map((reach, entry) => Math.max(reach, spans[palette.nodes[entry]] || -1));
    const folded = { ...palette, inverseBinds, reaches }, skinned = new Set(palette.nodes);
    const riders = [...rides.values()].map(({ link }) => link).filter(({ node }) => skinned.has(node));
    this.#joints = packSteps(skeleton.arena, links.filter(({ node }) => !isFine[node]), folded, scales);
    this.#riders = packSteps(skeleton.arena, riders, folded, scales);
  }

  writeBlock(block: Address, pose: Address): void {
    kernel.composeLocals(this.#locals, pose, this.groupCount);
    concatenate(block, this.#joints);
    kernel.skinRigidly(block, this.#riders.first, this.#riders.count);
  }
}
