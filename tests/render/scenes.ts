// Builds small models and frames in code, for tests with and without a browser.
import { mat4, type ReadonlyMat4, type ReadonlyVec3, vec3 } from "gl-matrix";
import type { Appearance, Geometry, Material, MeshPart, TextureUse } from "../../src/protocol/appearance.ts";
import { PALETTE_START, poseFloats, rowsOf, SLOT_FLOATS, writeRows } from "../../src/protocol/pose_layout.ts";
import { type Batch, BOX, type Frame, type FrameCamera, INSTANCE, writeBox } from "../../src/render/frame.ts";
import { whiteMaterial } from "../../src/worker/import/gltf/materials.ts";

export interface Placement {
  at?: ReadonlyVec3;
  /** Degrees about X, then Y. */
  turn?: [number, number];
  scale?: ReadonlyVec3;
  color?: ReadonlyVec3;
  flash?: number;
}

/** A model, one pose for it, and where its instances stand. */
export interface Thing {
  appearance: Appearance;
  placements?: Placement[];
  palette?: ReadonlyMat4[];
  bounds?: [ReadonlyVec3, ReadonlyVec3];
  scenery?: boolean;
}

const REPEAT = 10497;
const NEAREST = 9728;

/** From -1 to 1 in x and y, facing +Z, cut into `cells` by `cells` squares. As in glTF, v runs down. */
export function square(changes: Partial<Geometry> = {}, cells = 1): Geometry {
  const side = cells + 1;
  const uvs = Array.from({ length: side * side }, (_, i) => [i % side / cells, Math.floor(i / side) / cells]);
  const indices = Array.from({ length: cells * cells }, (_, cell) => {
    const corner = cell + Math.floor(cell / cells);
    return [corner, corner + side, corner + 1, corner + 1, corner + side, corner + side + 1];
  });
  return {
    positions: new Float32Array(uvs.flatMap(([u, v]) => [u * 2 - 1, 1 - v * 2, 0])),
    normals: new Float32Array(uvs.flatMap(() => [0, 0, 1])),
    uvs: [new Float32Array(uvs.flat())],
    colors: null,
    skinning: null,
    indices: new Uint32Array(indices.flat()),
    simplified: [],
    ...changes,
  };
}

export function textureUse(image: number, changes: Partial<TextureUse> = {}): TextureUse {
  const transform = [1, 0, 0, 0, 1, 0, 0, 0, 1];
  return { image, uvSet: 0, transform, wrapS: REPEAT, wrapT: REPEAT, magFilter: NEAREST, ...changes };
}

/** A model of one part: unless told otherwise, a rough grey square. */
export function model(
  material: Partial<Material> = {},
  { geometry = square(), images = [], part = {} }: {
    geometry?: Geometry;
    images?: Appearance["images"];
    part?: Partial<MeshPart>;
  } = {},
): Appearance {
  const skinned = geometry.skinning !== null;
  return {
    geometries: [geometry],
    images,
    parts: [{ node: 0, geometry: 0, material: 0, paletteIndex: 0, skinned, mirrored: false, ...part }],
    materials: [{
      ...whiteMaterial(),
      baseColor: [0.5, 0.5, 0.5, 1],
      ...material,
    }],
  };
}

export function matrixOf({ at = [0, 0, 0], turn = [0, 0], scale = [1, 1, 1] }: Placement): mat4 {
  const matrix = mat4.fromTranslation(mat4.create(), at);
  mat4.rotateY(matrix, matrix, turn[1] * Math.PI / 180);
  mat4.rotateX(matrix, matrix, turn[0] * Math.PI / 180);
  return mat4.scale(matrix, matrix, scale);
}

/** With a right angle of view, so that a square one metre away just fills a square canvas. */
export function cameraAt(position: ReadonlyVec3, target: ReadonlyVec3): FrameCamera {
  const view = mat4.lookAt(mat4.create(), position, target, [0, 1, 0]);
  return { position, view, fieldOfView: 90, near: 0.1, far: 1000 };
}

/** Unless told otherwise, the camera is two metres from the origin along +Z, with the sun behind it. */
export function frameOf(things: Thing[], changes: Partial<Frame> = {}): Frame {
  const slots = things.reduce((sum, { palette }) => sum + PALETTE_START + (palette?.length ?? 1), 0);
  const poses = new Float32Array(poseFloats(slots));
  const parcel = { poses, firstSlot: 0, frame: 0 };
  let nextSlot = 0;
  const batches = things.map(({ appearance, placements = [{}], scenery, ...pose }): Batch => {
    const { palette = [mat4.create()], bounds = [[-1, -1, 0], [1, 1, 0]] } = pose;
    const slot = nextSlot;
    nextSlot += PALETTE_START + palette.length;
    bounds.forEach((corner, i) => poses.set(corner, slot * SLOT_FLOATS + i * 4));
    palette.forEach((matrix, i) => writeRows(poses, (slot + PALETTE_START + i) * SLOT_FLOATS, matrix));
    const instances = new Float32Array(placements.length * INSTANCE.floats);
    const boxes = new Float32Array(placements.length * BOX.floats);
    placements.forEach((placement, i) => {
      writeBox(boxes, i, poses, slot);
      const at = i * INSTANCE.floats;
      writeRows(instances, at + INSTANCE.world, matrixOf(placement));
      instances.set(placement.color ?? [-1, 0, 0], at + INSTANCE.color);
      instances[at + INSTANCE.flash] = placement.flash ?? 0;
      instances[at + INSTANCE.slot] = slot;
    });
    return { appearance, count: placements.length, instances, boxes, scenery };
  });
  const camera = cameraAt([0, 0, 2], [0, 0, 0]);
  return {
    time: 0,
    camera,
    focus: vec3.create(),
    sun: [0, 0, 1],
    poses: { parcels: [parcel], rows: new Array(rowsOf(poses)).fill(parcel) },
    batches,
    ...changes,
  };
}
