// What the worker needs to pose a kind of instance: a model and a graph, with every name made an index.
import type { BlendState, Graph, Layer, State } from "../protocol/graph.ts";
import type { Model } from "../protocol/model.ts";
import { PALETTE_START } from "../protocol/pose_layout.ts";

export interface Blueprint {
  model: number;
  /** Seconds, by parameter. */
  dampings: number[];
  layers: LayerPlan[];
  /** The nodes whose globals follow the palette in an instance's block. */
  bones: number[];
  slotCount: number;
  /** Whether feet are planted, and the body leans, looks and reaches. */
  procedural: boolean;
}

export interface LayerPlan {
  states: StatePlan[];
  mask: { node: number; invert: boolean } | null;
  keepFacing: boolean;
  additive: boolean;
  weight: number;
  /** The parameter that scales `weight`, or -1. */
  weightParameter: number;
}

export interface StatePlan {
  /** None for a single clip. */
  parameters: number[];
  /** `at` is right and forward. A one-dimensional space lies along forward. */
  clips: { clip: number; at: [number, number]; backwards: boolean }[];
  smoothing: number;
  byDistance: boolean;
  inPlace: boolean;
  freeFeet: boolean;
}

export interface SpawnOptions {
  /** By default there is one layer, with a state for each clip. Instances should share one graph object. */
  graph?: Graph;
  /** The nodes whose matrices `Instance.boneMatrix` can give, by name or index. All of them by default. */
  bones?: readonly (string | number)[];
  /** Plants a humanoid's feet and makes it lean, look and reach, as `Instance.body` says. */
  procedural?: boolean;
}

/** The index of `name`, or an error that lists the names there are. */
export function indexOfName(kind: string, name: string, names: readonly string[], file: string): number {
  const index = names.indexOf(name);
  if (index >= 0) return index;
  const known = names.filter(Boolean).map((known) => JSON.stringify(known)).join(", ") || "none";
  throw new Error(`${file}: there is no ${kind} ${JSON.stringify(name)}. The ${kind}s are: ${known}`);
}

export function findBone(model: Model, bone: string | number): number {
  if (typeof bone === "number") {
    if (bone in model.nodeNames) return bone;
    throw new Error(`${model.file}: expected a node from 0 to ${model.nodeNames.length - 1}, found ${bone}`);
  }
  const humanoid = model.hero?.humanoid ?? {};
  if (Object.hasOwn(humanoid, bone)) return humanoid[bone];
  // A mesh may have the same name as a bone.
  return model.joints.find((node) => model.nodeNames[node] === bone) ??
    indexOfName("bone", bone, model.nodeNames, model.file);
}

export function graphOfClips(model: Model): Graph {
  const states = Object.fromEntries(model.clips.map(({ name }) => [name, { clip: name }]));
  return { layers: [{ name: "base", states }] };
}

export function planBlueprint(model: Model, graph: Graph, options: SpawnOptions): Blueprint {
  if (graph.layers.length === 0) throw new Error(`${model.file}: expected a graph with a layer, found none`);
  if (options.procedural) requireHumanoid(model, "planting feet");
  const bones = options.bones?.map((bone) => findBone(model, bone)) ?? [...model.nodeNames.keys()];
  const parameters = Object.keys(graph.parameters ?? {});
  return {
    model: model.id,
    dampings: Object.values(graph.parameters ?? {}).map(({ damping = 0 }) => damping),
    layers: graph.layers.map((layer) => planLayer(model, parameters, layer)),
    bones,
    slotCount: PALETTE_START + model.paletteSize + bones.length,
    procedural: options.procedural ?? false,
  };
}

function requireHumanoid(model: Model, feature: string): void {
  if (!model.hero?.humanoid) throw new Error(`${model.file}: ${feature} needs a humanoid, loaded as a hero`);
}

function planLayer(model: Model, parameters: string[], layer: Layer): LayerPlan {
  const { mask, weight = 1, transitions = [] } = layer;
  for (const name of [layer.start, ...transitions.flatMap(({ from, to }) => [from, to])]) {
    if (name !== undefined) indexOfName("state", name, Object.keys(layer.states), model.file);
  }
  const isNamed = typeof weight === "string";
  return {
    states: Object.values(layer.states).map((state) => planState(model, parameters, state)),
    mask: mask ? { node: findBone(model, mask.bone), invert: mask.invert ?? false } : null,
    keepFacing: layer.keepFacing ?? false,
    additive: layer.additive ?? false,
    weight: isNamed ? 1 : weight,
    weightParameter: isNamed ? indexOfName("parameter", weight, parameters, model.file) : -1,
  };
}

function planState(model: Model, parameters: string[], state: State): StatePlan {
  const byDistance = state.motion === "distance";
  if (byDistance || state.inPlace) requireHumanoid(model, byDistance ? "distance matching" : "inPlace");
  const axes = "clip" in state ? [] : [state.blend].flat();
  const clips: BlendState["clips"] = "clip" in state ? [{ clip: state.clip, at: 0 }] : state.clips;
  if (clips.length === 0) {
    throw new Error(`${model.file}: expected clips in the blend over ${axes}, found none`);
  }
  const clipNames = model.clips.map(({ name }) => name);
  return {
    parameters: axes.map((name) => indexOfName("parameter", name, parameters, model.file)),
    clips: clips.map(({ clip, at, backwards = false }) => ({
      clip: indexOfName("clip", clip, clipNames, model.file),
      at: typeof at === "number" ? [0, at] : at,
      backwards,
    })),
    smoothing: "clip" in state ? 0 : state.smoothing ?? 0,
    byDistance,
    inPlace: byDistance || (state.inPlace ?? false),
    freeFeet: state.freeFeet ?? false,
  };
}
