// A graph made ready to run: what all of its instances share.
import type { IndexedGraph, IndexedLayer, IndexedState } from "../../protocol/indexed_graph.ts";
import { SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { recordLength } from "../../protocol/request_layout.ts";
import type { Clip } from "../model/model.ts";
import { isWithin } from "../model/hierarchy.ts";
import { Arena } from "../kernel/arena.ts";
import type { Address } from "../kernel/kernel.ts";
import { EVERY_BIT, LANES } from "../kernel/pose.ts";
import type { PackedClip } from "../kernel/skeleton.ts";
import { type BlendSpace, buildBlendSpace } from "./blend_space.ts";
import { type Facing, planFacing } from "./facing.ts";
import type { Gait } from "./gait.ts";
import type { Subject } from "./subject.ts";

/** One use of a clip in a state. */
export interface Source {
  clip: Clip;
  /** Packed when its state is first entered. */
  packed: PackedClip | null;
  backwards: boolean;
  /** `null` for a clip that runs on the state's time and not on the gait phase. */
  gait: Gait | null;
}

export interface State {
  plan: IndexedState;
  sources: Source[];
  space: BlendSpace;
  /** Scratch: the weights that the parameters of the instance in hand ask for. */
  weights: Float64Array;
  hasGait: boolean;
}

export interface Layer {
  plan: IndexedLayer;
  states: State[];
  /** As assembly/blend.ts takes it. */
  mask: Address;
  movesFeet: boolean;
  facing: Facing | null;
}

export interface Program {
  /** Holds all of its kernel memory. */
  arena: Arena;
  subject: Subject;
  graph: IndexedGraph;
  layers: Layer[];
  /** Whether any state has weights to follow or a gait. */
  hasBlends: boolean;
  recordLength: number;
  bones: Address;
  /** Where an instance's block is put together. */
  block: Address;
  /** Scratch poses, named for what each holds while an instance is evaluated. */
  poses: Record<"result" | "layer" | "state" | "source" | "reference" | "before" | "after", Address>;
}

export function compile(subject: Subject, graph: IndexedGraph): Program {
  const { skeleton } = subject;
  const arena = new Arena();
  const pose = (): Address => skeleton.createPose(arena);
  const layers = graph.layers.map((plan) => compileLayer(subject, plan, arena));
  return {
    arena,
    subject,
    graph,
    layers,
    hasBlends: layers.some(({ states }) =>
      states.some(({ sources, hasGait }) => sources.length > 1 || hasGait)
    ),
    recordLength: recordLength(graph),
    bones: skeleton.listNodes(graph.bones, arena),
    block: arena.allocate(graph.slotCount * SLOT_FLOATS),
    poses: {
      result: pose(),
      layer: pose(),
      state: pose(),
      source: pose(),
      reference: pose(),
      before: pose(),
      after: pose(),
    },
  };
}

/** Packing can add to what a pose holds, so it must be done before an evaluation and not in the middle of one. */
export function packState({ subject }: Program, state: State): void {
  for (const source of state.sources) source.packed ??= subject.skeleton.pack(source.clip);
}

function compileLayer(subject: Subject, plan: IndexedLayer, arena: Arena): Layer {
  const { skeleton, anatomy } = subject;
  const { mask } = plan;
  const covers = (node: number): boolean =>
    !mask || isWithin(skeleton.hierarchy, node, mask.node) !== mask.invert;
  const lanes = new Uint32Array(skeleton.groupCount * LANES);
  skeleton.places.forEach((place, node) => lanes[place] = covers(node) ? EVERY_BIT : 0);
  return {
    plan,
    states: plan.states.map((state) => compileState(subject, state)),
    mask: mask ? arena.words(lanes) : 0,
    movesFeet: !plan.additive && anatomy !== null && covers(anatomy.legs[0].ankle),
    facing: plan.keepFacing && mask && !mask.invert ? planFacing(subject, mask.node) : null,
  };
}

function compileState(subject: Subject, plan: IndexedState): State {
  const sources: Source[] = [];
  const points = plan.clips.map(({ clip: index, at, backwards }) => {
    const original = subject.model.clips[index];
    const isGait = plan.parameters.length === 0 ? plan.byDistance : at[0] !== 0 || at[1] !== 0;
    const clip = plan.inPlace ? subject.inPlace(original).clip : original;
    const gait = isGait ? subject.gaitOf(original) : null;
    // A clip that stands at several points is sampled once.
    const known = sources.findIndex((s) => s.clip === clip && s.backwards === backwards && s.gait === gait);
    return { at, target: known >= 0 ? known : sources.push({ clip, packed: null, backwards, gait }) - 1 };
  });
  const weights = new Float64Array(sources.length).fill(1);
  return {
    plan,
    sources,
    space: buildBlendSpace(points),
    weights,
    hasGait: sources.some(({ gait }) => gait),
  };
}
