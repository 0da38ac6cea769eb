// Loads what a game is made of.
import type { Level, LoadedComposite, LoadedHero, LoadOptions, Model, Runtime, TuningName } from "../mod.ts";
import { QUEST_ASSETS } from "./quest/actor.ts";
import type { HeroSource } from "../protocol/messages.ts";
import type { FileTable } from "../protocol/source.ts";
import type { Ways } from "./quest/ways.ts";

/** Where things are. An empty `hero`, or a `null`, means the built-in one. */
export interface Sources {
  /** The path of the built-in models' folder. */
  assets: string;
  files?: FileTable;
  hero: string[];
  sword: string | null;
  level: string | null;
  enemy?: string | null;
}

export interface Setting {
  model: Model;
  level: Level;
  /** The quest's composites, by their path under the assets. `null` in a level that has no quest. */
  quest: Map<string, LoadedComposite> | null;
  /** Any other models that it holds. */
  props?: Model[];
  /** Set by `completeSetting`. Once it `isComplete`, whatever is missing has failed to load. */
  ways?: Ways;
  enemy?: LoadedHero;
  isComplete?: boolean;
}

/** Gives each of several loads its options, so that one progress bar can count them all. */
export type Loading = () => LoadOptions;

export function trackLoading(files?: FileTable, onProgress?: (fraction: number) => void): Loading {
  const loads: { loaded: number; total: number }[] = [];
  return () => {
    const load = { loaded: 0, total: 0 };
    loads.push(load);
    return {
      files,
      onProgress(loaded, total): void {
        Object.assign(load, { loaded, total });
        const sum = (key: keyof typeof load): number => loads.reduce((sum, each) => sum + each[key], 0);
        onProgress?.(sum("loaded") / (sum("total") || 1));
      },
    };
  };
}

export function heroSource({ assets, hero, sword }: Sources): HeroSource {
  const library = `${assets}/hero.glb`;
  return {
    paths: hero.length > 0 ? hero : [library],
    library,
    sword: sword ?? undefined,
    defaultSword: `${assets}/sword.glb`,
  };
}

/** The `classic` tuning is played on a plain ground, and the other in the keep, unless a level is named. */
export function levelPath({ assets, level }: Sources, tuning: TuningName): string {
  return level ?? `${assets}/${tuning === "classic" ? "flat" : "keep"}.glb`;
}

export async function loadSetting(
  runtime: Runtime,
  sources: Sources,
  tuning: TuningName,
  loading: Loading,
): Promise<Setting> {
  const hasQuest = sources.level === null && tuning !== "classic";
  const [level, ...composites] = await Promise.all([
    runtime.loadLevel(levelPath(sources, tuning), loading()),
    ...(hasQuest ? Object.values(QUEST_ASSETS) : []).map(async (asset) => {
      // Simplified, a banner's waving cloth would cut through its own emblem.
      const options = { ...loading(), simplify: asset !== QUEST_ASSETS.banner };
      return [asset, await runtime.loadComposite(`${sources.assets}/${asset}`, options)] as const;
    }),
  ]);
  return { ...level, quest: hasQuest ? new Map(composites) : null };
}

/** Changes how a hero looks. It must be called before a renderer has him. */
export type Dress = (hero: LoadedHero) => LoadedHero;

/** What multiplies the colour of the knight's armour when he is the enemy. */
const BLACKENED = [0.13, 0.115, 0.125];

/**
 * Fetches what a quest can begin without: its navigation mesh, and its swordsman, by `load`. A game that is being
 * played takes them up as they come.
 */
export async function completeSetting(
  setting: Setting,
  sources: Sources,
  load: (source: HeroSource, dress?: Dress) => Promise<LoadedHero>,
): Promise<void> {
  if (!setting.quest) return;
  const explain = (what: string) => (error: Error): never => {
    throw new Error(`${what}: ${error.message}`);
  };
  const results = await Promise.allSettled([
    import("./quest/keep_ways.ts").then(
      ({ KEEP_WAYS }) => setting.ways = KEEP_WAYS,
      explain("The map could not be loaded, so the pointer shows only what is in sight"),
    ),
    loadSwordsman(sources, load).then(
      (enemy) => setting.enemy = enemy,
      explain("The swordsman could not be loaded"),
    ),
  ]);
  setting.isComplete = true;
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

export function loadSwordsman(
  sources: Sources,
  load: (source: HeroSource, dress?: Dress) => Promise<LoadedHero>,
): Promise<LoadedHero> {
  const source = heroSource({ ...sources, hero: sources.enemy ? [sources.enemy] : [], sword: null });
  return load(source, sources.enemy ? undefined : blacken);
}

function blacken(knight: LoadedHero): LoadedHero {
  const { appearance } = knight.model, [red, green, blue] = BLACKENED;
  appearance.materials = appearance.materials.map((material) =>
    material.name === "metal" ? { ...material, baseColor: [red, green, blue, 1] } : material
  );
  return knight;
}

export function modelsOfSetting({ model, quest, enemy, props = [] }: Setting): Model[] {
  return [
    model,
    ...props,
    ...[...quest?.values() ?? []].flatMap(({ models }) => models),
    ...enemy ? modelsOfHero(enemy) : [],
  ];
}

export function modelsOfHero({ model, sword }: LoadedHero): Model[] {
  return sword ? [model, sword.model] : [model];
}
