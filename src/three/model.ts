import { PropertyBinding } from "three";
import { type Role, roleClipName } from "../protocol/hero.ts";
import type { LoadedHero } from "../protocol/messages.ts";
import { findBone } from "../runtime/index_graph.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { borrowedSurfaces, type LoadedScene } from "./loaded_scene.ts";
import { ownSurfaces } from "./own_surfaces.ts";
import type { Disposable, Surface } from "./surface.ts";

/** What `Footwork.load` gives. Its characters share its geometries, materials and clips. */
export class FootworkModel {
  /** The same, as the rest of the library takes it. */
  readonly hero: LoadedHero;
  /** @internal */
  readonly runtime: Runtime;
  /** @internal */
  readonly surfaces: Surface[];
  /** @internal */
  readonly swordSurfaces: Surface[];
  /** @internal */
  readonly scene: LoadedScene | null;
  /** @internal Its characters and crowds. */
  readonly users: Set<Disposable> = new Set();
  /** @internal */
  readonly owned: Set<Disposable> = new Set();

  /** @internal */
  constructor(runtime: Runtime, hero: LoadedHero, scene: LoadedScene | null) {
    this.runtime = runtime;
    this.hero = hero;
    this.scene = scene;
    this.surfaces = scene
      ? borrowedSurfaces(hero.model, scene, this.owned)
      : ownSurfaces(hero.model, this.owned);
    this.swordSurfaces = hero.sword ? ownSurfaces(hero.sword.model, this.owned) : [];
  }

  /** The names that `play` takes. */
  get clips(): string[] {
    return this.hero.model.clips.map(({ name }) => name);
  }

  /** What was wrong with its files, but could be worked round. */
  get warnings(): readonly string[] {
    return this.hero.model.warnings;
  }

  /** Frees it in the worker and on the GPU, with its characters and crowds. What another loader made is left. */
  dispose(): void {
    for (const each of [...this.users, ...this.owned]) each.dispose();
    this.owned.clear();
    for (const model of [this.hero.model, this.hero.sword?.model]) {
      if (!model) continue;
      this.runtime.unload(model);
      for (const { bitmap } of model.appearance.images) bitmap?.close();
    }
  }

  /** @internal A role's bare name stands for its clip, unless the file has a clip of that name. */
  clipNamed(name: string): string {
    const { clips, hero } = this.hero.model;
    const isRole = Object.hasOwn(hero.roles, name) && !clips.some((clip) => clip.name === name);
    return isRole ? roleClipName(name as Role) : name;
  }

  /** @internal A node by its VRM name, the file's, or three.js's. It throws, and lists the names, if there is none. */
  nodeNamed(name: string): number {
    const { model } = this.hero;
    const isPlain = Object.hasOwn(model.hero.humanoid ?? {}, name) || model.nodeNames.includes(name);
    return findBone(model, isPlain ? name : this.nodeAsThreeNamesIt(name) ?? name);
  }

  /** @internal three.js drops some characters from a name, and numbers those that are then alike. */
  nodeAsThreeNamesIt(name: string): number | undefined {
    const { nodeNames, joints } = this.hero.model;
    const inScene = this.scene?.nodes.findIndex((node) => node.name === name) ?? -1;
    if (inScene >= 0) return inScene;
    const alike = (wanted: string): number[] =>
      [...nodeNames.keys()].filter((node) => PropertyBinding.sanitizeNodeName(nodeNames[node]) === wanted);
    const plain = alike(name), numbered = /^(.*)_(\d+)$/.exec(name);
    if (plain.length > 0 || !numbered) return plain.find((node) => joints.includes(node)) ?? plain[0];
    return alike(numbered[1])[Number(numbered[2])];
  }
}
