// From what an instance is playing to its local pose: sources into states, states into layers, layers into one.
import { clamp } from "../../math/scalars.ts";
import { type Address, kernel } from "../kernel/kernel.ts";
import { keepFacing } from "./facing.ts";
import type { FadeStack, Playing } from "./fade_stack.ts";
import { Footing } from "./footing.ts";
import { BOTH_FEET, type Cursor, seekGait } from "./gait.ts";
import type { Layer, Program, Source, State } from "./program.ts";
import type { Spring } from "./spring.ts";
import type { Stride } from "./stride.ts";

/** All that an instance's local pose depends on. */
export interface Playback {
  program: Program;
  stacks: FadeStack[];
  parameters: Spring[];
  stride: Stride;
  readonly needsFooting: boolean;
  /** Set by `evaluate` if it is needed. */
  footing: Footing;
}

const layerFooting = new Footing(), stateFooting = new Footing(), sourceFooting = new Footing();
const cursor: Cursor = { phase: 0, progress: 0, contacts: BOTH_FEET };

/** With `beforeCuts`, a layer that is just beginning an inertial transition still plays what it did. */
export function evaluate(out: Address, playback: Playback, beforeCuts: boolean): void {
  const { program: { layers, poses, subject: { skeleton } }, stacks, parameters, footing } = playback;
  const { layout } = skeleton;
  footing.set(1, 1, 1, 0);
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
    if (playback.needsFooting && layer.movesFeet) footing.blend(layerFooting, weight);
    below = out;
  }
  if (below !== out) kernel.copyPose(out, below, layout);
}

/** Fades a layer's entries together. One that plays nothing shows what is `below`. */
function evaluateLayer(
  out: Address,
  playback: Playback,
  layer: Layer,
  stack: FadeStack,
  first: number,
  count: number,
  below: Address,
): void {
  if (first === count - 1 && !layer.plan.additive && !playback.needsFooting) {
    // The commonest case, a lone clip, has nothing to mix.
    const entry = stack.entries[first], { sources } = layer.states[entry.state];
    if (sources.length === 1) return sampleSource(out, sources[0], entry, playback);
  }
  const { poses, subject: { skeleton: { layout } } } = playback.program;
  for (let index = first; index < count; index++) {
    const entry = stack.entries[index];
    const pose = index === first ? out : poses.state;
    if (entry.state >= 0) {
      evaluateState(pose, playback, layer.states[entry.state], entry, layer.plan.additive);
    } else {
      kernel.copyPose(pose, below, layout);
      if (layer.plan.additive) kernel.subtractPose(pose, below, layout);
      stateFooting.blend(playback.footing, 1);
    }
    if (index > first) kernel.blendPose(out, pose, layout, entry.weight, 0);
    layerFooting.blend(stateFooting, index > first ? entry.weight : 1);
  }
}

function evaluateState(
  out: Address,
  playback: Playback,
  state: State,
  entry: Playing,
  additive: boolean,
): void {
  const { poses, subject: { skeleton } } = playback.program;
  let total = 0;
  for (let index = 0; index < state.sources.length; index++) {
    const weight = state.sources.length > 1 ? entry.sources.values[index] : 1;
    if (weight < 1e-4) continue;
    const source = state.sources[index];
    const { clip, gait } = source;
    const pose = total === 0 ? out : poses.source;
    sampleSource(pose, source, entry, playback);
    if (additive) {
      skeleton.sample(poses.reference, source.packed!, clip.start);
      kernel.subtractPose(pose, poses.reference, skeleton.layout);
    }
    total += weight;
    if (pose !== out) kernel.blendPose(out, pose, skeleton.layout, weight / total, 0);

    const contacts = gait ? cursor.contacts : BOTH_FEET;
    sourceFooting.set(contacts & 1, contacts >> 1, state.plan.freeFeet ? 0 : 1, gait ? 1 : 0);
    stateFooting.blend(sourceFooting, weight / total);
  }
}

/** A gait is sampled by the stride's phase, and leaves `cursor` there. Any other source runs on its entry's time. */
function sampleSource(out: Address, source: Source, entry: Playing, { program, stride }: Playback): void {
  const { clip, gait, backwards } = source;
  const { skeleton } = program.subject;
  const duration = clip.end - clip.start;
  let time = backwards ? duration - entry.time : entry.time;
  if (gait) {
    cursor.phase = backwards ? -stride.phase : stride.phase;
    seekGait(cursor, gait);
    time = cursor.progress * duration;
  } else if (entry.loop && duration > 0) time -= Math.floor(time / duration) * duration;
  skeleton.sample(out, source.packed!, clip.start + time);
}
