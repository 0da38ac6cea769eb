// A person of boxes, built in code in any of the ways that exporters build one.
import { mat4, quat, type vec3 } from "gl-matrix";
import { RADIANS } from "../../../../src/math/angles.ts";
import {
  about,
  FORWARD,
  inverse,
  minus,
  NO_TURN,
  plus,
  positionOf,
  product,
  range,
  scaled,
  transformed,
  turned,
  turnOf,
} from "../../../../src/math/expressions.ts";
import type { Geometry } from "../../../../src/protocol/appearance.ts";
import type { Model, ModelNode } from "../../../../src/worker/model/model.ts";

/** A joint's name, parent and place in a T-pose. `*` stands for each side, and x is the left one's. */
type Joint = [name: string, parent: string, x: number, y: number, z: number];

const JOINTS: Joint[] = [
  ["root", "", 0, 0, 0],
  ["hips", "root", 0, 0.98, 0],
  ["spine", "hips", 0, 1.1, 0],
  ["chest", "spine", 0, 1.3, 0],
  ["neck", "chest", 0, 1.5, 0],
  ["head", "neck", 0, 1.6, 0],
  ["*Shoulder", "chest", 0.05, 1.45, 0],
  ["*UpperArm", "*Shoulder", 0.18, 1.45, 0],
  ["*ArmTwist", "*UpperArm", 0.32, 1.45, 0],
  ["*LowerArm", "*ArmTwist", 0.46, 1.45, 0],
  ["*WristTwist", "*LowerArm", 0.59, 1.45, 0],
  ["*Hand", "*WristTwist", 0.72, 1.45, 0],
  ["*UpperLeg", "hips", 0.1, 0.92, 0],
  ["*ThighTwist", "*UpperLeg", 0.1, 0.71, 0],
  ["*LowerLeg", "*ThighTwist", 0.1, 0.5, 0],
  ["*ShinTwist", "*LowerLeg", 0.1, 0.3, 0],
  ["*Foot", "*ShinTwist", 0.1, 0.1, 0],
  ["*Toes", "*Foot", 0.1, 0.03, 0.13],
];

export const DUMMY_HEIGHT = 1.8;

/** The `parents` of a rig whose every joint hangs from the root. */
export const FLAT = Object.fromEntries(JOINTS.slice(1).map(([name]) => [name, "root"]));

export interface DummyOptions {
  /** A joint's name in the file, from its VRM name. */
  rename?: (name: string) => string;
  /** Joints to leave out. Those for twisting are left out unless `twists`. */
  without?: RegExp;
  twists?: boolean;
  /** New parents, such as `{ "*Foot": "root" }`. */
  parents?: Record<string, string>;
  /** Moves each point of the T-pose, to change the body's proportions. */
  reshape?: (point: vec3, joint: string) => vec3;
  /** Degrees by which the arms hang below level. */
  armDrop?: number;
  /** Each joint's own axes, which no result should depend on. */
  axes?: (joint: number) => quat;
  /** The node above the joints. */
  wrapper?: { rotation?: quat; scale?: number; translation?: vec3 };
  /** Rigid boxes by name: the joint that each hangs on, or "" for none, its half size, and its place. */
  props?: Record<string, [joint: string, size: vec3, offset?: vec3]>;
  /** Further joints, each in the middle of a box of the body's mesh. One with no size moves no mesh. */
  extra?: [name: string, parent: string, place: vec3, half?: vec3][];
  /** Joints that move no mesh. */
  bare?: RegExp;
}

export interface Dummy extends Model {
  /** Node indices by VRM name. */
  bones: Record<string, number>;
}

export function dummy(options: DummyOptions = {}): Dummy {
  const { rename = (name) => name, axes = () => NO_TURN, wrapper = {} } = options;
  const joints = jointsOf(options);
  const bones = Object.fromEntries(joints.map(({ name }, index) => [name, index + 1]));
  const globals = joints.map(({ position }, index) =>
    mat4.fromRotationTranslation([], axes(index), position)
  );
  const size = wrapper.scale ?? 1;
  const nodes = [
    node("Armature", -1, wrapper.translation, wrapper.rotation, size),
    ...joints.map(({ name, parent }, index) => {
      const local = parent ? product(inverse(globals[bones[parent] - 1]), globals[index]) : globals[index];
      return node(rename(name), bones[parent] ?? 0, positionOf(local), turnOf(local));
    }),
    node(rename("hips"), 0),
  ];
  const body = boxes(joints.map(({ corners }) => corners), true);
  const props = Object.entries(options.props ?? {});
  const propNodes = props.map(([name, [joint, , offset]]) =>
    nodes.push(node(name, bones[joint] ?? -1, offset)) - 1
  );
  const part = { material: 0, mirrored: false };
  return {
    ...emptyModel("dummy.glb"),
    bones,
    nodes,
    palette: {
      nodes: Uint32Array.from([...Object.values(bones), ...propNodes]),
      inverseBinds: Float32Array.from(
        [...globals.map(inverse), ...props.map(() => mat4.create())].flatMap((m) => [...m]),
      ),
      reaches: Float32Array.from([
        ...joints.map(({ corners }) => corners.length ? 0.3 : -1),
        ...props.map(() => 1),
      ]),
    },
    skins: [{ first: 0, count: joints.length }],
    appearance: {
      materials: [],
      images: [],
      geometries: [body, ...props.map(([, [, half]]) => boxes([cornersOf([0, 0, 0], half)]))],
      parts: [
        { ...part, node: joints.length + 1, geometry: 0, paletteIndex: 0, skinned: true },
        ...propNodes.map((node, index) => (
          { ...part, node, geometry: index + 1, paletteIndex: joints.length + index, skinned: false }
        )),
      ],
    },
  };
}

function jointsOf(
  options: DummyOptions,
): { name: string; parent: string; position: vec3; corners: vec3[] }[] {
  const { without, twists, parents = {}, reshape = (point) => point, armDrop = 0 } = options;
  const { extra = [], bare } = options;
  const joints = [...JOINTS, ...extra.map(([name, parent, [x, y, z]]): Joint => [name, parent, x, y, z])];
  const isBare = (name: string): boolean =>
    name === "root" || !!bare?.test(name) || extra.some(([joint, , , half]) => joint === name && !half);
  const isKept = (name: string): boolean => !without?.test(name) && (twists || !name.includes("Twist"));
  const keptParent = (name: string): string => {
    const parent = parents[name] ?? joints.find(([joint]) => joint === name)![1];
    return !parent || isKept(parent) ? parent : keptParent(parent);
  };
  return joints.filter(([name]) => isKept(name)).flatMap(([name, , ...place]) =>
    (name.includes("*") ? ["left", "right"] : [""]).map((side) => {
      const placed = (point: vec3): vec3 => {
        const shoulder = [0.18, 1.45, 0];
        const dropped = plus(shoulder, turned(minus(point, shoulder), about(FORWARD, -armDrop * RADIANS)));
        const [x, y, z] = reshape(/Arm|Wrist|Hand/.test(name) ? dropped : point, name);
        return [side === "right" ? -x : x, y, z];
      };
      const [offset, half] = FLESH[name] ??
        [[0, 0, 0], extra.find(([joint]) => joint === name)?.[3] ?? [0.05, 0.03, 0.05]];
      return {
        name: name.replace("*", side),
        parent: keptParent(name).replace("*", side),
        position: placed(place),
        corners: isBare(name) ? [] : cornersOf(plus(place, offset), half).map(placed),
      };
    })
  );
}

/** A box's offset from its joint, and its half size. */
const FLESH: Record<string, [vec3, vec3]> = {
  "hips": [[0, 0, 0], [0.16, 0.07, 0.11]],
  "spine": [[0, 0.08, 0], [0.14, 0.1, 0.1]],
  "chest": [[0, 0.08, 0], [0.17, 0.1, 0.13]],
  "head": [[0, 0.1, 0], [0.09, 0.1, 0.1]],
  "*Hand": [[0.06, 0, 0], [0.06, 0.03, 0.04]],
  "*Foot": [[0, -0.05, 0.04], [0.05, 0.05, 0.1]],
};

function cornersOf(centre: vec3, half: vec3): vec3[] {
  return range(8).map((corner) =>
    [0, 1, 2].map((axis) => centre[axis] + half[axis] * (corner >> axis & 1 ? 1 : -1))
  );
}

const BOX_TRIANGLES = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
  .flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

/** If `skinned`, each box follows the joint of its own index. */
function boxes(list: vec3[][], skinned = false): Geometry {
  const corners = list.flatMap((corners, joint) => corners.map((corner) => ({ corner, joint })));
  const positions = Float32Array.from(corners.flatMap(({ corner }) => [...corner]));
  const joints = Uint16Array.from(corners.flatMap(({ joint }) => [joint, 0, 0, 0]));
  return {
    positions,
    normals: new Float32Array(positions.length),
    uvs: [],
    colors: null,
    skinning: skinned ? { joints, weights: Float32Array.from(corners.flatMap(() => [1, 0, 0, 0])) } : null,
    indices: Uint32Array.from(
      range(corners.length / 8).flatMap((box) => BOX_TRIANGLES.map((at) => at + box * 8)),
    ),
    simplified: [],
  };
}

function node(
  name: string,
  parent: number,
  translation: vec3 = [0, 0, 0],
  rotation: quat = NO_TURN,
  size = 1,
): ModelNode {
  return {
    name,
    parent,
    translation: [...translation],
    rotation: [...quat.normalize([], rotation)],
    scale: [size, size, size],
  };
}

export function emptyModel(file: string): Model {
  return {
    file,
    nodes: [node("", -1)],
    sceneRoots: [0],
    palette: { nodes: new Uint32Array(), inverseBinds: new Float32Array(), reaches: new Float32Array() },
    skins: [],
    clips: [],
    appearance: { geometries: [], materials: [], images: [], parts: [] },
    declaredHumanoid: null,
    warnings: [],
  };
}

/** One rigid mesh of boxes, each a centre and a half size, moved by `matrix`. */
export function staticModel(list: [centre: vec3, half: vec3][], matrix: mat4 = mat4.create()): Model {
  const geometry = boxes(
    list.map(([centre, half]) => cornersOf(centre, half).map((corner) => transformed(corner, matrix))),
  );
  const part = { node: 0, geometry: 0, material: 0, paletteIndex: 0, skinned: false, mirrored: false };
  return {
    ...emptyModel("static.glb"),
    palette: {
      nodes: Uint32Array.of(0),
      inverseBinds: Float32Array.from(mat4.create()),
      reaches: Float32Array.of(1),
    },
    appearance: { geometries: [geometry], materials: [], images: [], parts: [part] },
  };
}

/** Shortens or lengthens the legs, and leaves the feet and all above the hips their size. */
export function withLegs(factor: number): (point: vec3) => vec3 {
  return (point) =>
    plus(point, scaled([0, 1, 0], (factor - 1) * (Math.min(Math.max(point[1], 0.1), 0.92) - 0.1)));
}
