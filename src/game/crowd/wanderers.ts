// Up to 20,000 copies of the hero who wander, stop, run and swing. They are for show: the rules never see them.
import { clamp } from "../../math/scalars.ts";
import { seededRandom } from "../../math/random.ts";
import {
  type Character,
  type CollisionWorld,
  Crowd,
  type Level,
  type LoadedHero,
  type Model,
} from "../../mod.ts";
import { type Role, roleClipName } from "../../protocol/hero.ts";
import type { Scene } from "../../render/scene.ts";
import { OpenGround } from "./ground.ts";
import { LIVERIES } from "./livery.ts";
import { MAX_CROWD, refuseCrowdSize } from "./size.ts";
import { ACTIVITY, cellsWanted, PLACE, Walkers } from "./walkers.ts";

/** What they need of a game. */
interface Host {
  readonly hero: Character;
  readonly world: CollisionWorld;
  readonly setting: { readonly level: Level };
}

/** The crowd of one game and one hero. */
interface Gathering {
  host: Host;
  walkers: Walkers;
  crowd: Crowd;
  slashClips: string[];
  /** By member: the activity that it was last shown in. */
  shown: Uint8Array;
  /** The size that it has reached, or would have if there were open ground. */
  size: number;
  /** False while the shaders for its colours are being compiled. */
  isPrepared: boolean;
}

export const CROWD_SEED = 7;

/** A crowd grows by so many members and probed cells in a frame of 1/60 s, and in a slow one by up to `MOST_HASTE` times that. */
const GROWTH = { members: 100, cells: 500 }, MOST_HASTE = 4;

const position = new Float64Array(3), facing = new Float64Array(3);

/** The clips of the first slash and the second. */
export function slashClips(roles: Record<Role, unknown>): string[] {
  const first = roles.slash ? "slash" : "idle";
  return [roleClipName(first), roleClipName(roles.slash2 ? "slash2" : first)];
}

export class Wanderers {
  #size = 0;
  #gathering: Gathering | null = null;

  /** `prepare` is told of a model whose materials a new crowd may have changed. The crowd waits for it. */
  constructor(readonly prepare?: (model: Model) => Promise<void>) {}

  get size(): number {
    return this.#size;
  }

  /** A crowd shrinks in the next frame, and grows outward over several. */
  set size(size: number) {
    if (!Number.isInteger(size) || size < 0 || size > MAX_CROWD) throw refuseCrowdSize(size);
    this.#size = size;
  }

  /** How many there are. Once it has grown that is `size`, unless the level has no open ground. */
  get count(): number {
    return this.#gathering?.walkers.count ?? 0;
  }

  get isGrowing(): boolean {
    return (this.#gathering?.size ?? 0) < this.#size;
  }

  /** Plans the next frame, which is to be `seconds` after this one. A new game or hero gets a new crowd. */
  animate(host: Host, seconds: number): void {
    if (this.#size === 0 && !this.#gathering) return;
    const gathering = this.#gather(host, host.hero.hero);
    if (gathering.size !== this.#size && gathering.isPrepared) resize(gathering, this.#size, seconds);
    gathering.walkers.advance(seconds, host.hero.rules.position);
    direct(gathering);
    gathering.crowd.update(seconds);
  }

  draw(scene: Scene): void {
    if (this.#gathering) scene.addCrowd(this.#gathering.crowd);
  }

  #gather(host: Host, hero: LoadedHero): Gathering {
    const old = this.#gathering;
    if (old?.host === host && old.crowd.hero === hero) return old;
    old?.crowd.dispose();
    const { level } = host.setting, { moveset, roles } = hero.model.hero;
    const ground = old?.host.setting.level === level
      ? old.walkers.ground
      : new OpenGround(level.spawn.position);
    const gathering = this.#gathering = {
      host,
      walkers: new Walkers(ground, moveset.slashes, seededRandom(CROWD_SEED)),
      crowd: new Crowd(host.hero.runtime, hero),
      slashClips: slashClips(roles),
      shown: new Uint8Array(MAX_CROWD),
      size: 0,
      isPrepared: !this.prepare,
    };
    // The page shows a rejection that nobody handles.
    void this.prepare?.(hero.model).then(() => gathering.isPrepared = true);
    return gathering;
  }
}

/** Goes as far toward `wanted` as a frame of `seconds` has time for. */
function resize(gathering: Gathering, wanted: number, seconds: number): void {
  const { host, walkers, crowd, shown } = gathering, before = crowd.size;
  const haste = clamp(Math.round(60 * seconds), 1, MOST_HASTE);
  const size = Math.min(wanted, gathering.size + haste * GROWTH.members);
  if (!walkers.ground.extend(host.world, cellsWanted(size), haste * GROWTH.cells)) return;
  gathering.size = size;
  walkers.resize(size);
  crowd.size = walkers.count;
  shown.fill(ACTIVITY.stand, before);
  for (let member = before; member < crowd.size; member++) {
    crowd.setColor(member, LIVERIES[member % LIVERIES.length]);
  }
}

/** Tells each member what its walker has planned. */
function direct({ walkers: { planned, activities, count }, crowd, slashClips, shown }: Gathering): void {
  for (let member = 0; member < count; member++) {
    const at = member * PLACE.length, activity = activities[member];
    for (let axis = 0; axis < 3; axis++) position[axis] = planned[at + PLACE.x + axis];
    facing[0] = planned[at + PLACE.sine];
    facing[2] = planned[at + PLACE.cosine];
    crowd.follow(member, position, facing);
    if (activity === shown[member]) continue;
    shown[member] = activity;
    if (activity >= ACTIVITY.slash) crowd.play(member, slashClips[activity - ACTIVITY.slash]);
    else crowd.stop(member);
  }
}
