// The game's crowd: its own graph, with members who stand, walk, run and slash, each in his own time.
import { crowdGraph, ROAMING } from "../src/character/crowd/graph.ts";
import type { Model } from "../src/mod.ts";
import type { TimedRuntime } from "./handler_runtime.ts";
import type { Contender } from "./timing.ts";
import { FRAME_SECONDS } from "./workload.ts";

/** What a member does for `FRAMES_IN_A_SPELL`. Speeds are in metres a second. */
interface Spell {
  speed: number;
  slashes: boolean;
}

const FRAMES_IN_A_SPELL = 60;
const spells = (speeds: number[], slashing: number[]): Spell[] =>
  speeds.map((speed, index) => ({ speed, slashes: slashing.includes(index) }));
/** A whole body slashes where it stands. Above the waist, a member slashes as he stands and as he runs. */
const WHOLE_BODY = spells([0, 1.2, 2.5, 3.5, 0], [0]), UPPER_BODY = spells([0, 1.2, 2.5, 3.5, 1.2], [0, 3]);

export function spellOf(member: number, frame: number, upperBody: boolean): Spell {
  const all = upperBody ? UPPER_BODY : WHOLE_BODY;
  return all[Math.floor((frame + 7 * member) / FRAMES_IN_A_SPELL) % all.length];
}

export function crowd(
  { runtime, frame }: TimedRuntime,
  model: Model,
  count: number,
  { planted = false, upperBody = false },
): Contender {
  const graph = crowdGraph(model, true, upperBody);
  const members = Array.from({ length: count }, () => {
    const member = runtime.spawn(model, { graph, bones: [], procedural: planted, chains: false });
    member.play(ROAMING);
    return member;
  });
  let frames = 0;
  return () => {
    frames++;
    members.forEach((member, index) => {
      const { speed, slashes } = spellOf(index, frames, upperBody), layer = member.layers.at(-1)!;
      const state = slashes ? "role:slash" : upperBody ? null : ROAMING;
      if (layer.state !== state) layer.play(state);
      member.set("speed", speed);
      member.move(0, 0, speed * FRAME_SECONDS, 0);
    });
    return frame(FRAME_SECONDS);
  };
}
