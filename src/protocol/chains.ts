// What swings on a model, and what it swings against. See docs/springs.md.
import type { Vec3 } from "../math/vector.ts";
import type { ChainOverride, ChainSettings } from "./hero_file.ts";

export interface ChainJoint extends ChainSettings {
  node: number;
  /** The point that swings, in the node's own space. */
  tail: Vec3;
  /** The way that gravity pulls, in model space. */
  down: Vec3;
}

export interface Chain {
  /** At least one, parents first. No node is in two chains. */
  joints: ChainJoint[];
  /** Indices of the model's colliders. */
  colliders: number[];
  /** A node whose motion it does not feel, or -1. */
  center: number;
  swings: boolean;
}

/** A capsule keeps tails out, a hollow one keeps them in, and a plane keeps them in front. */
export const COLLIDER_SHAPES = ["capsule", "hollow", "plane"] as const;

export interface Collider {
  node: number;
  shape: typeof COLLIDER_SHAPES[number];
  /** In the node's own space: a capsule's ends, which are one for a sphere, or a point on a plane and one before it. */
  start: Vec3;
  end: Vec3;
  /** In model space. */
  radius: number;
}

/** A node that is turned by another, as VRM's node constraints have it. */
export interface Constraint {
  node: number;
  source: number;
  kind: "roll" | "aim" | "rotation";
  /** What it rolls about or aims with: a unit vector in its own space. */
  axis: Vec3;
  /** From 0 to 1. */
  weight: number;
}

/** All that moves a model's nodes after its clips and its body have. */
export interface Rigging {
  chains: Chain[];
  colliders: Collider[];
  /** Each comes after those that it depends on. */
  constraints: Constraint[];
}

/** What a hero file calls a chain, given the name of its first node. */
export function chainName({ joints: [{ node }] }: Chain, nodeName: string): string {
  return nodeName || `node ${node}`;
}

/** Gives every joint of a chain the settings that an override has. Its colliders are left as they are. */
export function applyOverride(chain: Chain, { swings, colliders: _, ...settings }: ChainOverride): void {
  chain.swings = swings ?? chain.swings;
  for (const joint of chain.joints) Object.assign(joint, settings);
}
