// A primitive's attributes, as floats.
import type { Geometry } from "../../../protocol/appearance.ts";
import { type Accessors, allFinite } from "./accessors.ts";
import type { Report } from "./report.ts";
import { INFLUENCES, type InfluenceSet, mergeInfluences } from "./skinning.ts";

/** The share of a vertex's weight whose loss is worth a warning. */
const NOTICEABLE_LOSS = 0.05;

export type Vertices = Pick<Geometry, "positions" | "uvs" | "colors" | "skinning"> & {
  normals: Float32Array | null;
};

/** Where the attributes come from. `mesh` is how messages refer to it. */
export interface VertexSource {
  attributes: Record<string, number | undefined>;
  accessors: Accessors;
  mesh: string;
  report: Report;
}

/** `uvSets` are the numbers of the TEXCOORD sets to keep. */
export function readVertices(source: VertexSource, uvSets: number[]): Vertices {
  const { attributes, accessors, mesh, report } = source;
  const index = attributes.POSITION!;
  if (accessors.components(index) !== 3) {
    report.refuse(`${mesh}: its positions, accessor ${index}, are not VEC3`);
  }
  const positions = accessors.floats(index);
  if (!allFinite(positions)) report.refuse(`${mesh} has a position that is NaN or infinite`);
  const count = positions.length / 3;

  const read = (name: string, widths: number[], normalized?: boolean): Float32Array | null => {
    const index = attributes[name];
    if (index === undefined) return null;
    const width = accessors.components(index);
    const values = accessors.floats(index, normalized);
    if (!widths.includes(width) || values.length < count * width) {
      report.warn(`${mesh}: its ${name} does not fit its ${count} vertices, and is left out`);
      return null;
    }
    const used = values.subarray(0, count * width);
    return allFinite(used) ? used : used.map((value) => Number.isFinite(value) ? value : 0);
  };

  const normals = read("NORMAL", [3]);
  const colors = read("COLOR_0", [3, 4], true);
  const uvs = uvSets.map((set) => read(`TEXCOORD_${set}`, [2]));
  return {
    positions,
    normals: normals && unitNormals(normals),
    uvs: uvs.slice(0, uvs.findLastIndex(Boolean) + 1).map((set) => set ?? new Float32Array(count * 2)),
    colors: colors && colors.length < count * 4 ? withAlpha(colors) : colors,
    skinning: readSkinning(source, count),
  };
}

function readSkinning(
  { attributes, accessors, mesh, report }: VertexSource,
  count: number,
): Vertices["skinning"] {
  const sets: InfluenceSet[] = [];
  for (const name of Object.keys(attributes).filter((name) => /^JOINTS_\d+$/.test(name))) {
    const joints = attributes[name]!;
    const weights = attributes[name.replace("JOINTS", "WEIGHTS")];
    if (weights === undefined) continue;
    const fits = (index: number): boolean =>
      accessors.components(index) === INFLUENCES && accessors.numbers(index).length >= count * INFLUENCES;
    if (!fits(joints) || !fits(weights)) {
      report.refuse(`${mesh}: its ${name} or their weights do not fit its ${count} vertices`);
    }
    sets.push({ joints: accessors.numbers(joints), weights: accessors.floats(weights, true) });
  }
  if (sets.length === 0) return null;
  // For each set, so that time is bounded too when many sets name one accessor.
  report.reserve(sets.length * count * INFLUENCES * Float32Array.BYTES_PER_ELEMENT);
  const { skinning, lost } = mergeInfluences(sets, count);
  if (lost > NOTICEABLE_LOSS) {
    report.warn(
      `${mesh} has more than 4 influences a vertex: keeping the largest 4 drops up to ${
        Math.round(lost * 100)
      }% of the weight`,
    );
  }
  return skinning;
}

/** A normal of no length would shade as NaN, so it points up. */
export function unitNormals(normals: Float32Array): Float32Array {
  const units = new Float32Array(normals.length);
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2);
    if (length > 0 && length < Infinity) {
      for (let part = at; part < at + 3; part++) units[part] = normals[part] / length;
    } else units[at + 1] = 1;
  }
  return units;
}

function withAlpha(rgb: Float32Array): Float32Array {
  const rgba = new Float32Array(rgb.length / 3 * 4).fill(1);
  for (let at = 0; at < rgb.length; at++) rgba[at + Math.floor(at / 3)] = rgb[at];
  return rgba;
}

/** New vertices, each a copy of the one that `picks` names. */
export function pickVertices(vertices: Vertices, picks: Uint32Array): Vertices {
  const pick = <Values extends Float32Array | Uint16Array>(values: Values, width: number): Values => {
    const picked = new (values.constructor as new (length: number) => Values)(picks.length * width);
    for (let to = 0; to < picks.length; to++) {
      for (let part = 0; part < width; part++) picked[to * width + part] = values[picks[to] * width + part];
    }
    return picked;
  };
  const { positions, normals, uvs, colors, skinning } = vertices;
  return {
    positions: pick(positions, 3),
    normals: normals && pick(normals, 3),
    uvs: uvs.map((set) => pick(set, 2)),
    colors: colors && pick(colors, 4),
    skinning: skinning &&
      { joints: pick(skinning.joints, INFLUENCES), weights: pick(skinning.weights, INFLUENCES) },
  };
}

/** Bytes that each vertex takes once it has a normal. */
export function bytesPerVertex({ uvs, colors, skinning }: Vertices): number {
  return 24 + 8 * uvs.length + (colors ? 16 : 0) + (skinning ? 24 : 0);
}
