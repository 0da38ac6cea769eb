// Chains that a file does not describe: where they are, and how they swing.
import { vec3 } from "gl-matrix";
import { mean, minus, plus, scaled, unit } from "../../../math/expressions.ts";
import type { ChainJoint } from "../../../protocol/chains.ts";
import type { ChainSettings } from "../../../protocol/hero_file.ts";
import { firstValue, strays } from "../../kernel/fold_constants.ts";
import type { Clip } from "../../model/model.ts";
import { withoutNamespace, words } from "../hero/names.ts";
import { fitBone } from "./body_colliders.ts";
import type { RestingBody } from "./resting_body.ts";

const HAIR: ChainSettings = { stiffness: 0.9, drag: 0.18, gravity: 0.1, radius: 0.02 };

/** By a word of a bone's name. Hair comes first, since a pony tail is no tail. */
const KINDS: [word: RegExp, settings: ChainSettings][] = [
  [/^(hairs?|pony|(pony|pig|twin)tails?|braids?|plaits?)$|髪/, HAIR],
  [/^tails?$|尻尾/, { stiffness: 2, drag: 0.22, gravity: 0.05, radius: 0.03 }],
  [/^(cape|cloak|mantle)$|マント/, { stiffness: 0.3, drag: 0.12, gravity: 0.45, radius: 0.03 }],
];

/** Exporters' float noise, in a clip that keys every bone. */
const NOISE = 1e-3;
/** The mean of the directions from the skull's centre to a lock is nearly 1 long, and to a cap of hair about half. */
const SCALP = 0.75;
/** Metres. A shorter joint has no direction. */
const SHORTEST = 1e-4;

function settingsOf(name: string): ChainSettings | undefined {
  const named = words(withoutNamespace(name));
  return KINDS.find(([kind]) => named.some((word) => kind.test(word)))?.[1];
}

/** The first node of each run of joints that is plainly hair, a tail or a cape, and that nothing moves yet. */
export function findChains(
  body: RestingBody,
  clips: readonly Clip[],
  swings: (node: number) => boolean,
): number[] {
  const { tree, humanoid, model } = body.rig;
  const named = tree.nearest((node) => !!settingsOf(tree.nodes[node].name) && !body.carriesBones(node));
  const candidates = tree.order.filter((node) => named[node] !== undefined && body.isJoint(node));
  if (candidates.length === 0) return [];

  const moved = new Set([
    ...clips.flatMap(({ channels }) => channels)
      .filter((channel) => named[channel.node] !== undefined && strays(channel, firstValue(channel), NOISE)),
    ...model.rigging?.constraints ?? [],
  ].map(({ node }) => node));
  // Whoever animated a part of a tail meant the rest to follow stiffly.
  const belowMoved = tree.nearest((node) => moved.has(node) || swings(node));
  const busy = tree.totals(belowMoved.map((above) => above === undefined ? 0 : 1));
  const skull = humanoid && fitBone("head", body, (node) => named[node] !== undefined);
  const isScalp = (node: number): boolean => {
    const flesh = body.fleshOn(node);
    if (!skull || flesh.length === 0) return false;
    const surrounds = vec3.length(mean(flesh.map((point) => unit(minus(point, skull.start))))) < SCALP;
    return surrounds && vec3.distance(body.pose.position(node), skull.start) < skull.radius;
  };

  const roots: number[] = [];
  for (const node of candidates) {
    if (roots.length > 0 && tree.holds(roots.at(-1)!, node)) continue;
    // One joint alone may as well be a hairpin, and a joint with several children only gathers their strands.
    const [child, ...others] = tree.children[node];
    const isStrand = child !== undefined && others.length === 0 &&
      vec3.distance(body.pose.position(node), body.pose.position(child)) >= SHORTEST;
    if (isStrand && busy[node] === 0 && !isScalp(node)) roots.push(node);
  }
  return roots;
}

/** The joints at and below a node. Each swings toward its children, or if it is the last, toward its mesh. */
export function jointsFrom(root: number, body: RestingBody): ChainJoint[] {
  const { tree } = body.rig, { pose } = body;
  const settings = tree.lineage(root).map((node) => settingsOf(tree.nodes[node].name)).findLast(Boolean) ??
    HAIR;
  return tree.subtree(root).flatMap((node) => {
    const head = pose.position(node), flesh = body.fleshOn(node);
    const children = tree.children[node].map((child) => pose.position(child));
    if (children.length + flesh.length === 0) return [];
    const tail = children.length > 0 ? mean(children) : plus(head, scaled(minus(mean(flesh), head), 2));
    return vec3.distance(head, tail) < SHORTEST
      ? []
      : { node, tail: body.toLocal(tail, node), down: [0, -1, 0], ...settings };
  });
}
