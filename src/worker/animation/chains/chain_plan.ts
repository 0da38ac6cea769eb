// Lays a model's chains out as kernel/assembly/chains.ts has them. All of its instances share the result.
import { scaled } from "../../../math/expressions.ts";
import { type Chain, COLLIDER_SHAPES, type Rigging } from "../../../protocol/chains.ts";
import { SLOT_FLOATS } from "../../../protocol/pose_layout.ts";
import { heap } from "../../kernel/arena.ts";
import type { Address } from "../../kernel/kernel.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import { MATRIX_BYTES } from "../../kernel/steps.ts";
import type { PackedSkeleton } from "../../model/ready_model.ts";
import { Reskin } from "./reskin.ts";

/** VRM's settings mean something only at one rate of steps. This is the one that its models are made at. */
export const STEPS_PER_SECOND = 60;

/** Words from the start of a span to each field that is written here. */
const SPAN = {
  localStart: 0,
  localEnd: 4,
  global: 24,
  carry: 25,
  parent: 26,
  radius: 27,
  length: 52,
} as const;
const JOINT = { fall: 40, stiffness: 44, inertia: 45, colliders: 46, transform: 48, swings: 49 } as const;
const COLLIDER = { shape: 37 } as const;
const MEMORY_WORDS = 16;
/** The kernel writes a fourth row. */
const TRANSFORM_WORDS = 16;

export class ChainPlan {
  readonly address: Address;
  /** What each instance needs for its memories. */
  readonly memoryWords: number;
  /** For the world, and for each center: the matrix from the last frame's model space to this one's. */
  readonly worldCarry: Address;
  readonly centers: { node: number; carry: Address }[];
  readonly reskin: Reskin;
  /** By node. */
  readonly #joints: Map<number, Address>;

  constructor(readonly skeleton: Skeleton, packed: PackedSkeleton, { chains, colliders }: Rigging) {
    const { arena, nodes, hierarchy: { order } } = skeleton;
    const chainOf = new Map(chains.flatMap((chain) => chain.joints.map(({ node }) => [node, chain])));
    // A chain that hangs from another has that one's center.
    const [movers, centers] = [0, 1].map(() => new Int32Array(nodes.length));
    for (const node of order) {
      const { parent } = nodes[node], above = movers[parent] ?? -1;
      movers[node] = chainOf.has(node) ? node : above;
      centers[node] = above >= 0 ? centers[parent] : chainOf.get(node)?.center ?? -1;
    }
    const carriers = new Set<number>();
    for (const { node } of colliders) {
      for (let at = movers[node]; at >= 0; at = movers[nodes[at].parent] ?? -1) carriers.add(at);
    }
    const all = [...order].filter((node) => chainOf.has(node));
    const joints = [
      ...all.filter((node) => carriers.has(node)),
      ...all.filter((node) => !carriers.has(node)),
    ];

    // A collider is followed once for each center whose chains meet it.
    const keyOf = (node: number, collider: number): number =>
      (centers[node] + 1) * colliders.length + collider;
    const met = new Map<number, { collider: number; center: number }>();
    for (const node of joints) {
      for (const collider of chainOf.get(node)!.colliders) {
        met.set(keyOf(node, collider), { collider, center: centers[node] });
      }
    }

    const count = joints.length + met.size, spans = arena.allocate(count * SPAN.length);
    const spanAt = (index: number): Address => spans + 4 * SPAN.length * index;
    this.address = arena.words([0, carriers.size, joints.length, count].map(spanAt));
    this.memoryWords = count * MEMORY_WORDS;
    this.#joints = new Map(joints.map((node, index) => [node, spanAt(index)]));
    const carries = new Map([-1, ...new Set(centers)].map((node) => [node, arena.allocate(SLOT_FLOATS)]));
    this.worldCarry = carries.get(-1)!;
    this.centers = [...carries].slice(1).map(([node, carry]) => ({ node, carry }));

    const writeSpan = (at: number, node: number, center: number, mover: number): void => {
      heap.words[at + SPAN.global] = skeleton.globals + node * MATRIX_BYTES;
      heap.words[at + SPAN.carry] = carries.get(center)!;
      heap.words[at + SPAN.parent] = this.#joints.get(mover) ?? 0;
    };
    const placed = new Map([...met.keys()].map((key, index) => [key, spanAt(joints.length + index)]));
    for (const [key, { collider, center }] of met) {
      const { node, shape, start, end, radius } = colliders[collider], at = placed.get(key)! >> 2;
      writeSpan(at, node, center, movers[node]);
      heap.floats.set(start, at + SPAN.localStart);
      heap.floats.set(end, at + SPAN.localEnd);
      heap.floats[at + SPAN.radius] = radius;
      heap.words[at + COLLIDER.shape] = COLLIDER_SHAPES.indexOf(shape);
    }
    const transforms = new Map(joints.map((node) => [node, arena.allocate(TRANSFORM_WORDS)]));
    for (const [node, address] of this.#joints) {
      const own = chainOf.get(node)!.colliders.map((collider) => placed.get(keyOf(node, collider))!);
      const list = arena.words(own), at = address >> 2;
      writeSpan(at, node, centers[node], movers[nodes[node].parent]);
      heap.words.set([list, list + 4 * own.length], at + JOINT.colliders);
      heap.words[at + JOINT.transform] = transforms.get(node)!;
    }
    this.tune(chains);
    const moved = [...order].filter((node) => movers[node] >= 0);
    this.reskin = new Reskin(skeleton, packed, moved, (node) => transforms.get(movers[node])!);
  }

  /** Takes new settings for the chains that it was made from. */
  tune(chains: readonly Chain[]): void {
    for (const { joints, swings } of chains) {
      for (const { node, tail, down, gravity, stiffness, drag, radius } of joints) {
        const at = this.#joints.get(node)! >> 2;
        heap.floats.set(tail, at + SPAN.localEnd);
        heap.floats[at + SPAN.radius] = radius;
        heap.floats.set(scaled(down, gravity / STEPS_PER_SECOND), at + JOINT.fall);
        heap.floats[at + JOINT.stiffness] = stiffness / STEPS_PER_SECOND;
        heap.floats[at + JOINT.inertia] = 1 - drag;
        heap.words[at + JOINT.swings] = Number(swings);
      }
    }
  }
}
