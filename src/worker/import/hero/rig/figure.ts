// A model in the pose in which its mesh was made. A file's rest pose may be any frame of any clip.
import { mat4, vec3 } from "gl-matrix";
import type { Model } from "../../../model/model.ts";
import { RADIANS } from "../../../../math/angles.ts";
import {
  after,
  best,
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
import { groupBy } from "../../../group_by.ts";
import { type BoneName, parseBoneName } from "../names.ts";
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
  names: BoneName[];
  /** Whether it is in a skin. Where nothing is, every node counts. */
  isJoint: boolean[];
  /** Whether its place comes from a bind matrix, and not from the rest pose. */
  isBound: boolean[];
  /** Whether any vertex follows it, however slightly. Where no joint moves the mesh, every joint counts. */
  isWeighted: boolean[];
  /** How many points of flesh it moves, rigid parts on it included. Where no joint moves any, each moves one. */
  mass: number[];
}

export function figureOf(model: Model): Figure {
  const { nodes, palette } = model;
  const tree = new Tree(nodes);
  const { globals, isBound } = bindGlobals(model, tree);
  const flesh = fleshOf(model, (node) => globals[node]);
  const isJoint = jointsOf(model);
  const carriers = tree.nearest((node) => isJoint[node]);
  const isBare = flesh.every(({ node }) => carriers[node] === undefined);
  const mass = isJoint.map((joint) => Number(joint && isBare));
  for (const { node } of flesh) mass[carriers[node] ?? node]++;
  const isWeighted = mass.map((points) => points > 0);
  palette.nodes.forEach((node, entry) => isWeighted[node] ||= palette.reaches[entry] >= 0);
  const names = nodes.map(({ name }) => parseBoneName(name));
  return {
    tree,
    globals,
    positions: globals.map(positionOf),
    flesh,
    names,
    isJoint,
    isBound,
    isWeighted,
    mass,
  };
}

export function jointsOf({ nodes, skins, palette }: Model): boolean[] {
  const isJoint = nodes.map(() => skins.length === 0);
  for (const { first, count } of skins) {
    for (const entry of range(count)) isJoint[palette.nodes[first + entry]] = true;
  }
  return isJoint;
}

export function bindGlobals(model: Model, tree: Tree): Pick<Figure, "globals" | "isBound"> {
  const rest = new Pose(tree);
  const binds = new Map<number, { skin: number; toJoint: mat4 }>();
  model.skins.map((_, skin) => skin).sort((a, b) => model.skins[a].count - model.skins[b].count).forEach(
    (skin) => {
      for (const [node, toJoint] of trustedBinds(model, skin, rest)) binds.set(node, { skin, toJoint });
    },
  );
  const isBound = model.nodes.map((_, node) => binds.has(node));
  const boundAbove = tree.nearest((node) => isBound[node]);
  const boundBelow = tree.totals(isBound.map(Number));
  const bySkin = groupBy([...binds.keys()], (node) => binds.get(node)!.skin);

  // A skin's matrices are in its mesh's space, which one joint ties to the file's: the one that holds most others,
  // since a limb may rest at any angle.
  function meshSpaceOf(skin: number): mat4 {
    const trunk = best(bySkin.get(skin)!, (node) => boundBelow[node])!;
    return squared(product(rest.global(trunk), binds.get(trunk)!.toJoint), rest.position(trunk));
  }

  const meshSpaces = new Map<number, mat4>();
  const globals: mat4[] = [];
  for (const node of tree.order) {
    const local = matrixOf(tree.nodes[node]);
    globals[node] = tree.parent(node) < 0 ? local : product(globals[tree.parent(node)], local);
    const bind = binds.get(node);
    if (!bind) continue;
    if (!meshSpaces.has(bind.skin)) {
      const hangsFromAnother = boundAbove[tree.parent(node)] !== undefined;
      meshSpaces.set(
        bind.skin,
        hangsFromAnother ? product(globals[node], bind.toJoint) : meshSpaceOf(bind.skin),
      );
    }
    globals[node] = product(meshSpaces.get(bind.skin)!, inverse(bind.toJoint));
  }
  return { globals, isBound };
}

/** Takes out whatever tilt the rest pose gave to the joint at `pivot`, leaving only quarter turns. */
function squared(meshSpace: mat4, pivot: vec3): mat4 {
  const turn = turnOf(meshSpace);
  const square = turnToAxes(
    snapToAxis(turned(LEFT, turn), 90 * RADIANS),
    snapToAxis(turned(UP, turn), 90 * RADIANS),
  );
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
