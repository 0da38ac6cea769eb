// Which moments of a hero a sheet shows.
import { type HeroInfo, type Role, roleClipName, ROLES } from "../../src/protocol/hero.ts";
import type { LoadedHero } from "../../src/mod.ts";
import { range } from "../../src/math/expressions.ts";
import { indexOfName } from "../../src/runtime/index_graph.ts";

/** How many moments of one clip are shown. They fill a row. */
export const MOMENTS = 6;

const ARMED: string[] = ["swordIdle", "swordRun", "slash", "slash2", "finisher", "heavy", "guard"];

export interface Shot {
  title: string;
  caption: string;
  clip: string;
  /** Seconds from the clip's start. */
  time: number;
  socket: "back" | "hand";
}

type Hero = LoadedHero["model"];

/** One telling moment of each role that is filled. */
export function roleShots({ hero, clips }: Hero): Shot[] {
  return ROLES.flatMap((role) => {
    const clip = clips.find(({ name }) => name === roleClipName(role));
    if (!clip) return [];
    const source = hero.roles[role];
    const caption = source ? source.clip + (source.borrowed ? " (borrowed)" : "") : "(the rest pose)";
    const time = tellingTime(hero, role, clip.duration);
    return { title: role, caption, clip: clip.name, time, socket: socketOf(hero, role, time) };
  });
}

/** Evenly spaced moments of a role or a clip, from its start to its end. */
export function clipShots({ hero, clips, file }: Hero, name: string): Shot[] {
  const names = clips.map(({ name }) => ROLES.find((role) => roleClipName(role) === name) ?? name);
  const clip = clips.find((clip) => clip.name === roleClipName(name as Role)) ??
    clips[indexOfName("clip", name, names, file)];
  return range(MOMENTS).map((moment) => {
    const time = clip.duration * moment / (MOMENTS - 1);
    const caption = `${time.toFixed(2)} s`;
    return { title: name, caption, clip: clip.name, time, socket: socketOf(hero, name, time) };
  });
}

function tellingTime({ moveset }: HeroInfo, role: Role, duration: number): number {
  switch (role) {
    case "draw":
      return moveset.draw.handover;
    case "slash":
    case "slash2": {
      const [from, to] = moveset.slashes[role === "slash" ? 0 : 1].active;
      return (from + to) / 2;
    }
    case "death":
      return duration;
    default:
      return 0.4 * duration;
  }
}

function socketOf({ moveset }: HeroInfo, role: string, time: number): Shot["socket"] {
  return ARMED.includes(role) || (role === "draw" && time > moveset.draw.handover) ? "hand" : "back";
}
