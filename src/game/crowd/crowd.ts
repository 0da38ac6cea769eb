// Up to 5,000 copies of the hero who wander, stop, run and swing. They are for show: the rules never see them.
import type { Game } from "../game.ts";
import { seededRandom } from "../../math/random.ts";
import type { Scene } from "../../render/scene.ts";
import { OpenGround } from "./ground.ts";
import { MAX_CROWD, refuseCrowdSize } from "./size.ts";
import { Troop } from "../../character/crowd/troop.ts";
import { cellsWanted, Walkers } from "./walkers.ts";

/** The crowd of one game and one hero. */
interface Gathering {
  game: Game;
  walkers: Walkers;
  troop: Troop;
  /** The size that it was last given. */
  size: number;
}

export const CROWD_SEED = 7;

/** In each frame, call `ask` just before the game's, and `draw` after the game's. */
export class Crowd {
  #size = 0;
  #gathering: Gathering | null = null;

  get size(): number {
    return this.#size;
  }

  /** It takes effect at the next `ask`. */
  set size(size: number) {
    if (!Number.isInteger(size) || size < 0 || size > MAX_CROWD) throw refuseCrowdSize(size);
    this.#size = size;
  }

  /** How many there are: `size`, unless the level has no open ground. */
  get count(): number {
    return this.#gathering?.walkers.count ?? 0;
  }

  /** Plans the next frame, which is to be `seconds` after this one. A new game or hero gets a new crowd. */
  ask(game: Game, seconds: number): void {
    if (this.#size === 0 && !this.#gathering) return;
    const gathering = this.#gather(game);
    const { walkers, troop } = gathering;
    if (gathering.size !== this.#size) {
      gathering.size = this.#size;
      walkers.ground.extend(game.world, cellsWanted(this.#size));
      walkers.resize(this.#size);
      troop.resize(walkers.count);
    }
    walkers.advance(game.isHeld ? 0 : seconds, game.character.position);
    troop.direct(walkers);
  }

  draw(scene: Scene): void {
    this.#gathering?.troop.draw(scene, this.#gathering.walkers);
  }

  #gather(game: Game): Gathering {
    const old = this.#gathering, { hero } = game.hero;
    if (old?.game === game && old.troop.hero === hero) return old;
    old?.troop.dispose();
    const { level } = game.setting;
    const ground = old?.game.setting.level === level
      ? old.walkers.ground
      : new OpenGround(level.spawn.position);
    const walkers = new Walkers(ground, hero.model.hero.moveset.slashes, seededRandom(CROWD_SEED));
    return this.#gathering = { game, walkers, troop: new Troop(game.runtime, hero), size: 0 };
  }
}
