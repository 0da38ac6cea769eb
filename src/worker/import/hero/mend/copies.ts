// Some exporters give each mesh its own copy of the skeleton. One skeleton is made to move them all.
import { type mat4, vec3 } from "gl-matrix";
import { RADIANS } from "../../../../math/angles.ts";
import { angleBetween, best, extent, positionOf, turnOf } from "../../../../math/expressions.ts";
import { groupBy } from "../../../group_by.ts";
import type { Channel, Clip, Model } from "../../../model/model.ts";
import { parseBoneName } from "../names.ts";
import { bindGlobals, jointsOf } from "../rig/figure.ts";
import { Tree } from "../rig/tree.ts";

/** Fewer joints that match are a coincidence, such as a finger and its control. */
const MIN_JOINTS = 5;
/** Joints are in the same place if they share a cell of a grid with this many across the skeleton. */
const CELLS = 200;
const SAME_TURN = 2 * RADIANS;

/** The copies stay, so that nodes keep their indices, but nothing follows them or hangs from them any more. */
export function withOneSkeleton(model: Model): Model {
  const originals = model.skins.length > 0 ? findCopies(model) : new Map<number, number>();
  if (originals.size === 0) return model;
  const original = (node: number): number => originals.get(node) ?? node;
  const declared = model.declaredHumanoid;
  return {
    ...model,
    nodes: model.nodes.map((node, index) =>
      originals.has(index) ? node : { ...node, parent: original(node.parent) }
    ),
    palette: { ...model.palette, nodes: model.palette.nodes.map(original) },
    clips: model.clips.map((clip) => onOriginals(clip, originals)),
    declaredHumanoid: declared &&
      Object.fromEntries(Object.entries(declared).map(([bone, node]) => [bone, original(node)])),
  };
}

/** For each joint that is a copy, the one that it copies. */
function findCopies(model: Model): Map<number, number> {
  const tree = new Tree(model.nodes);
  const isJoint = jointsOf(model);
  const joints = tree.order.filter((node) => isJoint[node]);
  const { globals } = bindGlobals(model, tree);
  const spans = [0, 1, 2].map((axis) => extent(joints.map((node) => globals[node][12 + axis])));
  const cell = Math.max(...spans.map(([low, high]) => high - low)) / CELLS;
  const keys = new Map(joints.map((node) => {
    const { side, part } = parseBoneName(tree.nodes[node].name);
    return [node, `${side} ${part} ${[...positionOf(globals[node])].map((at) => Math.round(at / cell))}`];
  }));
  const held = tree.totals(isJoint.map(Number));
  const alike = groupBy(joints, (node) => keys.get(node));
  const fullest = new Map(
    [...alike].map(([key, nodes]) => [key, best(nodes, (node) => held[node] - node / 1e9)!]),
  );
  const isSame = (a?: mat4, b?: mat4): boolean =>
    !a || !b ? a === b : angleBetween(turnOf(a), turnOf(b)) < SAME_TURN &&
      vec3.distance(positionOf(a), positionOf(b)) < cell;

  const originals = new Map<number, number>();
  const tops: number[] = [];
  for (const node of joints) {
    const above = originals.get(tree.parent(node));
    const twin = above === undefined
      ? fullest.get(keys.get(node))
      : tree.children[above].find((child) => keys.get(child) === keys.get(node));
    if (twin === undefined || tree.holds(twin, node) || tree.holds(node, twin)) continue;
    if (!isSame(globals[node], globals[twin])) continue;
    if (!isSame(globals[tree.parent(node)], globals[tree.parent(twin)])) continue;
    originals.set(node, twin);
    if (above === undefined) tops.push(node);
  }
  const matched = tree.totals(tree.nodes.map((_, node) => Number(originals.has(node))));
  for (const top of tops.filter((top) => matched[top] < MIN_JOINTS)) {
    for (const node of tree.subtree(top)) originals.delete(node);
  }
  return new Map([...originals].filter(([, twin]) => !originals.has(twin)));
}

/** A clip may move either skeleton, or both. */
function onOriginals(clip: Clip, originals: Map<number, number>): Clip {
  const channels = new Map<string, Channel>();
  for (const channel of clip.channels) {
    const node = originals.get(channel.node) ?? channel.node;
    const target = `${node} ${channel.path}`;
    const rival = channels.get(target);
    if (!rival || channel.times.length > rival.times.length) channels.set(target, { ...channel, node });
  }
  return { ...clip, channels: [...channels.values()] };
}
