import type { vec3 } from "gl-matrix";
import { inverse, transformed } from "../../../math/expressions.ts";
import type { Vec3 } from "../../../math/vector.ts";
import { groupBy } from "../../group_by.ts";
import { fleshOf, type FleshPoint } from "../hero/rig/flesh.ts";
import type { Pose } from "../hero/rig/pose.ts";
import type { Rig } from "../hero/rig/rig.ts";

/** A hero at rest, in his own space. His mesh is measured only once something asks about it. */
export class RestingBody {
  #flesh: Map<number, FleshPoint[]> | null = null;

  constructor(readonly rig: Rig, readonly pose: Pose) {}

  /** The points of his mesh that a node moves most. */
  fleshOn(node: number): vec3[] {
    this.#flesh ??= groupBy(fleshOf(this.rig.model, (node) => this.pose.global(node)), ({ node }) => node);
    return this.#flesh.get(node)?.map(({ position }) => position) ?? [];
  }

  /** Of nodes that share a name, the joints, if any is one. */
  drawn(nodes: number[]): number[] {
    const joints = nodes.filter((node) => this.isJoint(node));
    return joints.length > 0 ? joints : nodes;
  }

  isJoint(node: number): boolean {
    const { palette, skins } = this.rig.model;
    return skins.some(({ first, count }) => palette.nodes.subarray(first, first + count).includes(node));
  }

  carriesBones(node: number): boolean {
    const { tree, humanoid, carrier } = this.rig;
    return Object.values(humanoid ?? { carrier }).some((bone) => tree.holds(node, bone));
  }

  toLocal(point: vec3, node: number): Vec3 {
    return transformed(point, inverse(this.pose.global(node))) as Vec3;
  }

  fromLocal(point: vec3, node: number): vec3 {
    return transformed(point, this.pose.global(node));
  }
}
