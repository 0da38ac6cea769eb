import { mat4, quat, vec3 } from "gl-matrix";
import { inverse, positionOf, product, transformed, turnOf } from "../../../../math/expressions.ts";
import type { ModelNode } from "../../../model/model.ts";
import type { Tree } from "./tree.ts";

export interface Transform {
  readonly translation: vec3;
  readonly rotation: quat;
  readonly scale: vec3;
}

export function matrixOf({ translation, rotation, scale }: Transform): mat4 {
  return mat4.fromRotationTranslationScale([], rotation, translation, scale);
}

/** The local rotation that gives a node of this `scale` the orientation of a `local` matrix. */
export function localRotation(local: mat4, scale: vec3): quat {
  return turnOf(mat4.scale([], local, Array.from(scale, (factor) => factor < 0 ? -1 : 1)));
}

/** A local matrix's parts. A mirror is put on X, and any shear is lost. */
export function transformOf(local: mat4): Transform {
  const scale = mat4.getScaling([], local);
  if (mat4.determinant(local) < 0) scale[0] = -scale[0];
  return { translation: positionOf(local), rotation: localRotation(local, scale), scale };
}

/** A node that rests in another transform. */
export function restingIn(node: ModelNode, { translation, rotation, scale }: Transform): ModelNode {
  return { ...node, translation: [...translation], rotation: [...rotation], scale: [...scale] };
}

/** A pose that is edited in model space, so that no rig's axes or scale matter. */
export class Pose {
  readonly locals: Transform[];
  /** In the tree's order, so that an edit forgets a run of them. */
  readonly #globals: (mat4 | null)[];

  constructor(readonly tree: Tree, locals: readonly Transform[] = tree.nodes) {
    this.locals = [...locals];
    this.#globals = locals.map(() => null);
  }

  global(node: number): mat4 {
    const { tree } = this;
    const stale: number[] = [];
    let known = node;
    for (; known >= 0 && !this.#globals[tree.first[known]]; known = tree.parent(known)) stale.push(known);
    let global = known < 0 ? mat4.identity([]) : this.#globals[tree.first[known]]!;
    for (const at of stale.reverse()) {
      global = this.#globals[tree.first[at]] = product(global, matrixOf(this.locals[at]));
    }
    return global;
  }

  position(node: number): vec3 {
    return positionOf(this.global(node));
  }

  /** Turns a node, where it is, to the orientation that a `global` matrix has. */
  orient(node: number, global: mat4): void {
    const local = product(this.#toParent(node), global);
    this.#edit(node, { rotation: localRotation(local, this.locals[node].scale) });
  }

  /** Adds a model-space turn about the node's own position. */
  turn(node: number, turn: quat): void {
    this.orient(node, product(mat4.fromQuat([], turn), this.global(node)));
  }

  move(node: number, position: vec3): void {
    this.#edit(node, { translation: transformed(position, this.#toParent(node)) });
  }

  reset(node: number, { translation, rotation, scale }: Transform): void {
    this.#edit(node, { translation, rotation, scale });
  }

  #toParent(node: number): mat4 {
    return inverse(this.global(this.tree.parent(node)));
  }

  #edit(node: number, change: Partial<Transform>): void {
    const { translation, rotation, scale } = this.locals[node];
    this.locals[node] = { translation, rotation, scale, ...change };
    this.#globals.fill(null, this.tree.first[node], this.tree.end[node]);
  }
}
