// A crowd member's animation graph: one or two layers, and no planted feet, so that thousands are cheap.
import type { Graph, Layer } from "../../protocol/graph.ts";
import type { Model } from "../../protocol/model.ts";
import { type Role, roleClipName } from "../../protocol/hero.ts";

export const FADE_SECONDS = 0.18;

/** Metres a second from which the walk alone plays, at which it starts to give way, and from which the run does. */
export const GAIT_SPEEDS = { walk: 0.7, fastestWalk: 1.8, run: 3.2 } as const;

export function crowdClips(roles: Record<Role, unknown>): Record<"stand" | "walk" | "run", string> {
  const clip = (...choices: Role[]): string => roleClipName(choices.find((role) => roles[role]) ?? "idle");
  return { stand: clip("swordIdle"), walk: clip("walk", "run"), run: clip("swordRun", "run") };
}

/** The state that a member is in when it plays no action. Its name is not one that a clip would have. */
export const ROAMING = "crowd:roam";

/** What a member does above the waist, over whatever its legs do. */
const UPPER_BODY: Layer = {
  name: "upperAction",
  mask: { bone: "spine" },
  keepFacing: true,
  transitions: [{ seconds: FADE_SECONDS }],
  everyClip: { loop: false, inPlace: true },
  states: {},
};

/** Members with nothing in their hands stand and run as an unarmed hero does. */
export function crowdGraph(model: Model, isArmed = true, upperBody = false): Graph {
  const { roles, humanoid } = model.hero!;
  const { stand, walk, run } = crowdClips(isArmed ? roles : { ...roles, swordIdle: null, swordRun: null });
  return {
    parameters: { speed: {} },
    layers: [{
      name: "locomotion",
      transitions: [{ seconds: FADE_SECONDS }],
      everyClip: { loop: false, inPlace: humanoid !== null },
      states: {
        [ROAMING]: {
          blend: "speed",
          smoothing: FADE_SECONDS,
          motion: humanoid ? "distance" : "time",
          clips: [
            { clip: stand, at: 0 },
            { clip: walk, at: GAIT_SPEEDS.walk },
            { clip: walk, at: GAIT_SPEEDS.fastestWalk },
            { clip: run, at: GAIT_SPEEDS.run },
          ],
        },
      },
    }, ...upperBody && humanoid ? [UPPER_BODY] : []],
  };
}
