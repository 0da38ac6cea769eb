// Which hero the player has, and every way of changing him. Changes are made one at a time in the order asked,
// and one that fails leaves the hero as he was.
import type { LoadedComposite, LoadedHero } from "../mod.ts";
import type { Role } from "../protocol/hero.ts";
import type { ChainOverride, HeroFile } from "../protocol/hero_file.ts";
import type { HeroSource } from "../protocol/messages.ts";
import type { FileTable } from "../protocol/source.ts";
import { tuneChains, withoutTuning } from "./chain_tuning.ts";
import { heroSource, type Loading, modelsOfHero, type Sources, trackLoading } from "./content.ts";
import { addFiles, nameFiles, type SavedNames, withSavedNames } from "./dropped.ts";
import { type Nudge, nudgeSocket, type SocketName, SOCKETS } from "./socket_nudge.ts";
import type { Store } from "./store.ts";

export interface WardrobeOptions {
  store: Store;
  sources: Sources;
  /**
   * Puts a hero in the place of the last, and frees that one. If it throws, the last stays. A reload is the same
   * character with other clips, roles, sockets or sword.
   */
  wear(hero: LoadedHero, isReload: boolean): void;
  /** For a drop that is a composite. Whoever calls `load` must free what it gives. */
  openComposite(load: () => Promise<LoadedComposite>): Promise<void>;
  /** From 0 to 1, and `null` once a change is over. */
  progress(fraction: number | null): void;
}

export class Wardrobe {
  /** Those that have been cast, and are yet to be loaded. */
  pendingRoles: NonNullable<HeroFile["roles"]> = {};
  #files: FileTable;
  #names: SavedNames;
  /** What the hero was loaded with. His own differs once a socket has been nudged or a chain tuned. */
  #loaded: HeroFile;
  #lastChange = Promise.resolve();

  /** `hero` is the one that `options.sources` names. */
  constructor(readonly options: WardrobeOptions, public hero: LoadedHero) {
    const { files = {}, hero: [first] } = options.sources;
    this.#files = files;
    this.#names = namesOf(hero, first);
    this.#loaded = { ...hero.heroFile };
  }

  /** The hero file that would load him as he is now. */
  get heroFile(): HeroFile {
    return withSavedNames(this.hero.heroFile, this.#names);
  }

  /** Takes a character, or clips or a sword for the present one. */
  receive(dropped: FileTable): Promise<void> {
    const { store, sources, openComposite } = this.options;
    return this.#inTurn(async () => {
      this.options.progress(0);
      const drop = await store.runtime.sortDrop(dropped);
      if (drop.kind === "composite") {
        return openComposite(() => store.composite(drop.path, this.#loading(dropped)));
      }

      const { files, placeOf } = addFiles(drop.kind === "hero" ? sources.files ?? {} : this.#files, dropped);
      const paths = drop.paths.map(placeOf);
      const sword = drop.sword ? placeOf(drop.sword) : null;
      if (drop.kind === "hero") {
        const source = heroSource({ ...sources, hero: paths, sword });
        this.#wear(await store.hero(source, this.#loading(files)), false);
        this.#names = namesOf(this.hero, paths[0]);
      } else {
        const { heroFile } = this.hero;
        const clips = [...heroFile.clips ?? [], ...paths];
        await this.#reload({ ...heroFile, clips, ...sword && { sword } }, files);
      }
      this.#files = files;
    });
  }

  /** Gives a role a clip by name, or with `null` the built-in hero's, or with `undefined` the best that is found. */
  cast(role: Role, clip: string | null | undefined): Promise<void> {
    this.pendingRoles = { ...this.pendingRoles, [role]: clip };
    // Stepping through a menu asks for many, and one reload serves all that are waiting.
    return this.#inTurn(async () => {
      const { hero: { heroFile }, pendingRoles } = this;
      if (Object.keys(pendingRoles).length === 0) return;
      try {
        await this.#reload({ ...heroFile, roles: { ...heroFile.roles, ...pendingRoles } }, this.#files);
      } finally {
        if (this.pendingRoles === pendingRoles) this.pendingRoles = {};
      }
    });
  }

  /** Moves a socket in this very frame. Follow a run of these with `settle`. */
  nudge(socket: SocketName, nudge: Nudge): void {
    nudgeSocket(this.hero, socket, nudge);
  }

  /** Changes chains, by name, in this very frame. Follow a run of these with `settle`. */
  tune(changes: Record<string, ChainOverride>): void {
    tuneChains(this.options.store.runtime, this.hero, changes);
  }

  /** Gives chains the settings that they would have with no hero file. */
  untune(names: string[]): Promise<void> {
    return this.#inTurn(() => {
      const { heroFile } = this.hero;
      return this.#reload({ ...heroFile, chains: withoutTuning(heroFile, names) }, this.#files);
    });
  }

  /** Loads the hero again after a nudge or a tuning, so that his reach for the hilt, and any new worker, follow it. */
  settle(): Promise<void> {
    return this.#inTurn(async () => {
      const { heroFile } = this.hero;
      const isStale = heroFile.sockets !== this.#loaded.sockets || heroFile.chains !== this.#loaded.chains;
      if (isStale) await this.#reload(heroFile, this.#files);
    });
  }

  #inTurn(change: () => Promise<void>): Promise<void> {
    const result = this.#lastChange.then(change).finally(() => this.options.progress(null));
    this.#lastChange = result.catch(() => {});
    return result;
  }

  #loading(files: FileTable): Loading {
    this.options.progress(0);
    return trackLoading(files, this.options.progress);
  }

  /** Loads the same character as `heroFile` has him, and keeps any nudge or tuning that is made meanwhile. */
  async #reload(heroFile: HeroFile, files: FileTable): Promise<void> {
    const { version: _, model, clips = [], sword = null, ...overrides } = heroFile;
    const source: HeroSource = {
      ...heroSource({ ...this.options.sources, hero: [model, ...clips], sword }),
      overrides,
    };
    const tuned = this.hero.heroFile.chains;
    const hero = await this.options.store.hero(source, this.#loading(files));
    const { sockets, chains } = this.hero.heroFile;
    this.#wear(hero, true);
    this.#names = nameFiles(this.#names, hero.heroFile);
    if (chains && chains !== tuned) this.tune(chains);
    if (sockets !== overrides.sockets) {
      for (const name of SOCKETS) {
        this.nudge(name, sockets?.[name] ?? {});
      }
    }
  }

  #wear(hero: LoadedHero, isReload: boolean): void {
    try {
      this.options.wear(hero, isReload);
    } catch (error) {
      this.options.store.free(modelsOfHero(hero));
      throw error;
    }
    this.hero = hero;
    this.#loaded = { ...hero.heroFile };
  }
}

/** `first` is the path that the hero was loaded by: his model, or a hero file. */
function namesOf({ heroFile }: LoadedHero, first?: string): SavedNames {
  return nameFiles(new Map(), heroFile, first === heroFile.model ? undefined : first);
}
