// A composite: parts that hang on points of one another, as a .cvo file lists them.

export interface CompositeLink {
  /** Index into `CompositeInfo.parts`. */
  parent: number;
  /** A node of the parent's model. The part's origin follows its position and rotation, but not its scale. */
  node: number;
}

export interface CompositePart {
  /** Its block's name; empty if it has none. Names need not be unique. */
  name: string;
  id: number | null;
  /** The `Model` value as it resolved, from the .cvo file's folder: `hull.glb` for `Model=hull.vo?lod`. */
  modelName: string;
  /** Index into the composite's models. Parts with the same model file and textures have the same one. */
  model: number;
  /** The name of the clip that it loops, or `null` if its model has none. */
  clip: string | null;
  /** `null` for a part at the composite's origin. */
  link: CompositeLink | null;
}

export interface CompositeInfo {
  file: string;
  /** In the file's order. */
  parts: CompositePart[];
  /** Every part's index, each after its parent's. */
  parentsFirst: number[];
  warnings: string[];
}

/** The index of the first part with that name or Id, or -1. */
export function findPart(
  parts: readonly Pick<CompositePart, "name" | "id">[],
  nameOrId: string | number,
): number {
  return parts.findIndex(({ name, id }) => (typeof nameOrId === "number" ? id : name) === nameOrId);
}
