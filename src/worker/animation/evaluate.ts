// From what an instance is playing to its local pose: sources into states, states into layers, layers into one.
import { clamp } from "../../math/scalars.ts";
import { type Address, kernel } from "../kernel/kernel.ts";
import { type Cursor, seekGait } from "../model/gait.ts";
import { keepFacing } from "./facing.ts";
import type { FadeStack, Playing } from "./fade_stack.ts";
import type { CompiledLayer, CompiledState, Source } from "./compiled_graph.ts";
import type { PlaybackState } from "./playback_state.ts";

/**
 * For an instance with a body, it also sets the graph's `footings.result`. With `beforeCuts`, a layer that is just
 * beginning an inertial transition still plays what it did.
 */
export function evaluate(out: Address, playback: PlaybackState, beforeCuts: boolean): void {
  const { graph: { layers, poses, footings, model: { skeleton } }, stacks, parameters } = playback;
  const { layout } = skeleton;
  if (playback.body) footings.result.set(null, playback.graph.cursor, true);
  let below = skeleton.rest;
  for (let index = 0; index < layers.length; index++) {
    const layer = layers[index], stack = stacks[index];
    const { weightParameter, additive } = layer.plan;
    const weight = clamp(
      layer.plan.weight * (weightParameter < 0 ? 1 : parameters[weightParameter].value),
      0,
      1,
    );
    const count = beforeCuts && stack.inertialSeconds > 0 ? stack.count - 1 : stack.count;
    const first = stack.firstShowing(count);
    if (weight === 0 || (first === count - 1 && stack.entries[first].state < 0)) continue;

    if (below !== out && weight === 1 && !layer.mask && !additive) {
      evaluateLayer(out, playback, layer, stack, first, count, below);
    } else {
      if (below !== out) kernel.copyPose(out, below, layout);
      evaluateLayer(poses.layer, playback, layer, stack, first, count, out);
      if (additive) kernel.addPose(out, poses.layer, layout, weight, layer.mask);
      else kernel.blendPose(out, poses.layer, layout, weight, layer.mask);
      if (layer.facing && !additive) keepFacing(out, poses.layer, layer.facing, weight);
    }
    if (playback.body && layer.movesFeet) footings.result.blend(footings.layer, weight);
    below = out;
  }
  if (below !== out) kernel.copyPose(out, below, layout);
}

/** Fades a layer's entries together. One that plays nothing shows what is `below`. */
function evaluateLayer(
  out: Address,
  playback: PlaybackState,
  layer: CompiledLayer,
  stack: FadeStack,
  first: number,
  count: number,
  below: Address,
): void {
  const { poses, footings, model: { skeleton: { layout } } } = playback.graph;
  for (let index = first; index < count; index++) {
    const entry = stack.entries[index];
    const pose = index === first ? out : poses.state;
    if (entry.state >= 0) {
      evaluateState(pose, playback, layer.states[entry.state], entry, layer.plan.additive);
    } else {
      kernel.copyPose(pose, below, layout);
      if (layer.plan.additive) kernel.subtractPose(pose, below, layout);
      footings.state.blend(footings.result, 1);
    }
    if (index > first) kernel.blendPose(out, pose, layout, entry.weight, 0);
    if (playback.body) footings.layer.blend(footings.state, index > first ? entry.weight : 1);
  }
}

function evaluateState(
  out: Address,
  playback: PlaybackState,
  state: CompiledState,
  entry: Playing,
  additive: boolean,
): void {
  const { poses, footings, cursor, model: { skeleton } } = playback.graph;
  const { sources } = state;
  let total = 0;
  for (let index = 0; index < sources.length; index++) {
    const weight = entry.sources.values[index];
    if (weight < 1e-4) continue;
    const source = sources[index], pose = total === 0 ? out : poses.source;
    sampleSource(pose, cursor, source, entry, playback);
    if (additive) subtractFirstKey(pose, source, playback);
    total += weight;
    if (pose !== out) kernel.blendPose(out, pose, skeleton.layout, weight / total, 0);
    if (!playback.body) continue;
    footings.source.set(source.gait, cursor, !state.plan.freeFeet);
    footings.state.blend(footings.source, weight / total);
  }
}

/** A gait is sampled by the stride's phase, and leaves `cursor` there. Any other source runs on its entry's time. */
function sampleSource(
  out: Address,
  cursor: Cursor,
  source: Source,
  entry: Playing,
  { graph, stride }: PlaybackState,
): void {
  const { clip, gait, backwards } = source;
  const duration = clip.end - clip.start;
  let time = backwards ? duration - entry.time : entry.time;
  if (gait) {
    cursor.phase = backwards ? -stride.phase : stride.phase;
    seekGait(cursor, gait);
    time = cursor.progress * duration;
  } else if (entry.loop && duration > 0) time -= Math.floor(time / duration) * duration;
  graph.model.skeleton.sample(out, source.copied!, clip.start + time);
}

function subtractFirstKey(pose: Address, { clip, copied }: Source, { graph }: PlaybackState): void {
  const { poses, model: { skeleton } } = graph;
  skeleton.sample(poses.reference, copied!, clip.start);
  kernel.subtractPose(pose, poses.reference, skeleton.layout);
}
