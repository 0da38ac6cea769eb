// Moves a playback on to its graph's record, and makes its pose.
import { subtractPose } from "../blend";
import { all, setVector, vector } from "../lanes";
import { tame } from "../scalars";
import { follow } from "../spring";
import { evaluate } from "./evaluate";
import { State } from "./graph";
import { Motion } from "./motion";
import { Offset } from "./offset";
import { Playback } from "./playback";
import { Entry } from "./stack";

const motion = changetype<Motion>(memory.data(offsetof<Motion>(), 16));

/** `groups` is how many of a pose's can move, and `wantedGroups` how many of the graph's result are to be made. */
export function advance(playback: Playback, groups: usize, wantedGroups: usize): void {
  const graph = playback.graph;
  motion.read(graph.record);
  const inertialSeconds = enterStates(playback);
  if (inertialSeconds > 0) measureDifference(graph.before, playback, groups);
  advanceClocks(playback);
  advanceBlends(playback);
  if (inertialSeconds > 0) {
    measureDifference(graph.after, playback, groups);
    const offset = playback.offset || changetype<Offset>(graph.spareOffsets.take());
    offset.begin(graph.before, graph.after, graph.layout(groups), motion.seconds, inertialSeconds);
    playback.offset = offset;
  }
  for (let index: usize = 0; index < graph.layerCount; index++) {
    playback.stackOf(graph.layer(index)).settle(graph.spareEntries);
  }
  playback.isStarted = true;
  evaluateOnScreen(graph.result, playback, wantedGroups, false);
}

/** It returns the seconds of the longest inertial transition that begins. */
function enterStates(playback: Playback): f32 {
  const graph = playback.graph, record = graph.record;
  let longest: f64 = 0;
  for (let index: usize = 0; index < graph.layerCount; index++) {
    const layer = graph.layer(index), stack = playback.stackOf(layer);
    if (
      !stack.enter(record.playhead(index), layer, record.seconds, graph.spareEntries, !playback.isStarted)
    ) continue;
    const state = stack.top.state;
    if (state) followWeights(playback, state, stack.top, 0);
    longest = max(longest, stack.inertialSeconds);
  }
  return tame(longest);
}

function advanceClocks(playback: Playback): void {
  const graph = playback.graph, record = graph.record, offset = playback.offset, seconds = motion.seconds;
  for (let index: usize = 0; index < graph.layerCount; index++) {
    playback.stackOf(graph.layer(index)).advance(record.playhead(index), record.seconds);
  }
  for (let index: usize = 0; index < graph.parameterCount; index++) {
    const target = tame(record.parameter(index, graph.layerCount));
    const damping: f32 = playback.isStarted ? graph.damping(index) : 0;
    playback.setParameter(index, follow(playback.parameter(index), target, damping, seconds));
  }
  if (graph.hasBody) playback.stride.catchUp(seconds);
  if (offset && !offset.advance(seconds)) playback.endTransition();
}

/** The newest gait on the lowest layer that has one drives the phase that all of them share. */
function advanceBlends(playback: Playback): void {
  const graph = playback.graph, stride = playback.stride;
  let isDriven = false;
  for (let index: usize = 0; index < graph.layerCount; index++) {
    for (let entry: Entry | null = playback.stackOf(graph.layer(index)).top; entry; entry = entry!.under) {
      const state = entry.state;
      if (!state) continue;
      if (state.space) followWeights(playback, state, entry, playback.isStarted ? state.smoothing : 0);
      if (isDriven || !state.hasGait) continue;
      isDriven = true;
      if (state.byDistance) stride.followDistance(state, entry, motion, graph.hasBody !== 0);
      else stride.followTime(state, entry, motion.seconds);
    }
  }
  if (!isDriven) stride.relax(motion.seconds);
}

/**
 * It is the weights that are smoothed, and not the parameters, since a point that crosses the middle of a blend space
 * changes them all at once however slowly it goes.
 */
function followWeights(playback: Playback, state: State, entry: Entry, response: f32): void {
  const weights = playback.graph.weights, space = state.space, count = state.sourceCount;
  for (let first: usize = 0; first < count; first += 4) setVector(weights, first / 4, all(space ? 0 : 1));
  if (space) space.weigh(weights, playback.valueOr(state.right, 0), playback.valueOr(state.forward, 0));
  for (let first: usize = 0; first < count; first += 4) {
    entry.springs(first).follow(vector(weights, first / 4), response, motion.seconds);
  }
}

function evaluateOnScreen(out: usize, playback: Playback, groups: usize, beforeCuts: bool): void {
  const offset = playback.offset;
  evaluate(out, playback, groups, beforeCuts);
  if (offset) offset.addTo(out, playback.graph.layout(groups));
}

/** How the pose that would be on screen without this frame's cuts differs from the pose after them. */
function measureDifference(out: usize, playback: Playback, groups: usize): void {
  const graph = playback.graph;
  evaluateOnScreen(out, playback, groups, true);
  evaluate(graph.result, playback, groups, false);
  subtractPose(out, graph.result, graph.layout(groups));
}
