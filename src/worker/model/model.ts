// A model as the worker keeps it. Nothing changes one after it is made, so any number of instances share it.
import type { Appearance, EncodedImage } from "../../protocol/appearance.ts";
import type { Rigging } from "../../protocol/chains.ts";
import type { Face, Weight } from "./face.ts";

/** Nodes keep the indices that they have in their file, so a child may come before its parent. */
export interface ModelNode {
  /** As the file has it; empty if it has none. */
  readonly name: string;
  /** -1 for a root. */
  readonly parent: number;
  readonly translation: readonly number[];
  /** A unit quaternion, x y z w. */
  readonly rotation: readonly number[];
  readonly scale: readonly number[];
}

export interface Channel {
  readonly node: number;
  readonly path: "translation" | "rotation" | "scale";
  readonly interpolation: "STEP" | "LINEAR" | "CUBICSPLINE";
  /** Seconds on the file's own axis: at least one, finite, and never decreasing. */
  readonly times: Float32Array;
  /** Three or four finite floats a key. CUBICSPLINE has an in-tangent, a value and an out-tangent for each. */
  readonly values: Float32Array;
}

/** The keys of one morph target or expression. They have one float each, or three for CUBICSPLINE. */
export interface WeightChannel extends Pick<Channel, "interpolation" | "times" | "values"> {
  /** One of the weights of the model that it came with. See weight_channels.ts. */
  readonly weight: Weight;
}

export interface Clip {
  /** Unique in its model. */
  readonly name: string;
  /** The times of its first and last keys. */
  readonly start: number;
  readonly end: number;
  /** At most one for each node and path. */
  readonly channels: readonly Channel[];
  readonly weights?: readonly WeightChannel[];
}

/** The matrices that mesh parts are drawn with: each is a node's global x an inverse bind matrix. */
export interface Palette {
  /** Every skin's joints, skin by skin in the file's order, and then each node that carries a rigid mesh. */
  readonly nodes: Uint32Array;
  /** Sixteen floats an entry, column-major. The identity for a rigid mesh. */
  readonly inverseBinds: Float32Array;
  /** For each entry, how far from the node the vertices that it moves lie, in the node's own units. -1 if none. */
  readonly reaches: Float32Array;
}

export type { EncodedImage };

export interface Model {
  /** The path that it was read from. */
  readonly file: string;
  readonly nodes: readonly ModelNode[];
  /** The root nodes of the default scene. Only meshes below them are drawn. */
  readonly sceneRoots: readonly number[];
  readonly palette: Palette;
  /** Each skin's run of palette entries. */
  readonly skins: readonly { readonly first: number; readonly count: number }[];
  readonly clips: readonly Clip[];
  readonly appearance: Appearance<EncodedImage>;
  /** Absent if it has no morph targets, expressions or moving eyes. */
  readonly face?: Face;
  /** The bone map of a VRM file: node indices by VRM 1.0 name. */
  readonly declaredHumanoid: Readonly<Record<string, number>> | null;
  /** Absent if nothing swings and nothing is constrained. */
  readonly rigging?: Rigging;
  /** The nodes whose meshes the file hides. They have no parts. */
  readonly hidden?: readonly number[];
  readonly warnings: readonly string[];
}

/** The one seam between importing and a disk, a server or a drop. */
export interface Files {
  /** Resolves to `null` if there is no such file. `path` uses `/` and is not escaped. */
  read(path: string): Promise<Uint8Array | null>;
}
