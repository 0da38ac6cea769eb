// Writes a tree of rigid nodes, with textures and baked clips, as a .glb.
import {
  type Document,
  type Material,
  type Node,
  type Primitive,
  VertexLayout,
  WebIO,
} from "@gltf-transform/core";
import { KHRMaterialsUnlit, KHRMeshQuantization } from "@gltf-transform/extensions";
import { addAccessor, addMesh, createDocument, round, type Surface } from "../kit/glb.ts";
import { ORIGIN, type Quat, times, UP, type Vec3 } from "../../../src/math/expressions.ts";
import { euler } from "../kit/degrees.ts";
import { mapVertices, type Mesh, type Placement } from "../kit/mesh.ts";
import type { Point } from "../kit/shapes.ts";
import type { Maps } from "./textures.ts";

export interface Finish extends Surface {
  /** Texture coordinates are projected from each vertex, so meshes need not carry them. */
  uv?: (position: Vec3, normal: Vec3) => Point;
  maps?: () => Maps;
  unlit?: boolean;
  opacity?: number;
  /** Leaves out the normals. Such a mesh is drawn flat-shaded, from a sixth of the vertices. */
  faceted?: boolean;
}

export interface Piece {
  finish: Finish;
  mesh: Mesh;
}

export interface NodePlan extends Placement {
  name: string;
  pieces?: readonly Piece[];
  children?: readonly NodePlan[];
  /** Stores positions as whole 1/grid metres. The node is scaled to suit, so it must have no children or clips. */
  grid?: number;
}

/** Placements by node name. */
export type Pose = Record<string, Placement>;

export interface ClipPlan {
  name: string;
  seconds: number;
  /** `phase` runs from 0 to 1. Every pose of a clip sets the same fields of the same nodes. */
  pose: (phase: number) => Pose;
}

const KEYS_PER_SECOND = 30;
const MOST_KEYS = 24;
/** Coarse numbers gzip far better. */
const POSITION_STEPS = 256;
const UV_STEPS = 256;
const FIELDS = { at: "translation", turn: "rotation", scale: "scale" } as const;
type Field = keyof typeof FIELDS;

function fieldValues(placement: Placement, field: Field): number[] {
  const { at = ORIGIN, turn = ORIGIN, scale = 1 } = placement;
  const rotation: Quat = turn.length === 3 ? euler(turn) : turn;
  const values = { at, turn: rotation, scale: typeof scale === "number" ? [scale, scale, scale] : scale };
  // At this precision a rotation is still of unit length, to the validator.
  return values[field].map((value) => round(value, field === "turn" ? 2 ** 12 : 2 ** 10));
}

function dressMaterial(document: Document, material: Material, { maps, unlit, opacity }: Finish): void {
  if (unlit) {
    material.setExtension("KHR_materials_unlit", document.createExtension(KHRMaterialsUnlit).createUnlit());
  }
  if (opacity) material.setAlphaMode("BLEND").setAlpha(opacity);
  if (!maps || material.getBaseColorTexture()) return;
  const { baseColor, normal } = maps();
  material.setBaseColorTexture(document.createTexture().setMimeType("image/png").setImage(baseColor));
  if (normal) material.setNormalTexture(document.createTexture().setMimeType("image/png").setImage(normal));
}

function dressPrimitive(document: Document, primitive: Primitive, finish: Finish, grid?: number): void {
  const { uv, faceted } = finish;
  const [positions, normals] = ["POSITION", "NORMAL"].map((semantic) => primitive.getAttribute(semantic)!);
  if (uv) {
    const vector = (): [number, number, number] => [0, 0, 0];
    const values = times(
      positions.getCount(),
      (vertex) => uv(positions.getElement(vertex, vector()), normals.getElement(vertex, vector())),
    ).flat().map((value) => round(value, UV_STEPS));
    primitive.setAttribute("TEXCOORD_0", addAccessor(document, "VEC2", new Float32Array(values)));
  }
  if (faceted) normals.dispose();
  else {normals.setArray(Int8Array.from(normals.getArray()!, (value) => round(127 * value, 1))).setNormalized(
      true,
    );}
  if (grid) positions.setArray(Int16Array.from(positions.getArray()!, (value) => round(value * grid, 1)));
  dressMaterial(document, primitive.getMaterial()!, finish);
}

/** Moves each vertex to the nearest 1/steps of a metre. */
export function snapped(mesh: Mesh, steps: number): Mesh {
  return mapVertices(mesh, ({ position: [x, y, z] }) => ({
    position: [round(x, steps), round(y, steps), round(z, steps)],
  }));
}

/** A faceted mesh is written without normals, so they must not keep its corners apart. */
function weldable({ mesh, finish }: Piece): Mesh {
  return snapped(finish.faceted ? mapVertices(mesh, () => ({ normal: UP })) : mesh, POSITION_STEPS);
}

function addNode(document: Document, plan: NodePlan): Node {
  const node = document.createNode(plan.name)
    .setTranslation(fieldValues(plan, "at") as [number, number, number])
    .setRotation(fieldValues(plan, "turn") as [number, number, number, number]);
  if (plan.pieces) {
    const parts = [...Map.groupBy(plan.pieces, ({ finish }) => finish)]
      .map(([surface, pieces]) => ({ surface, mesh: pieces.flatMap(weldable) }));
    const mesh = addMesh(document, plan.name, parts);
    mesh.listPrimitives().forEach((primitive, index) =>
      dressPrimitive(document, primitive, parts[index].surface, plan.grid)
    );
    node.setMesh(mesh);
    if (plan.grid) node.setScale([1 / plan.grid, 1 / plan.grid, 1 / plan.grid]);
  }
  for (const child of plan.children ?? []) node.addChild(addNode(document, child));
  return node;
}

function addClip(document: Document, { name, seconds, pose }: ClipPlan): void {
  const spans = Math.min(MOST_KEYS, round(seconds * KEYS_PER_SECOND, 1));
  const poses = times(spans + 1, (key) => pose(key / spans));
  const input = addAccessor(document, "SCALAR", Float32Array.from(poses, (_, key) => seconds * key / spans));
  const animation = document.createAnimation(name);
  for (const [nodeName, placement] of Object.entries(poses[0])) {
    const node = document.getRoot().listNodes().find((node) => node.getName() === nodeName);
    if (!node) throw new Error(`Expected the clip ${name} to move nodes of its model, found ${nodeName}`);
    for (const field of Object.keys(placement) as Field[]) {
      const values = new Float32Array(poses.flatMap((key) => fieldValues(key[nodeName], field)));
      const sampler = document.createAnimationSampler().setInput(input)
        .setOutput(addAccessor(document, field === "turn" ? "VEC4" : "VEC3", values));
      animation.addSampler(sampler).addChannel(
        document.createAnimationChannel().setTargetNode(node).setTargetPath(FIELDS[field]).setSampler(
          sampler,
        ),
      );
    }
  }
}

export function modelGlb(
  name: string,
  roots: readonly NodePlan[],
  clips: readonly ClipPlan[] = [],
): Promise<Uint8Array> {
  const document = createDocument(name);
  document.createExtension(KHRMeshQuantization).setRequired(true);
  for (const root of roots) document.getRoot().getDefaultScene()!.addChild(addNode(document, root));
  for (const clip of clips) addClip(document, clip);
  return new WebIO().registerExtensions([KHRMaterialsUnlit, KHRMeshQuantization]).setVertexLayout(
    VertexLayout.SEPARATE,
  )
    .writeBinary(document);
}
