// What is drawn: each primitive of each mesh in the scene.
import { mat3 } from "gl-matrix";
import type { Geometry, MeshPart } from "../../../protocol/appearance.ts";
import type { Weight } from "../../model/face.ts";
import type { Model } from "../../model/model.ts";
import type { Accessors } from "./accessors.ts";
import { GeometryReader } from "./geometry.ts";
import { uvSetsOf } from "./materials.ts";
import { targetNamesOf } from "./morphs.ts";
import type { NodeTree } from "./nodes.ts";
import { extendReaches, inverseBindOf, layOutPalette, rigidReach } from "./palette.ts";
import { label, type Report } from "./report.ts";
import type { Gltf } from "./schema.ts";

/** What a part costs once it is drawn. It bounds a file that puts many primitives on many nodes. */
const BYTES_PER_PART = 1024;

export interface Parts extends Pick<Model, "palette" | "skins"> {
  geometries: Geometry[];
  /** A part with no material has the index one past the file's last. */
  parts: MeshPart[];
}

type Piece = Pick<MeshPart, "geometry" | "material">;

export function readParts(
  gltf: Gltf,
  tree: NodeTree,
  weights: readonly Weight[],
  accessors: Accessors,
  report: Report,
): Parts {
  const carriers = [...gltf.nodes.keys()].filter((node) =>
    tree.inScene[node] && gltf.nodes[node].mesh !== undefined
  );
  const { geometries, piecesOfMesh } = readMeshes(gltf, carriers, accessors, report);
  const firstWeights = new Map(weights.map(({ node }, index) => [node, index] as const).reverse());
  const parts = carriers.flatMap((node) => {
    const { mesh, skin } = gltf.nodes[node];
    const hasJoints = skin !== undefined && gltf.skins[skin].joints.length > 0;
    return piecesOfMesh.get(mesh!)!.map((piece): MeshPart => {
      const skinned = hasJoints && geometries[piece.geometry].skinning !== null;
      const part = { node, ...piece, paletteIndex: 0, skinned, mirrored: false };
      return geometries[piece.geometry].morphs ? { ...part, firstWeight: firstWeights.get(node) } : part;
    });
  });

  const rigidNodes = [...new Set(parts.filter((part) => !part.skinned).map((part) => part.node))];
  const { palette, skins } = layOutPalette(gltf, rigidNodes, accessors, report);
  const rigidEntries = new Map(
    rigidNodes.map((node, at) => [node, palette.nodes.length - rigidNodes.length + at]),
  );
  const rigidReaches: number[] = [];
  const measured = new Set<string>();
  const mirrored = mirroredNodes(tree);

  for (const part of parts) {
    const geometry = geometries[part.geometry];
    if (!part.skinned) {
      const entry = part.paletteIndex = rigidEntries.get(part.node)!;
      palette.reaches[entry] = Math.max(
        palette.reaches[entry],
        rigidReaches[part.geometry] ??= rigidReach(geometry),
      );
      part.mirrored = mirrored[part.node];
      continue;
    }
    const { mesh, skin: skinIndex } = gltf.nodes[part.node];
    const skin = skins[skinIndex!];
    const pairing = `${part.geometry} ${skinIndex}`;
    if (!measured.has(pairing)) {
      measured.add(pairing);
      // No memory is needed, but time must be bounded too when many skins move one mesh.
      report.reserve(geometry.positions.byteLength);
      const stray = extendReaches(palette, skin, geometry);
      if (stray !== undefined) {
        const name = label("mesh", mesh!, gltf.meshes[mesh!].name);
        report.refuse(`${name}: joint index ${stray} is out of range: its skin has ${skin.count} joints`);
      }
    }
    part.paletteIndex = skin.first;
    // Its own node does not move a skinned mesh, so a joint that does speaks for it.
    const entry = skin.first + geometry.skinning!.joints[0];
    const bindMirrored = mat3.determinant(mat3.fromMat4([], inverseBindOf(palette, entry))) < 0;
    part.mirrored = mirrored[palette.nodes[entry]] !== bindMirrored;
  }
  return { geometries, parts, palette, skins };
}

function readMeshes(
  gltf: Gltf,
  carriers: number[],
  accessors: Accessors,
  report: Report,
): { geometries: Geometry[]; piecesOfMesh: Map<number, Piece[]> } {
  const meshes = carriers.map((node) => gltf.nodes[node].mesh!);
  for (const mesh of meshes) report.reserve(gltf.meshes[mesh].primitives.length * BYTES_PER_PART);

  const reader = new GeometryReader(accessors, report);
  const geometries: Geometry[] = [];
  const piecesOf = (mesh: number): Piece[] => {
    const targets = targetNamesOf(gltf.meshes[mesh]);
    return gltf.meshes[mesh].primitives.flatMap((primitive) => {
      const { material = gltf.materials.length } = primitive;
      const geometry = reader.read(
        primitive,
        uvSetsOf(gltf.materials[material]),
        label("mesh", mesh, gltf.meshes[mesh].name),
        targets,
      );
      return geometry ? [{ geometry: geometries.push(geometry) - 1, material }] : [];
    });
  };
  return { geometries, piecesOfMesh: new Map([...new Set(meshes)].map((mesh) => [mesh, piecesOf(mesh)])) };
}

function mirroredNodes({ nodes, parentsFirst }: NodeTree): boolean[] {
  const mirrored = nodes.map(() => false);
  for (const node of parentsFirst) {
    const { parent, scale: [x, y, z] } = nodes[node];
    mirrored[node] = (x * y * z < 0) !== (parent >= 0 && mirrored[parent]);
  }
  return mirrored;
}
