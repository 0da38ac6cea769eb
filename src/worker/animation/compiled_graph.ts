// A graph made ready to run: what all of its instances share.
import { Spring } from "../../math/spring.ts";
import type { IndexedGraph, IndexedLayer, IndexedState } from "../../protocol/indexed_graph.ts";
import { SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { recordLength } from "../../protocol/request_layout.ts";
import type { PackedClip } from "../model/ready_model.ts";
import { isWithin } from "../model/hierarchy.ts";
import { Arena } from "../kernel/arena.ts";
import type { Address } from "../kernel/kernel.ts";
import { EVERY_BIT, LANES, weightPlace } from "../kernel/pose.ts";
import type { KernelClip } from "../kernel/skeleton.ts";
import { type BlendSpace, buildBlendSpace } from "./blend_space.ts";
import { type Facing, planFacing } from "./facing.ts";
import type { Cursor, Gait } from "../model/gait.ts";
import { Footing } from "./footing.ts";
import type { PosableModel } from "./posable_model.ts";

/** One use of a clip in a state. */
export interface Source {
  clip: PackedClip;
  /** `null` until its state is first entered. */
  copied: KernelClip | null;
  backwards: boolean;
  /** `null` for a clip that runs on the state's time and not on the gait phase. */
  gait: Gait | null;
}

export interface CompiledState {
  plan: IndexedState;
  sources: Source[];
  space: BlendSpace;
  /** Scratch: where an instance's parameters are in the space, right and forward, and the weights there. */
  point: Float64Array;
  weights: Float64Array;
  /** It smooths each weight of each instance in turn, since a crowd is slower with an object for every weight. */
  spring: Spring;
  hasGait: boolean;
}

export interface CompiledLayer {
  plan: IndexedLayer;
  states: CompiledState[];
  /** As assembly/blend.ts takes it. */
  mask: Address;
  movesFeet: boolean;
  facing: Facing | null;
}

export interface CompiledGraph {
  /** Holds all of its kernel memory. */
  arena: Arena;
  model: PosableModel;
  plan: IndexedGraph;
  layers: CompiledLayer[];
  /** Whether any state has weights to follow or a gait. */
  hasBlends: boolean;
  recordLength: number;
  bones: Address;
  /** Where an instance's block is put together. */
  block: Address;
  /** A view of it, kept so that copying it out allocates nothing. It is empty once the kernel's memory has grown. */
  blockView: Float32Array;
  /** Scratch poses, named for what each holds while an instance is evaluated. */
  poses: Record<"result" | "layer" | "state" | "source" | "reference" | "before" | "after", Address>;
  /** What goes with those poses. */
  footings: Record<"result" | "layer" | "state" | "source", Footing>;
  cursor: Cursor;
}

export function compileGraph(model: PosableModel, graph: IndexedGraph): CompiledGraph {
  const { skeleton } = model;
  const arena = new Arena();
  const pose = (): Address => skeleton.createPose(arena);
  const layers = graph.layers.map((plan) => compileLayer(model, plan, arena));
  return {
    arena,
    model,
    plan: graph,
    layers,
    hasBlends: layers.some(({ states }) =>
      states.some(({ sources, hasGait }) => sources.length > 1 || hasGait)
    ),
    recordLength: recordLength(graph),
    bones: skeleton.listNodes(graph.bones, arena),
    block: arena.allocate(graph.slotCount * SLOT_FLOATS),
    cursor: { phase: 0, progress: 0, contacts: 0 },
    blockView: new Float32Array(),
    poses: {
      result: pose(),
      layer: pose(),
      state: pose(),
      source: pose(),
      reference: pose(),
      before: pose(),
      after: pose(),
    },
    footings: { result: new Footing(), layer: new Footing(), state: new Footing(), source: new Footing() },
  };
}

export function copyInClips({ model }: CompiledGraph, state: CompiledState): void {
  for (const source of state.sources) source.copied ??= model.copyIn(source.clip);
}

function compileLayer(model: PosableModel, plan: IndexedLayer, arena: Arena): CompiledLayer {
  const { skeleton, anatomy, face } = model;
  const { mask } = plan;
  const covers = (...nodes: number[]): boolean =>
    !mask || nodes.some((node) => node >= 0 && isWithin(skeleton.hierarchy, node, mask.node)) !== mask.invert;
  const lanes = new Uint32Array(skeleton.groupCount * LANES);
  skeleton.places.forEach((place, node) => lanes[place] = covers(node) ? EVERY_BIT : 0);
  face?.weights.forEach(({ node }, index) => {
    lanes[weightPlace(skeleton.nodes.length, index)] = covers(node, face.carriers[index]) ? EVERY_BIT : 0;
  });
  return {
    plan,
    states: plan.states.map((state) => compileState(model, state)),
    mask: mask ? arena.words(lanes) : 0,
    movesFeet: !plan.additive && anatomy !== null && covers(anatomy.legs[0].ankle),
    facing: plan.keepFacing && mask && !mask.invert ? planFacing(model, mask.node) : null,
  };
}

function compileState(model: PosableModel, plan: IndexedState): CompiledState {
  const sources: Source[] = [];
  const points = plan.clips.map(({ clip: index, at, backwards }) => {
    const ready = model.clips[index];
    const isGait = plan.parameters.length === 0 ? plan.byDistance : at[0] !== 0 || at[1] !== 0;
    const clip = plan.inPlace ? ready.inPlace : ready.original;
    const gait = isGait ? ready.gait : null;
    // A clip that stands at several points is sampled once.
    const known = sources.findIndex((s) => s.clip === clip && s.backwards === backwards && s.gait === gait);
    return { at, target: known >= 0 ? known : sources.push({ clip, copied: null, backwards, gait }) - 1 };
  });
  const weights = new Float64Array(sources.length).fill(1);
  return {
    plan,
    sources,
    space: buildBlendSpace(points),
    point: new Float64Array(2),
    weights,
    spring: new Spring(plan.smoothing),
    hasGait: sources.some(({ gait }) => gait),
  };
}
