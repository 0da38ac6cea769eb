import type { Appearance } from "./appearance.ts";
import type { Rigging } from "./chains.ts";
import type { HeroInfo, RootMotion } from "./hero.ts";

/** A model that the worker holds, as the main thread knows it. */
export interface Model {
  /** @internal */
  readonly id: number;
  readonly file: string;
  /** By node, in the file's order. A root's parent is -1. */
  readonly nodeNames: readonly string[];
  readonly nodeParents: readonly number[];
  /** The nodes that are joints, skin after skin. */
  readonly joints: readonly number[];
  /** Each skin's run of `joints`. */
  readonly skins: readonly { readonly first: number; readonly count: number }[];
  /** @internal The slots that its meshes are drawn with: a matrix for each of `joints` and each rigid mesh, then its face. */
  readonly paletteSize: number;
  /** The names that `Instance.setMorph` takes. A target with no name goes by its number in its mesh. */
  readonly morphTargets: readonly string[];
  /** The names that `Instance.setExpression` takes: a VRM's, with the presets as VRM 1.0 has them. */
  readonly expressions: readonly string[];
  /** @internal The name of each of its face's weights. The last are its `expressions`. */
  readonly weightNames: readonly string[];
  readonly clips: readonly ClipInfo[];
  /** @internal */
  readonly appearance: Appearance;
  /** @internal */
  readonly rigging?: Rigging;
  /** What was wrong with its files, but could be worked round. */
  readonly warnings: readonly string[];
  /** `null` unless it was loaded as a hero. */
  readonly hero: HeroInfo | null;
}

export interface ClipInfo {
  readonly name: string;
  /** Seconds from its first key to its last. */
  readonly duration: number;
  /** For the clips in a humanoid's locomotion roles, the metres a second that it covers. Otherwise 0. */
  readonly speed: number;
  /** The travel that `inPlace` takes out of it. `null` if it has none, or the model is not a humanoid hero. */
  readonly rootMotion: RootMotion | null;
  /** For a hero's slashes, the seconds between which the blade cuts. Otherwise `null`. */
  readonly cut: readonly [from: number, to: number] | null;
}
