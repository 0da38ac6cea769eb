// A crowd member's animation graph: one layer, and no planted feet, so that thousands are cheap.
import type { Graph, Model } from "../../mod.ts";
import { type Role, roleClipName } from "../../protocol/hero.ts";

/** By activity: the state that shows it. */
export const STATES = ["roam", "roam", "roam", "slash", "slash2"] as const;

export const FADE_SECONDS = 0.18;

/** Metres a second from which the walk alone plays, at which it starts to give way, and from which the run does. */
export const GAIT_SPEEDS = { walk: 0.7, fastestWalk: 1.8, run: 3.2 } as const;

export type CrowdClips = Record<"stand" | "walk" | "run" | "slash" | "slash2", string>;

export function crowdClips(roles: Record<Role, unknown>): CrowdClips {
  const clip = (...choices: Role[]): string => roleClipName(choices.find((role) => roles[role]) ?? "idle");
  return {
    stand: clip("swordIdle"),
    walk: clip("walk", "run"),
    run: clip("swordRun", "run"),
    slash: clip("slash"),
    slash2: clip("slash2", "slash"),
  };
}

export function crowdGraph(model: Model): Graph {
  const { stand, walk, run, slash, slash2 } = crowdClips(model.hero!.roles);
  return {
    parameters: { speed: {} },
    layers: [{
      name: "body",
      transitions: [{ seconds: FADE_SECONDS }],
      states: {
        roam: {
          blend: "speed",
          smoothing: FADE_SECONDS,
          motion: model.hero!.humanoid ? "distance" : "time",
          clips: [
            { clip: stand, at: 0 },
            { clip: walk, at: GAIT_SPEEDS.walk },
            { clip: walk, at: GAIT_SPEEDS.fastestWalk },
            { clip: run, at: GAIT_SPEEDS.run },
          ],
        },
        slash: { clip: slash, loop: false },
        slash2: { clip: slash2, loop: false },
      },
    }],
  };
}
