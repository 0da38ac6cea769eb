// VRM's node constraints. They read the globals, so a twist bone follows a limb that IK has moved.
import { mat3, mat4, quat, vec3 } from "gl-matrix";
import { createMatrix } from "../../../math/matrix.ts";
import type { Constraint } from "../../../protocol/chains.ts";
import { SLOT_FLOATS, writeRows } from "../../../protocol/pose_layout.ts";
import { heap } from "../../kernel/arena.ts";
import { type Address, kernel } from "../../kernel/kernel.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import type { PackedSkeleton } from "../../model/ready_model.ts";
import { Reskin } from "./reskin.ts";

/** A node as it is posed, relative to its parent. */
class Local {
  readonly global = createMatrix();
  readonly parent = createMatrix();
  readonly toParent = createMatrix();
  readonly translation = vec3.create();
  readonly rotation = quat.create();
  readonly scale = vec3.create();
  readonly #matrix = createMatrix();
  readonly #axes = mat3.create();

  /** Returns false if the node has been scaled to nothing, and so has no rotation. */
  read(skeleton: Skeleton, node: number): boolean {
    const { parent, scale: restScale } = skeleton.nodes[node], axes = this.#axes;
    skeleton.readGlobal(this.global, node);
    if (parent < 0) mat4.identity(this.parent);
    else skeleton.readGlobal(this.parent, parent);
    if (!mat4.invert(this.toParent, this.parent)) return false;
    const matrix = mat4.multiply(this.#matrix, this.toParent, this.global);
    mat4.getTranslation(this.translation, matrix);
    mat4.getScaling(this.scale, matrix);
    for (let axis = 0; axis < 3; axis++) if (restScale[axis] < 0) this.scale[axis] *= -1;
    mat3.fromMat4(axes, matrix);
    for (let at = 0; at < 9; at++) axes[at] /= this.scale[Math.floor(at / 3)];
    quat.normalize(this.rotation, quat.fromMat3(this.rotation, axes));
    return Number.isFinite(quat.squaredLength(this.rotation));
  }
}

const own = new Local(), other = new Local();
const wanted = quat.create(), undo = quat.create();
const from = vec3.create(), to = vec3.create();
const change = createMatrix();

export class Constraints {
  readonly #steps: { constraint: Constraint; below: Address }[];
  readonly #transform: Address;
  readonly #reskin: Reskin;

  constructor(readonly skeleton: Skeleton, packed: PackedSkeleton, constraints: readonly Constraint[]) {
    const { arena, nodes, hierarchy: { order, starts } } = skeleton;
    const list = skeleton.listNodes(order);
    this.#steps = constraints.map((constraint) => ({
      constraint,
      below: list + 4 * starts[constraint.node],
    }));
    this.#transform = arena.allocate(SLOT_FLOATS);
    const moved = new Set(constraints.map(({ node }) => node));
    for (const node of order) if (moved.has(nodes[node].parent)) moved.add(node);
    const identity = arena.allocate(SLOT_FLOATS);
    writeRows(heap.floats, identity >> 2, mat4.create());
    this.#reskin = new Reskin(skeleton, packed, [...moved], () => identity);
  }

  /** Turns the constrained nodes of a finished block. */
  apply(block: Address): void {
    const { skeleton } = this;
    for (const { constraint, below } of this.#steps) {
      const { node, source, weight } = constraint, rest = skeleton.nodes[node].rotation;
      if (!own.read(skeleton, node) || !other.read(skeleton, source)) continue;
      findRotation(wanted, constraint, rest, skeleton.nodes[source].rotation);
      quat.slerp(wanted, rest, wanted, weight);
      mat4.fromRotationTranslationScale(change, wanted, own.translation, own.scale);
      mat4.multiply(change, own.parent, change);
      if (!mat4.invert(own.global, own.global)) continue;
      writeRows(heap.floats, this.#transform >> 2, mat4.multiply(change, change, own.global));
      kernel.transformNodes(skeleton.globals, below, skeleton.hierarchy.sizes[node], this.#transform);
    }
    this.#reskin.apply(block);
  }
}

/** The local rotation that a constraint gives `own` at its full weight, from its source `other`. */
function findRotation(
  out: quat,
  { kind, axis }: Constraint,
  rest: readonly number[],
  sourceRest: readonly number[],
): void {
  if (kind === "aim") {
    vec3.transformMat4(to, mat4.getTranslation(to, other.global), own.toParent);
    vec3.normalize(to, vec3.subtract(to, to, own.translation));
    quat.rotationTo(out, vec3.transformQuat(from, axis, rest), to);
    quat.multiply(out, out, rest);
    return;
  }
  quat.conjugate(undo, sourceRest);
  if (kind === "rotation") quat.multiply(out, undo, other.rotation);
  else {
    // The source's turn, in this node's space at rest, and then only its twist about the axis.
    quat.multiply(out, quat.multiply(out, other.rotation, undo), rest);
    quat.multiply(out, quat.conjugate(undo, rest), out);
    const twist = out[0] * axis[0] + out[1] * axis[1] + out[2] * axis[2];
    quat.normalize(out, quat.set(out, twist * axis[0], twist * axis[1], twist * axis[2], out[3] || 1e-12));
  }
  quat.multiply(out, rest, out);
}
