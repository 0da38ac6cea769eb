// From what a caller gives `load` to what the runtime takes.
import type { HeroSource } from "../protocol/messages.ts";
import type { FileTable } from "../protocol/source.ts";
import { DEFAULT_LIBRARY } from "../runtime/default_library.ts";
import type { LoadOptions } from "../runtime/runtime.ts";
import { filesOfGltf, type LoadedGltf, type LoadedScene } from "./loaded_scene.ts";
import type { Object3D } from "three";

/** A model, a hero file or a ZIP, by its URL or as a picked file; or what GLTFLoader has loaded. */
export type ModelSource = string | URL | File | LoadedGltf;

export interface ModelOptions extends LoadOptions {
  /** Files of further clips. They are retargeted, and fill the roles that they are named for. */
  clips?: readonly (string | URL | File)[];
  /** A model for him to wear on his back, draw and swing. A crowd's members hold it. */
  sword?: string | URL | File;
  /** A humanoid whose clips fill the roles that are left: by default the package's own, and with `null` none. */
  library?: string | URL | File | null;
  /** Makes simpler meshes, for a crowd's far members. True by default. */
  simplify?: boolean;
}

/** What errors call a model that came from GLTFLoader, which keeps no name. */
const GLTF_NAME = "GLTFLoader's model.gltf";

const objectIds = new WeakMap<object, number>();
let objectCount = 0;

function isGltf(source: unknown): source is LoadedGltf {
  return typeof source === "object" && source !== null && "parser" in source;
}

function absolute(url: string | URL): string {
  return typeof document === "undefined" ? String(url) : new URL(url, document.baseURI).href;
}

/** The same for two loads that would give the same model. */
export function keyOf(source: ModelSource, options: ModelOptions): string {
  const { clips = [], sword, library, files, simplify = true } = options;
  const identify = (file: unknown): unknown => {
    if (typeof file === "string" || file instanceof URL) return absolute(file);
    if (typeof file !== "object" || file === null) return String(file);
    if (!objectIds.has(file)) objectIds.set(file, objectCount++);
    return objectIds.get(file);
  };
  const table = Object.entries(files ?? {}).map(([path, file]) => [path, identify(file)]);
  return JSON.stringify([[source, sword, library, clips].flat().map(identify), table, simplify]);
}

export async function resolveSource(
  source: ModelSource,
  options: ModelOptions,
): Promise<{ hero: HeroSource; files?: FileTable; scene: LoadedScene | null }> {
  const { clips = [], sword, library = DEFAULT_LIBRARY } = options;
  const table: FileTable = { ...options.files, ...isGltf(source) && await filesOfGltf(source, GLTF_NAME) };
  const given = [isGltf(source) ? GLTF_NAME : source, clips].flat();
  const needsTable = Object.keys(table).length > 0 ||
    [...given, sword, library].some((file) => file instanceof Blob);

  function pathOf(file: string | URL | File): string {
    if (file instanceof File) return table[file.name] = file, file.name;
    if (typeof file !== "string" && !(file instanceof URL)) {
      throw new Error(`Expected a URL, a File or GLTFLoader's result to load, found ${String(file)}`);
    }
    const path = String(file);
    if (needsTable) table[path] ??= absolute(file);
    return path;
  }

  return {
    hero: {
      paths: given.map(pathOf),
      ...sword && { sword: pathOf(sword) },
      ...library && { library: pathOf(library) },
    },
    files: needsTable ? table : undefined,
    scene: isGltf(source)
      ? { gltf: source, nodes: await source.parser.getDependencies("node") as Object3D[] }
      : null,
  };
}
