// The part of the site that holds the models: the built-in ones, and those that the command line names.
import { SITE_FILE, type SiteManifest } from "../../src/ui/site.ts";
import { loadModel } from "../../src/worker/import/load_model.ts";
import { loadHero } from "../../src/worker/import/hero/load_hero.ts";
import type { Files } from "../../src/worker/model/model.ts";
import { baseName } from "../../src/worker/import/paths.ts";
import { ASSETS, type ModelPaths } from "../cli.ts";
import { diskFiles, recordingDiskFiles } from "../disk_files.ts";
import { publicNames } from "./public_names.ts";
import { folderSite, type Site } from "./site.ts";

const BUILT_IN = "footwork:hero.glb";

/** The site has the built-in hero already, so a hero file that names him adds no copy. */
function besideBuiltIn(files: Files): Files {
  return { read: (path) => path === BUILT_IN ? diskFiles.read(`${ASSETS}/hero.glb`) : files.read(path) };
}

/** Throws a FileError if a named model cannot be loaded. */
export async function modelSite({ hero, sword, level, enemy }: ModelPaths): Promise<Site> {
  const site = folderSite(ASSETS, "assets/");
  // The game has the whole knight, and borrows from him.
  site.delete("assets/clips.glb");
  // It is bundled with the code that reads it.
  site.delete("assets/keep.ways.json");
  const files = Object.fromEntries([...site.keys()].map((url) => [url, url]));

  /** Adds the files that `load` reads, which are exactly those that the page will ask for, and names them. */
  async function add(
    folder: string,
    named: string[],
    load: (from: Files) => Promise<unknown>,
  ): Promise<string[]> {
    if (named.length === 0) return [];
    const disk = recordingDiskFiles();
    await load(disk);
    const publicName = publicNames(folder, [...disk.found.keys()], named);
    for (const [path, onDisk] of disk.found) {
      // Plain ASCII, since hosts differ on percent signs, spaces, case and leading dots.
      const url = `models/${site.size}-${baseName(path).replace(/[^\w.-]+/g, "_").slice(-80)}`;
      site.set(url, onDisk);
      files[publicName(path)] = url;
    }
    return named.map(publicName);
  }

  const character = await add(
    "hero",
    sword ? [...hero, sword] : hero,
    (from) =>
      hero.length > 0
        ? loadHero(besideBuiltIn(from), { paths: hero, sword: sword ?? undefined, builtIn: BUILT_IN })
        : loadModel(from, sword!),
  );
  const [scenery = null] = await add("level", level ? [level] : [], (from) => loadModel(from, level!));
  const [swordsman] = await add("enemy", enemy ? [enemy] : [], (from) => loadHero(from, { paths: [enemy!] }));
  const manifest: SiteManifest = {
    files,
    hero: character.slice(0, hero.length),
    sword: character[hero.length] ?? null,
    level: scenery,
    enemy: swordsman,
  };
  return site.set(SITE_FILE, new TextEncoder().encode(JSON.stringify(manifest)));
}
