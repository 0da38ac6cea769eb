// A model in the pose in which its mesh was made. A file's rest pose may be any frame of any clip.
import { mat4, vec3 } from "gl-matrix";
import type { Model } from "../../../model/model.ts";
import { RADIANS } from "../../../../math/angles.ts";
import {
  after,
  inverse,
  LEFT,
  positionOf,
  product,
  range,
  snapToAxis,
  sum,
  turned,
  turnOf,
  turnToAxes,
  undone,
  UP,
} from "../../../../math/expressions.ts";
import { fleshOf, type FleshPoint, inverseBind } from "./flesh.ts";
import { matrixOf, Pose } from "./pose.ts";
import { Tree } from "./tree.ts";

/** A skin whose bones differ in length from the nodes' by more than this factor has no real bind pose. */
const MAX_BIND_STRETCH = 1.5;

/** In the file's units, and any way up. Each list has an entry for every node. */
export interface Figure {
  tree: Tree;
  globals: mat4[];
  positions: vec3[];
  flesh: FleshPoint[];
  /** Whether it is in a skin. Where nothing is, every node counts. */
  isJoint: boolean[];
  /** How many points of flesh it moves, rigid parts on it included. Where there are none, every joint moves one. */
  mass: number[];
}

export function figureOf(model: Model): Figure {
  const tree = new Tree(model.nodes);
  const globals = bindGlobals(model, tree);
  const flesh = fleshOf(model, (node) => globals[node]);
  const isJoint = model.nodes.map(() => model.skins.length === 0);
  for (const { first, count } of model.skins) {
    for (const entry of range(count)) isJoint[model.palette.nodes[first + entry]] = true;
  }
  const mass = isJoint.map((joint) => Number(joint && flesh.length === 0));
  const carriers = tree.nearest((node) => isJoint[node]);
  for (const { node } of flesh) mass[carriers[node] ?? node]++;
  return { tree, globals, positions: globals.map(positionOf), flesh, isJoint, mass };
}

function bindGlobals(model: Model, tree: Tree): mat4[] {
  const rest = new Pose(tree);
  const binds = new Map<number, { skin: number; toJoint: mat4 }>();
  model.skins.map((_, skin) => skin).sort((a, b) => model.skins[a].count - model.skins[b].count).forEach(
    (skin) => {
      for (const [node, toJoint] of trustedBinds(model, skin, rest)) binds.set(node, { skin, toJoint });
    },
  );

  // A skin's matrices are in its mesh's space, which its first joint ties to the file's.
  const meshSpaces = new Map<number, mat4>();
  const globals: mat4[] = [];
  for (const node of tree.order) {
    const local = matrixOf(tree.nodes[node]);
    globals[node] = tree.parent(node) < 0 ? local : product(globals[tree.parent(node)], local);
    const bind = binds.get(node);
    if (!bind) continue;
    if (!meshSpaces.has(bind.skin)) {
      const meshSpace = product(globals[node], bind.toJoint);
      meshSpaces.set(bind.skin, meshSpaces.size === 0 ? squared(meshSpace) : meshSpace);
    }
    globals[node] = product(meshSpaces.get(bind.skin)!, inverse(bind.toJoint));
  }
  return globals;
}

/** Takes out whatever tilt the rest pose gave to the first joint, leaving only quarter turns. */
function squared(meshSpace: mat4): mat4 {
  const turn = turnOf(meshSpace);
  const square = turnToAxes(
    snapToAxis(turned(LEFT, turn), 90 * RADIANS),
    snapToAxis(turned(UP, turn), 90 * RADIANS),
  );
  const pivot = positionOf(meshSpace);
  const back = mat4.fromRotationTranslationScaleOrigin(
    [],
    after(square, undone(turn)),
    [0, 0, 0],
    [1, 1, 1],
    pivot,
  );
  return product(back, meshSpace);
}

/** Inverse binds by node. Exporters write the identity for a joint that they know no bind pose for. */
function trustedBinds(model: Model, skin: number, rest: Pose): Map<number, mat4> {
  const { first, count } = model.skins[skin];
  const identity = mat4.create();
  const known = range(count).map((index) => first + index)
    .filter((entry) =>
      model.palette.reaches[entry] >= 0 || !mat4.equals(inverseBind(model, entry), identity)
    );
  const binds = new Map(known.map((entry) => [model.palette.nodes[entry], inverseBind(model, entry)]));
  const bones = [...binds.keys()].filter((node) => binds.has(rest.tree.parent(node)));
  const bound = sum(
    bones.map((node) =>
      vec3.length(positionOf(product(binds.get(rest.tree.parent(node))!, inverse(binds.get(node)!))))
    ),
  );
  const resting = sum(bones.map((node) => vec3.length(model.nodes[node].translation)));
  return bound <= resting * MAX_BIND_STRETCH && resting <= bound * MAX_BIND_STRETCH ? binds : new Map();
}
