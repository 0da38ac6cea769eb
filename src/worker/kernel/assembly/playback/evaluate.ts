// From what an instance is playing to its local pose: sources into states, states into layers, layers into one.
import { addPose, blendPose, copyPose, Layout, subtractPose } from "../blend";
import { keepFacing } from "../facing";
import { sample } from "../sample";
import { clamp } from "../scalars";
import { BOTH_DOWN, Footing } from "./footing";
import { Layer, State } from "./graph";
import { Playback } from "./playback";
import { Entry, Stack } from "./stack";

/** A source with less weight than this is not sampled. */
const FAINTEST: f32 = 1e-4;

/** Of the pose that was last evaluated, in a graph with a body. */
export const footing = changetype<Footing>(memory.data(offsetof<Footing>(), 16));
const layerFooting = changetype<Footing>(memory.data(offsetof<Footing>(), 16));

/**
 * Only the rotations of the first `groups` groups are of use afterwards. With `beforeCuts`, a layer that is just
 * beginning an inertial transition still plays what it did.
 */
export function evaluate(out: usize, playback: Playback, groups: usize, beforeCuts: bool): void {
  const graph = playback.graph;
  findShowing(playback, groups, beforeCuts);
  footing.reset();
  let below = graph.rest;
  for (let index: usize = 0; index < graph.layerCount; index++) {
    const layer = graph.layer(index), weight = layer.shownWeight, wanted = layer.wantedGroups;
    if (weight === 0) continue;
    const isBase = below !== out && weight === 1 && !layer.mask && !layer.additive;
    if (below !== out && !(isBase && wanted === groups)) copyPose(out, below, graph.layout(groups));

    const pose = isBase ? out : layer.additive ? graph.change : graph.layerPose, facing = layer.facing;
    const layout = graph.layout(isBase ? wanted : min(wanted, layer.groups));
    layerFooting.reset();
    fade(pose, playback, layer, topOf(playback.stackOf(layer), beforeCuts), below, layout, 1);
    if (layer.additive) addPose(out, pose, layout, weight, layer.mask);
    else if (!isBase) blendPose(out, pose, layout, weight, layer.mask);
    if (facing) keepFacing(out, pose, facing, weight);
    if (layer.movesFeet) footing.blend(layerFooting.feet, layerFooting.planted, layerFooting.gait, weight);
    below = out;
  }
  if (below !== out) copyPose(out, below, graph.layout(groups));
}

function topOf(stack: Stack, beforeCuts: bool): Entry {
  return beforeCuts && stack.inertialSeconds > 0 ? changetype<Entry>(stack.top.under) : stack.top;
}

/** Goes from the top layer down, since nothing need be sampled that a higher one wholly covers. */
function findShowing(playback: Playback, wanted: usize, beforeCuts: bool): void {
  for (let index = playback.graph.layerCount; index-- > 0;) {
    const layer = playback.graph.layer(index), top = topOf(playback.stackOf(layer), beforeCuts);
    const isIdle = !top.state && !top.showingUnder;
    layer.shownWeight = isIdle ? 0 : clamp(layer.weight * playback.valueOr(layer.weightParameter, 1), 0, 1);
    layer.wantedGroups = wanted;
    let covers = layer.shownWeight === 1 && !layer.additive;
    for (let entry: Entry | null = top; entry && covers; entry = entry!.showingUnder) {
      covers = entry.state !== null;
    }
    if (covers) wanted = min(wanted, layer.sparedGroups);
  }
}

/** Fades an entry in over those under it. Together they are this `share` of their layer. */
function fade(
  out: usize,
  playback: Playback,
  layer: Layer,
  entry: Entry,
  below: usize,
  layout: Layout,
  share: f32,
): void {
  const under = entry.showingUnder, state = entry.state;
  const pose = under ? playback.graph.statePose : out, weight: f32 = under ? entry.weight : 1;
  if (under) fade(out, playback, layer, under, below, layout, share * (1 - weight));
  if (state) blendSources(pose, playback, layer, state, entry, layout, share * weight);
  else {
    // One that plays nothing shows what is below its layer.
    copyPose(pose, below, layout);
    if (layer.additive) subtractPose(pose, below, layout);
    layerFooting.add(footing.feet, footing.planted, footing.gait, share * weight);
  }
  if (under) blendPose(out, pose, layout, weight, 0);
}

/** A gait is sampled by the stride's phase. Any other source runs on its entry's time. */
function blendSources(
  out: usize,
  playback: Playback,
  layer: Layer,
  state: State,
  entry: Entry,
  layout: Layout,
  share: f32,
): void {
  let total: f32 = 0;
  for (let index: usize = 0; index < state.sourceCount; index++) {
    const weight = entry.weightOf(index);
    if (weight < FAINTEST) continue;
    const source = state.source(index), gait = source.gait, duration = source.duration;
    const progress = gait
      ? gait.progressAt(source.backwards ? -playback.stride.phase : playback.stride.phase)
      : 0;
    let time = source.backwards ? duration - entry.time : entry.time;
    if (gait) time = progress * duration;
    else if (entry.loop && duration > 0) time -= floor(time / duration) * duration;

    const pose = total === 0 ? out : playback.graph.sourcePose;
    sample(pose, source.base, layout, source.bundles, source.bundleCount, source.start + time);
    if (layer.additive) subtractPose(pose, source.firstKey, layout);
    total += weight;
    if (pose !== out) blendPose(out, pose, layout, weight / total, 0);
    if (!layer.movesFeet) continue;
    layerFooting.add(
      gait ? gait.feetAt(progress) : BOTH_DOWN,
      state.freeFeet ? 0 : 1,
      gait ? 1 : 0,
      share * weight,
    );
  }
}
