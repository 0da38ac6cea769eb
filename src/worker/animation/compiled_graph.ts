// A graph made ready to run: what all of its instances share.
import { Spring } from "../../math/spring.ts";
import type { IndexedGraph, IndexedLayer, IndexedState } from "../../protocol/indexed_graph.ts";
import { SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { recordLength } from "../../protocol/request_layout.ts";
import type { PackedClip } from "../model/ready_model.ts";
import { isWithin } from "../model/hierarchy.ts";
import { Arena } from "../kernel/arena.ts";
import type { CoarseSkeleton } from "../kernel/coarse_skeleton.ts";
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
  /** On an additive layer, from then on: the pose that it is a change from. */
  firstKey: Address;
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
  /** By place: whether the mask has it. */
  lanes: Uint32Array;
  /** How many of a pose's groups it takes to hold all the rotations that it reads, and all that it leaves as they were. */
  groups: number;
  sparedGroups: number;
  /** Scratch: its weight in one evaluation, the entries of its stack that show, and the groups wanted once it is added. */
  showing: { weight: number; first: number; end: number; wanted: number };
  movesFeet: boolean;
  facing: Facing | null;
}

export interface CompiledGraph {
  /** Holds all of its kernel memory. */
  arena: Arena;
  model: PosableModel;
  plan: IndexedGraph;
  layers: CompiledLayer[];
  /** For each parameter. It damps that of each instance in turn. */
  dampers: Spring[];
  /** Whether any state has weights to follow or a gait. */
  hasBlends: boolean;
  /** How many places were turned when the layers' groups were counted. */
  turnedCount: number;
  /** `null` if anything in it needs a detail's global. */
  coarse: CoarseSkeleton | null;
  recordLength: number;
  bones: Address;
  /** Where an instance's block is put together. */
  block: Address;
  /** A view of it, kept so that copying it out allocates nothing. It is empty once the kernel's memory has grown. */
  blockView: Float32Array;
  /** Scratch poses, named for what each holds while an instance is evaluated. */
  poses: Record<"result" | "layer" | "change" | "state" | "source" | "before" | "after", Address>;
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
    dampers: graph.dampings.map((seconds) => new Spring(seconds)),
    hasBlends: layers.some(({ states }) =>
      states.some(({ sources, hasGait }) => sources.length > 1 || hasGait)
    ),
    turnedCount: -1,
    coarse: graph.procedural || graph.chains || graph.bones.some((node) => model.details[node])
      ? null
      : model.coarse,
    recordLength: recordLength(graph),
    bones: skeleton.listNodes(graph.bones, arena),
    block: arena.allocate(graph.slotCount * SLOT_FLOATS),
    cursor: { phase: 0, progress: 0, contacts: 0 },
    blockView: new Float32Array(),
    poses: {
      result: pose(),
      layer: pose(),
      change: pose(),
      state: pose(),
      source: pose(),
      before: pose(),
      after: pose(),
    },
    footings: { result: new Footing(), layer: new Footing(), state: new Footing(), source: new Footing() },
  };
}

export function copyInClips(
  { model, arena }: CompiledGraph,
  layer: CompiledLayer,
  state: CompiledState,
): void {
  const { skeleton } = model;
  for (const source of state.sources) {
    if (source.copied) continue;
    source.copied = model.copyIn(source.clip);
    if (!layer.plan.additive) continue;
    source.firstKey = skeleton.createPose(arena);
    skeleton.sample(source.firstKey, source.copied, source.clip.start, skeleton.layouts.whole);
  }
}

/** Call it before an evaluation, since any graph of the model may have copied in clips that turn more. */
export function countGroups(graph: CompiledGraph): void {
  const { turned } = graph.model.skeleton.layouts;
  if (graph.turnedCount === turned.size) return;
  graph.turnedCount = turned.size;
  const groupsOf = (places: number[]): number =>
    places.reduce((groups, place) => Math.max(groups, Math.floor(place / LANES) + 1), 0);
  for (const layer of graph.layers) {
    const { lanes, facing } = layer;
    layer.groups = groupsOf([...turned].filter((place) => lanes[place] || facing?.ancestors.includes(place)));
    layer.sparedGroups = groupsOf([...turned].filter((place) => !lanes[place]));
  }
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
    lanes,
    groups: 0,
    sparedGroups: 0,
    showing: { weight: 0, first: 0, end: 0, wanted: 0 },
    movesFeet: !plan.additive && anatomy !== null && covers(anatomy.legs[0].ankle),
    facing: plan.keepFacing && mask && !mask.invert ? planFacing(model, mask.node, arena) : null,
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
    return {
      at,
      target: known >= 0 ? known : sources.push({ clip, copied: null, firstKey: 0, backwards, gait }) - 1,
    };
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
