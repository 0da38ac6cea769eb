// Small FBX files, in either form.
import { zlibSync } from "fflate";
import { joinBytes } from "../../../../src/worker/import/bytes.ts";

export type Value = string | number | bigint | Float64Array | Int32Array | BigInt64Array | Uint8Array;
export type FbxRecord = [name: string, values: Value[], children?: FbxRecord[]];
export type Properties = Record<string, number | number[]>;

const TICKS_PER_SECOND = 46186158000;
const LINEAR_KEYS = 4;
const utf8 = (text: string) => new TextEncoder().encode(text);

export const doubles = (
  name: string,
  values: Iterable<number>,
): FbxRecord => [name, [Float64Array.from(values)]];
export const integers = (name: string, values: number[]): FbxRecord => [name, [Int32Array.from(values)]];

export function properties(values: Properties): FbxRecord {
  const entries = Object.entries(values);
  return ["Properties70", [], entries.map(([name, value]) => ["P", [name, "", "", "A", ...[value].flat()]])];
}

/** Each method adds an object and gives its id. */
export class FbxBuilder {
  readonly objects: FbxRecord[] = [];
  readonly connections: FbxRecord[] = [];

  /** Its unit is the metre, unless `settings` say otherwise. */
  constructor(readonly settings: Properties = {}) {}

  add(type: string, name: string, kind: string, parent: bigint | null, children: FbxRecord[] = []): bigint {
    const id = BigInt(1000 + this.objects.length);
    this.objects.push([type, [id, `${type}::${name}`, kind], children]);
    if (parent !== null) this.connect(id, parent);
    return id;
  }

  connect(child: bigint, parent: bigint, property?: string): void {
    this.connections.push(["C", property ? ["OP", child, parent, property] : ["OO", child, parent]]);
  }

  model(name: string, values: Properties = {}, parent = 0n, kind = "LimbNode"): bigint {
    return this.add("Model", name, kind, parent, [properties(values)]);
  }

  /** A unit square that faces +Z. */
  square(model: bigint): bigint {
    const layer = (name: string, data: FbxRecord): FbxRecord => [name, [0], [
      ["MappingInformationType", ["ByPolygonVertex"]],
      ["ReferenceInformationType", ["Direct"]],
      data,
    ]];
    return this.add("Geometry", "", "Mesh", model, [
      doubles("Vertices", [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]),
      integers("PolygonVertexIndex", [0, 1, 2, ~3]),
      layer("LayerElementNormal", doubles("Normals", [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1])),
      layer("LayerElementUV", doubles("UV", [0, 0, 1, 0, 1, 1, 0, 1])),
    ]);
  }

  /** A material on `model` whose colour is the image at `path`. */
  texture(model: bigint, path: string): bigint {
    const material = this.add("Material", "skin", "", model, [properties({ DiffuseColor: [1, 0, 0] })]);
    const texture = this.add("Texture", "", "", null, [["FileName", [path]], ["RelativeFilename", [path]]]);
    this.connect(texture, material, "DiffuseColor");
    return texture;
  }

  /** Each bone moves the listed vertices wholly, and was bound at rest. */
  skin(geometry: bigint, clusters: [bone: bigint, vertices: number[]][]): void {
    const skin = this.add("Deformer", "", "Skin", geometry);
    for (const [bone, vertices] of clusters) {
      const weights = [integers("Indexes", vertices), doubles("Weights", vertices.map(() => 1))];
      this.connect(bone, this.add("Deformer", "", "Cluster", skin, weights));
    }
  }

  /** Moves vertex 2 by `offset`. Gives its channel. */
  blendShape(geometry: bigint, name: string, percent: number, offset: number[]): bigint {
    const deformer = this.add("Deformer", "", "BlendShape", geometry);
    const channel = this.add("Deformer", name, "BlendShapeChannel", deformer, [
      properties({ DeformPercent: percent }),
    ]);
    this.add("Geometry", name, "Shape", channel, [integers("Indexes", [2]), doubles("Vertices", offset)]);
    return channel;
  }

  /** Gives its layer. */
  take(name: string): bigint {
    return this.add("AnimationLayer", "", "", this.add("AnimationStack", name, "", null));
  }

  /** Each of `curves` runs through its values, a second apart from 1 s. */
  animate(layer: bigint, target: bigint, type: string, curves: Record<string, number[]>): void {
    const curveNode = this.add("AnimationCurveNode", type, "", layer);
    this.connect(curveNode, target, type);
    for (const [channel, values] of Object.entries(curves)) {
      const curve = this.add("AnimationCurve", "", "", null, [
        ["KeyTime", [BigInt64Array.from(values, (_, key) => BigInt((key + 1) * TICKS_PER_SECOND))]],
        doubles("KeyValueFloat", values),
        integers("KeyAttrFlags", [LINEAR_KEYS]),
      ]);
      this.connect(curve, curveNode, `d|${channel}`);
    }
  }

  records(): FbxRecord[] {
    return [
      ["GlobalSettings", [], [properties({ UnitScaleFactor: 100, ...this.settings })]],
      ["Objects", [], this.objects],
      ["Connections", [], this.connections],
    ];
  }

  ascii(): Uint8Array {
    return utf8(`; FBX 7.4.0 project file\n${this.records().map(asciiRecord).join("")}`);
  }

  binary(): Uint8Array {
    return binaryRecords(this.records(), joinBytes([utf8("Kaydara FBX Binary  \0\x1a\0"), words(7400)]));
  }
}

function asciiRecord([name, values, children]: FbxRecord): string {
  const texts = values.map((value) =>
    value instanceof Uint8Array
      ? `, "${btoa(String.fromCharCode(...value))}"`
      : typeof value === "object"
      ? `*${value.length} {\na: ${value.join()}\n}`
      : typeof value === "string"
      ? `"${value}"`
      : value
  );
  return `${name}: ${texts.join(", ")}${children ? ` {\n${children.map(asciiRecord).join("")}}` : ""}\n`;
}

const bytesOf = (numbers: ArrayBufferView) => new Uint8Array(numbers.buffer);
const words = (...values: number[]) => bytesOf(Uint32Array.from(values));

function binaryValue(value: Value): Uint8Array[] {
  if (typeof value === "number") return [utf8("D"), bytesOf(Float64Array.of(value))];
  if (typeof value === "bigint") return [utf8("L"), bytesOf(BigInt64Array.of(value))];
  if (typeof value === "string") return [utf8("S"), words(utf8(value).length), utf8(value)];
  if (value instanceof Uint8Array) return [utf8("R"), words(value.length), value];
  const code = value instanceof Float64Array ? "d" : value instanceof Int32Array ? "i" : "l";
  const packed = zlibSync(bytesOf(value));
  return [utf8(code), words(value.length, 1, packed.length), packed];
}

/** `before`, and then the records and the empty one that ends them. */
function binaryRecords(records: FbxRecord[], before: Uint8Array): Uint8Array {
  let bytes = before;
  for (const [name, values, children] of records) {
    const start = bytes.length;
    const list = joinBytes(values.flatMap(binaryValue));
    bytes = joinBytes([
      bytes,
      words(0, values.length, list.length),
      Uint8Array.of(name.length),
      utf8(name),
      list,
    ]);
    if (children) bytes = binaryRecords(children, bytes);
    bytes.set(words(bytes.length), start);
  }
  return joinBytes([bytes, new Uint8Array(13)]);
}

/** Enough of a PNG to pass for one. */
export const PNG = Uint8Array.of(0x89, ...utf8("PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01"));

/** A skinned, textured square with a blend shape and a take. */
export function riggedFbx(): FbxBuilder {
  const file = new FbxBuilder();
  const root = file.model("root", { "Lcl Scaling": [1, 2, 1] });
  const tip = file.model(
    "tip",
    { "Lcl Translation": [0, 1, 0], PreRotation: [0, 0, 30], InheritType: 2 },
    root,
  );
  const body = file.model("body", {}, 0n, "Mesh");
  const square = file.square(body);
  file.add("Video", "", "Clip", file.texture(body, "skin.png"), [["Filename", ["skin.png"]], ["Content", [
    PNG,
  ]]]);
  file.skin(square, [[root, [0, 1]], [tip, [2, 3]]]);
  const layer = file.take("Wave");
  file.animate(layer, tip, "R", { Z: [0, 90] });
  file.animate(layer, file.blendShape(square, "smile", 25, [0, 0, 1]), "DeformPercent", {
    DeformPercent: [0, 50],
  });
  return file;
}
