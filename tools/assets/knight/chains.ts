// His plume and his tabard as VRMC_springBone, which other engines read too.
import { type Document, Extension, Logger, type Node, WebIO, type WriterContext } from "@gltf-transform/core";
import type { Vec3 } from "../../../src/math/expressions.ts";
import { SIDES } from "./skeleton.ts";

const NAME = "VRMC_springBone", EXTENDED = "VRMC_springBone_extended_collider";

interface Collider {
  joint: string;
  /** For an engine that knows no planes, one is a large sphere behind it. */
  plane?: { offset: Vec3; normal: Vec3 };
  capsule?: { offset: Vec3; tail: Vec3; radius: number };
}

interface Chain {
  joints: string[];
  /** From the last joint. */
  tip: Vec3;
  settings: { stiffness: number; dragForce: number; gravityPower: number; hitRadius: number };
  colliders: Collider[];
}

const PLUME = { stiffness: 1.7, dragForce: 0.14, gravityPower: 0.08, hitRadius: 0.05 };
const CLOTH = { stiffness: 0.16, dragForce: 0.1, gravityPower: 0.36, hitRadius: 0.02 };
const STAND_IN_RADIUS = 2;

const GROUND: Collider = { joint: "root", plane: { offset: [0, 0, 0], normal: [0, 1, 0] } };

/** Cloth is wide and its chain is not, so it would slip round a leg's capsule. These lie across him. */
const bar = (joint: string, y: number, z: number, radius: number): Collider => ({
  joint,
  capsule: { offset: [-0.3, y, z], tail: [0.3, y, z], radius },
});

const CHAINS: Chain[] = [
  {
    joints: ["plume", "plumeTip"],
    tip: [0, -0.08, -0.2],
    settings: PLUME,
    colliders: [bar("head", 0.13, 0, 0.13), GROUND],
  },
  ...SIDES.flatMap((side): Chain[] => {
    const thigh = (offset: Vec3, normal: Vec3): Collider => ({
      joint: `${side}UpperLeg`,
      plane: { offset, normal },
    });
    return [{
      joints: [`${side}FrontFlap`, `${side}FrontHem`],
      tip: [0, -0.15, 0.012],
      settings: CLOTH,
      colliders: [GROUND, thigh([0, 0, 0.12], [0, 0, 1])],
    }, {
      joints: [`${side}BackFlap`, `${side}BackHem`],
      tip: [0, -0.22, -0.012],
      settings: CLOTH,
      colliders: [
        GROUND,
        thigh([0, 0, -0.115], [0, 0, -1]),
        bar(`${side}LowerLeg`, -0.18, -0.01, 0.1),
        bar(`${side}Foot`, 0, 0, 0.11),
      ],
    }];
  }),
];

function shapesOf({ plane, capsule }: Collider): object {
  if (!plane) return { shape: { capsule } };
  const offset = plane.offset.map((value, axis) => value - STAND_IN_RADIUS * plane.normal[axis]);
  return {
    shape: { sphere: { offset, radius: STAND_IN_RADIUS } },
    extensions: { [EXTENDED]: { specVersion: "1.0", shape: { plane } } },
  };
}

const tipOf = ({ joints }: Chain): string => `${joints.at(-1)}End`;

class SpringBones extends Extension {
  static override readonly EXTENSION_NAME = NAME;
  override readonly extensionName = NAME;

  /** Nothing is kept of a file's chains. */
  read(): this {
    return this;
  }

  write({ jsonDoc: { json } }: WriterContext): this {
    const indexOf = (name: string): number => json.nodes!.findIndex((node) => node.name === name);
    const colliders = [...new Set(CHAINS.flatMap(({ colliders }) => colliders))];
    json.extensionsUsed = [...json.extensionsUsed ?? [], EXTENDED];
    json.extensions = {
      [NAME]: {
        specVersion: "1.0",
        colliders: colliders.map((collider) => ({ node: indexOf(collider.joint), ...shapesOf(collider) })),
        colliderGroups: CHAINS.map((chain) => ({
          colliders: chain.colliders.map((each) => colliders.indexOf(each)),
        })),
        springs: CHAINS.map((chain, index) => ({
          name: chain.joints[0],
          joints: [
            ...chain.joints.map((joint) => ({ node: indexOf(joint), ...chain.settings })),
            { node: indexOf(tipOf(chain)) },
          ],
          colliderGroups: [index],
        })),
      },
    };
    return this;
  }
}

/** A chain's last joint needs a node to end at. */
export function addChains(document: Document, nodes: Record<string, Node>): void {
  for (const chain of CHAINS) {
    nodes[chain.joints.at(-1)!].addChild(document.createNode(tipOf(chain)).setTranslation([...chain.tip]));
  }
  document.createExtension(SpringBones);
}

/** Reads hero.glb without its chains. */
export async function readWithoutChains(hero: Uint8Array): Promise<Document> {
  const document = await new WebIO().setLogger(new Logger(Logger.Verbosity.ERROR)).readBinary(hero);
  const tips = CHAINS.map(tipOf);
  for (const node of document.getRoot().listNodes()) if (tips.includes(node.getName())) node.dispose();
  return document;
}
