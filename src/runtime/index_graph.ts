// Checks a graph against a model, and makes every name in it an index.
import type { IndexedGraph, IndexedLayer, IndexedState } from "../protocol/indexed_graph.ts";
import type { BlendState, Graph, Layer, State } from "../protocol/graph.ts";
import type { ClipInfo, Model } from "../protocol/model.ts";
import { PALETTE_START } from "../protocol/pose_layout.ts";

export interface SpawnOptions {
  /** By default there is one layer, with a state for each clip. Instances should share one graph object. */
  graph?: Graph;
  /** The nodes whose matrices `Instance.boneMatrix` can give, by name or index. All of them by default. */
  bones?: readonly (string | number)[];
  /** Plants a humanoid's feet and makes it lean, look and reach, as `Instance.body` says. */
  procedural?: boolean;
  /** Whether its hair and cloth swing, if its model has any. They do by default. */
  chains?: boolean;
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

export function findClip({ clips, file }: Model, name: string): ClipInfo {
  return clips[indexOfName("clip", name, clips.map((clip) => clip.name), file)];
}

export function graphOfClips(model: Model): Graph {
  const states = Object.fromEntries(model.clips.map(({ name }) => [name, { clip: name }]));
  return { layers: [{ name: "base", states }] };
}

export function indexGraph(model: Model, graph: Graph, options: SpawnOptions): IndexedGraph {
  if (graph.layers.length === 0) throw new Error(`${model.file}: expected a graph with a layer, found none`);
  if (options.procedural) requireHumanoid(model, "planting feet");
  const bones = options.bones?.map((bone) => findBone(model, bone)) ?? [...model.nodeNames.keys()];
  const parameters = Object.keys(graph.parameters ?? {});
  requireFiniteNumbers(model, graph, "graph");
  return {
    model: model.id,
    dampings: Object.values(graph.parameters ?? {}).map(({ damping = 0 }) => damping),
    layers: graph.layers.map((layer) => indexLayer(model, parameters, layer)),
    bones,
    slotCount: PALETTE_START + model.paletteSize + bones.length,
    weightCount: model.weightNames.length,
    procedural: options.procedural ?? false,
    chains: (options.chains ?? true) && !!model.rigging?.chains.length,
  };
}

function requireFiniteNumbers(model: Model, value: unknown, path: string): void {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new Error(`${model.file}: expected a finite number for ${path}, found ${value}`);
  }
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value)) requireFiniteNumbers(model, member, `${path}.${key}`);
}

function requireHumanoid(model: Model, feature: string): void {
  if (!model.hero?.humanoid) throw new Error(`${model.file}: ${feature} needs a humanoid, loaded as a hero`);
}

function indexLayer(model: Model, parameters: string[], layer: Layer): IndexedLayer {
  const { mask, weight = 1, transitions = [] } = layer;
  for (const name of [layer.start, ...transitions.flatMap(({ from, to }) => [from, to])]) {
    if (name !== undefined) indexOfName("state", name, Object.keys(layer.states), model.file);
  }
  const isNamed = typeof weight === "string";
  return {
    states: Object.values(layer.states).map((state) => indexState(model, parameters, state)),
    mask: mask ? { node: findBone(model, mask.bone), invert: mask.invert ?? false } : null,
    keepFacing: layer.keepFacing ?? false,
    additive: layer.additive ?? false,
    weight: isNamed ? 1 : weight,
    weightParameter: isNamed ? indexOfName("parameter", weight, parameters, model.file) : -1,
  };
}

function indexState(model: Model, parameters: string[], state: State): IndexedState {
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
