// His plume and his tabard as VRMC_springBone, which other engines read too.
import { type Document, Extension, Logger, type Node, WebIO, type WriterContext } from "@gltf-transform/core";
import { FORWARD, scaled, UP, type Vec3 } from "../../../src/math/expressions.ts";
import { SIDES, SIGN } from "./skeleton.ts";

const NAME = "VRMC_springBone", EXTENDED = "VRMC_springBone_extended_collider";

interface Collider {
  joint: string;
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

const PLUME = { stiffness: 2.4, dragForce: 0.17, gravityPower: 0.08, hitRadius: 0.05 };
/** The front is kicked by every stride, and limp cloth would fly over his belt. */
const FRONT_CLOTH = { stiffness: 0.8, dragForce: 0.22, gravityPower: 0.35, hitRadius: 0.02 };
const BACK_CLOTH = { stiffness: 0.3, dragForce: 0.13, gravityPower: 0.28, hitRadius: 0.02 };
/** For an engine that knows no planes, each is a sphere of this radius behind it. */
const STAND_IN_RADIUS = 2;

const BACKWARD: Vec3 = [0, 0, -1];

// Cloth is wide and its chain is not, so it would slip round a leg's capsule. Planes, and bars across him, hold it.
const plane = (joint: string, normal: Vec3, distance: number): Collider => ({
  joint,
  plane: { offset: scaled(normal, distance), normal },
});
const bar = (joint: string, y: number, z: number, radius: number): Collider => ({
  joint,
  capsule: { offset: [-0.3, y, z], tail: [0.3, y, z], radius },
});

const GROUND = plane("root", UP, 0), BELLY = plane("hips", FORWARD, 0.1), SEAT = plane("hips", BACKWARD, 0.1);

const CHAINS: Chain[] = [
  {
    joints: ["plume", "plumeTip"],
    tip: [0, -0.08, -0.2],
    settings: PLUME,
    colliders: [bar("head", 0.13, 0, 0.13), GROUND],
  },
  ...SIDES.flatMap((side): Chain[] => {
    const middle = plane("hips", [SIGN[side], 0, 0], 0.068);
    return [{
      joints: [`${side}FrontFlap`, `${side}FrontHem`],
      tip: [0, -0.15, 0.012],
      settings: FRONT_CLOTH,
      colliders: [GROUND, middle, BELLY, plane(`${side}UpperLeg`, FORWARD, 0.125)],
    }, {
      joints: [`${side}BackFlap`, `${side}BackHem`],
      tip: [0, -0.22, -0.012],
      settings: BACK_CLOTH,
      colliders: [
        GROUND,
        middle,
        SEAT,
        plane(`${side}UpperLeg`, BACKWARD, 0.125),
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
