// The game's crowd: its own graph, with members who stand, walk, run and slash, each in his own time.
import { crowdGraph, ROAMING } from "../src/character/crowd/graph.ts";
import type { Model } from "../src/mod.ts";
import type { TimedRuntime } from "./handler_runtime.ts";
import type { Contender } from "./timing.ts";
import { FRAME_SECONDS } from "./workload.ts";

/** Metres a second, each kept for `FRAMES_AT_A_SPEED`. A member slashes in the first spell. */
const SPEEDS = [0, 1.2, 2.5, 3.5, 0];
const FRAMES_AT_A_SPEED = 60;

export function crowd(
  { runtime, frame }: TimedRuntime,
  model: Model,
  count: number,
  planted: boolean,
): Contender {
  const graph = crowdGraph(model);
  const members = Array.from(
    { length: count },
    () => runtime.spawn(model, { graph, bones: [], procedural: planted, chains: false }),
  );
  let frames = 0;
  return () => {
    frames++;
    members.forEach((member, index) => {
      const spell = Math.floor((frames + 7 * index) / FRAMES_AT_A_SPEED) % SPEEDS.length;
      const state = spell === 0 ? "role:slash" : ROAMING;
      if (member.layers[0].state !== state) member.play(state);
      member.set("speed", SPEEDS[spell]);
      member.move(0, 0, SPEEDS[spell] * FRAME_SECONDS, 0);
    });
    return frame(FRAME_SECONDS);
  };
}
