// Which hero the player has, and every way of changing him. Changes are made one at a time in the order asked,
// and one that fails leaves the hero as he was.
import type { LoadedComposite, LoadedHero } from "../mod.ts";
import type { UnusedFile } from "../protocol/drop.ts";
import type { Role } from "../protocol/hero.ts";
import { BUILT_IN_MODEL, type HeroFile } from "../protocol/hero_file.ts";
import type { HeroSource } from "../protocol/messages.ts";
import type { FileTable } from "../protocol/source.ts";
import { heroSource, type Loading, modelsOfHero, type Sources, trackLoading } from "./content.ts";
import {
  nameFiles,
  type Outfit,
  placeDrop,
  type SavedNames,
  stampsOf,
  withSavedNames,
  withStamps,
} from "./dropped.ts";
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
  /** For a drop that is a composite. It must free the models when it has done with them, unless it throws. */
  openComposite(composite: LoadedComposite): Promise<void>;
  /** Called after each drop, removal and undo. */
  report(change: Change): void;
  /** From 0 to 1, and `null` once a change is over. */
  progress(fraction: number | null): void;
}

/** What a drop, a removal or an undo did. */
export type Change = HeroChange | { composite: string; unused: UnusedFile[] };

export interface HeroChange {
  before: LoadedHero;
  after: LoadedHero;
  /** The paths of his files that were not there before, or were picked again. */
  fresh: string[];
  isNewHero: boolean;
  unused: UnusedFile[];
  /** Gives the new character's clips to the last hero, in place of changing him. */
  useAsClips?(): Promise<void>;
  /** Adds the clips of the files that were not used. */
  addUnusedClips?(): Promise<void>;
}

export class Wardrobe {
  /** Those that have been cast, and are yet to be loaded. */
  pendingRoles: NonNullable<HeroFile["roles"]> = {};
  #files: FileTable;
  #names: SavedNames;
  /** What `undo` goes back to. It holds no model, only the handles of files. */
  #last: { outfit: Outfit; isSameHero: boolean } | null = null;
  /** What the hero was loaded with. His own differs once a socket has been nudged or a chain tuned. */
  #loaded: HeroFile;
  #lastChange = Promise.resolve();

  /** `hero` is the one that `options.sources` names. */
  constructor(readonly options: WardrobeOptions, public hero: LoadedHero) {
    const { files = {}, hero: [first] } = options.sources;
    this.#files = files;
    this.#names = this.#namesOf(hero, first?.toLowerCase().endsWith(".json") ? first : undefined);
    this.#loaded = { ...hero.heroFile };
  }

  /** The hero file that would load him as he is now. */
  get heroFile(): HeroFile {
    return withSavedNames(this.hero.heroFile, this.#names);
  }

  get canUndo(): boolean {
    return this.#last !== null;
  }

  /** Takes a character, a composite, or clips or a sword for the present hero. */
  receive(dropped: FileTable): Promise<void> {
    return this.#inTurn(() => this.#change(this.#outfit, dropped));
  }

  /** Takes away a file of clips or the sword, by its path in the hero's own `heroFile`. */
  remove(path: string): Promise<void> {
    return this.#inTurn(() => {
      const { clips = [], sword, ...rest } = this.hero.heroFile;
      const heroFile = {
        ...rest,
        clips: clips.filter((clip) => clip !== path),
        ...sword !== path && { sword },
      };
      return this.#change({ ...this.#outfit, heroFile }, {}, []);
    });
  }

  /** Goes back to the hero as he was before the last drop or removal. A second undo reverses the first. */
  undo(): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.#last) return;
      const { outfit, isSameHero } = this.#last;
      const hero = await this.#load(outfit.heroFile, outfit.files);
      this.options.report(this.#changeTo(hero, outfit.files, outfit.names, isSameHero));
    });
  }

  /** Loads the present hero a second time, for another use. The caller frees him. */
  loadTwin(): Promise<LoadedHero> {
    return this.#load(this.hero.heroFile, this.#files).finally(() => this.options.progress(null));
  }

  /** Gives a role a clip by name, or with `null` the built-in hero's, or with `undefined` the best that is found. */
  cast(role: Role, clip: string | null | undefined): Promise<void> {
    this.pendingRoles = { ...this.pendingRoles, [role]: clip };
    // Stepping through a menu asks for many, and one reload serves all that are waiting.
    return this.#inTurn(async () => {
      const { hero: { heroFile }, pendingRoles } = this;
      if (Object.keys(pendingRoles).length === 0) return;
      try {
        await this.#reload({ ...heroFile, roles: { ...heroFile.roles, ...pendingRoles } });
      } finally {
        if (this.pendingRoles === pendingRoles) this.pendingRoles = {};
      }
    });
  }

  /** Moves a socket in this very frame. Follow a run of these with `settle`. */
  nudge(socket: SocketName, nudge: Nudge): void {
    nudgeSocket(this.hero, socket, nudge);
  }

  /** Loads the hero again with other overrides of his chains. */
  rechain(chains: HeroFile["chains"]): Promise<void> {
    return this.#inTurn(() => this.#reload({ ...this.hero.heroFile, chains }));
  }

  /** Loads the hero again after a nudge or a tuning, so that his reach for the hilt, and any new worker, follow it. */
  settle(): Promise<void> {
    return this.#inTurn(async () => {
      const { heroFile } = this.hero;
      const isStale = heroFile.sockets !== this.#loaded.sockets || heroFile.chains !== this.#loaded.chains;
      if (isStale) await this.#reload(heroFile);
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

  get #outfit(): Outfit {
    return { heroFile: this.hero.heroFile, files: this.#files, names: this.#names };
  }

  /** Applies a drop to `base`. With `asClips`, those of its files give clips and the rest are left. */
  async #change(base: Outfit, picked: FileTable, asClips?: string[]): Promise<void> {
    const { store, sources, report } = this.options;
    const { paths, alone, together } = placeDrop(picked, base, sources.files ?? {});
    const asked = { ...base.heroFile };
    const present = { heroFile: base.heroFile, ...together, stamps: stampsOf(together.files) };
    const drop = await store.drop({ ...heroSource(sources), paths, asClips, present }, this.#loading(alone));
    if ("models" in drop) {
      await this.options.openComposite(drop).catch((error) => {
        store.free(drop.models);
        throw error;
      });
      return report({ composite: drop.file, unused: drop.unused });
    }

    const { character, readFrom, used, unused } = drop.outcome;
    const isNew = character?.isNew ?? false;
    const files = { ...sources.files, ...withStamps(isNew ? alone : together.files, used) };
    const names = isNew ? this.#namesOf(drop, readFrom) : nameFiles(base.names, drop.heroFile);
    const isSameHero = !isNew && base.files === this.#files;
    const change = this.#changeTo(drop, files, names, isSameHero);
    if (isSameHero) this.#keepAdjustments(asked, base.heroFile);

    const offer = (to: () => Outfit, clips: string[]): (() => Promise<void>) | undefined =>
      clips.length > 0 ? () => this.#inTurn(() => this.#change(to(), picked, clips)) : undefined;
    report({
      ...change,
      unused,
      useAsClips: offer(() => base, isNew ? character!.clipFiles : []),
      addUnusedClips: offer(
        () => this.#outfit,
        unused.filter((file) => file.hasClips).map((file) => file.path),
      ),
    });
  }

  #changeTo(after: LoadedHero, files: FileTable, names: SavedNames, isSameHero: boolean): HeroChange {
    const before = this.hero, outfit = this.#outfit;
    this.#wear(after, isSameHero);
    this.#last = { outfit, isSameHero };
    this.#files = files;
    this.#names = names;
    const fresh = Object.keys(files).filter((path) => files[path] !== outfit.files[path]);
    return { before, after, fresh, isNewHero: !isSameHero, unused: [] };
  }

  /** `readFrom` is the hero file that he was loaded by. */
  #namesOf({ heroFile }: LoadedHero, readFrom?: string): SavedNames {
    const builtIn = new Map([[heroSource(this.options.sources).library!, BUILT_IN_MODEL]]);
    return nameFiles(builtIn, heroFile, readFrom);
  }

  #load(heroFile: HeroFile, files: FileTable): Promise<LoadedHero> {
    const { version: _, model, clips = [], sword = null, ...overrides } = heroFile;
    const source: HeroSource = {
      ...heroSource({ ...this.options.sources, hero: [model, ...clips], sword }),
      overrides,
    };
    return this.options.store.hero(source, this.#loading(files));
  }

  /** Loads the same character as `heroFile` has him. */
  async #reload(heroFile: HeroFile): Promise<void> {
    const before = this.hero, asked = { ...before.heroFile };
    this.#wear(await this.#load(heroFile, this.#files), true);
    this.#keepAdjustments(asked, before.heroFile);
  }

  /** Makes again any nudge or tuning that came during a load. `asked` is the last hero's file as the load began. */
  #keepAdjustments(asked: HeroFile, { sockets, chains }: HeroFile): void {
    if (chains !== asked.chains) {
      this.hero.heroFile.chains = chains;
      void this.settle();
    }
    if (sockets !== asked.sockets) {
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
