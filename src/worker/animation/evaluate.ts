// From what an instance is playing to its local pose: sources into states, states into layers, layers into one.
import { clamp } from "../../math/scalars.ts";
import { type Address, kernel } from "../kernel/kernel.ts";
import { seekGait } from "../model/gait.ts";
import type { Playing } from "./fade_stack.ts";
import type { CompiledLayer, Source } from "./compiled_graph.ts";
import type { PlaybackState } from "./playback_state.ts";

/**
 * Only the rotations of the first `groups` groups are of use afterwards. For an instance with a body, it also sets the
 * graph's `footings.result`. With `beforeCuts`, a layer that is just beginning an inertial transition still plays what
 * it did.
 */
export function evaluate(out: Address, playback: PlaybackState, groups: number, beforeCuts: boolean): void {
  const { layers, poses, footings, cursor, model: { skeleton: { layouts, rest } } } = playback.graph;
  findShowing(playback, groups, beforeCuts);
  if (playback.body) footings.result.set(null, cursor, true);
  let below = rest;
  for (let index = 0; index < layers.length; index++) {
    const layer = layers[index], { weight, wanted } = layer.showing, { additive } = layer.plan;
    if (weight === 0) continue;
    const layout = layouts.upTo(Math.min(wanted, layer.groups));
    const isBase = below !== out && weight === 1 && !layer.mask && !additive;
    if (below !== out && !(isBase && wanted === groups)) kernel.copyPose(out, below, layouts.upTo(groups));
    if (isBase) evaluateLayer(out, playback, index, below, layouts.upTo(wanted));
    else if (additive) {
      evaluateLayer(poses.change, playback, index, out, layout);
      kernel.addPose(out, poses.change, layout, weight, layer.mask);
    } else {
      evaluateLayer(poses.layer, playback, index, out, layout);
      kernel.blendPose(out, poses.layer, layout, weight, layer.mask);
      if (layer.facing) kernel.keepFacing(out, poses.layer, layer.facing.address, weight);
    }
    if (playback.body && layer.movesFeet) footings.result.blend(footings.layer, weight);
    below = out;
  }
  if (below !== out) kernel.copyPose(out, below, layouts.upTo(groups));
}

/** Sets each layer's `showing`, from the top down, since nothing need be sampled that a higher layer wholly covers. */
function findShowing(
  { graph, stacks, parameters }: PlaybackState,
  wanted: number,
  beforeCuts: boolean,
): void {
  for (let index = stacks.length - 1; index >= 0; index--) {
    const stack = stacks[index], { plan, showing, sparedGroups } = graph.layers[index];
    showing.weight = 0;
    if (stack.isIdle) continue;
    const end = beforeCuts && stack.inertialSeconds > 0 ? stack.count - 1 : stack.count;
    const first = stack.firstShowing(end);
    let gaps = 0;
    for (let entry = first; entry < end; entry++) if (stack.entries[entry].state < 0) gaps++;
    if (gaps === 1 && first === end - 1) continue;
    showing.weight = clamp(
      plan.weight * (plan.weightParameter < 0 ? 1 : parameters[plan.weightParameter]),
      0,
      1,
    );
    showing.first = first;
    showing.end = end;
    showing.wanted = wanted;
    if (showing.weight === 1 && gaps === 0 && !plan.additive) wanted = Math.min(wanted, sparedGroups);
  }
}

/** Fades a layer's entries together. One that plays nothing shows what is `below`. */
function evaluateLayer(
  out: Address,
  playback: PlaybackState,
  index: number,
  below: Address,
  layout: Address,
): void {
  const { poses, footings, layers } = playback.graph;
  const layer = layers[index], { first, end } = layer.showing, { entries } = playback.stacks[index];
  for (let at = first; at < end; at++) {
    const entry = entries[at], pose = at === first ? out : poses.state;
    if (entry.state >= 0) evaluateState(pose, playback, layer, entry, layout);
    else {
      kernel.copyPose(pose, below, layout);
      if (layer.plan.additive) kernel.subtractPose(pose, below, layout);
      footings.state.blend(footings.result, 1);
    }
    if (at > first) kernel.blendPose(out, pose, layout, entry.weight, 0);
    if (playback.body && layer.movesFeet) footings.layer.blend(footings.state, at > first ? entry.weight : 1);
  }
}

function evaluateState(
  out: Address,
  playback: PlaybackState,
  layer: CompiledLayer,
  entry: Playing,
  layout: Address,
): void {
  const { poses, footings, cursor } = playback.graph, { sources, plan } = layer.states[entry.state];
  let total = 0;
  for (let index = 0; index < sources.length; index++) {
    const weight = entry.sources.values[index];
    if (weight < 1e-4) continue;
    const source = sources[index], pose = total === 0 ? out : poses.source;
    sampleSource(pose, source, entry, playback, layout);
    if (layer.plan.additive) kernel.subtractPose(pose, source.firstKey, layout);
    total += weight;
    if (pose !== out) kernel.blendPose(out, pose, layout, weight / total, 0);
    if (!playback.body || !layer.movesFeet) continue;
    footings.source.set(source.gait, cursor, !plan.freeFeet);
    footings.state.blend(footings.source, weight / total);
  }
}

/** A gait is sampled by the stride's phase, and leaves the graph's cursor there. Any other source runs on its entry's time. */
function sampleSource(
  out: Address,
  source: Source,
  entry: Playing,
  { graph: { cursor, model }, stride }: PlaybackState,
  layout: Address,
): void {
  const { clip, gait, backwards } = source;
  const duration = clip.end - clip.start;
  let time = backwards ? duration - entry.time : entry.time;
  if (gait) {
    cursor.phase = backwards ? -stride.phase : stride.phase;
    seekGait(cursor, gait);
    time = cursor.progress * duration;
  } else if (entry.loop && duration > 0) time -= Math.floor(time / duration) * duration;
  model.skeleton.sample(out, source.copied!, clip.start + time, layout);
}
