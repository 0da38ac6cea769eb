import type { Accessor, Document, Node } from "@gltf-transform/core";
import { unit } from "../../../src/math/expressions.ts";
import { addAccessor, addMesh, createDocument, round, staticGlb, writeGlb } from "../kit/glb.ts";
import { body } from "./body/mod.ts";
import { addChains } from "./chains.ts";
import { REACTIONS } from "./clips/reactions.ts";
import { DODGE } from "./clips/dodge.ts";
import { DUEL } from "./clips/duel.ts";
import { GAITS } from "./clips/gaits.ts";
import { JUMPS } from "./clips/jumps.ts";
import { IDLES } from "./clips/stances.ts";
import { SWORDPLAY } from "./clips/swordplay.ts";
import { TRANSITIONS } from "./clips/transitions.ts";
import { bake } from "./motion/bake.ts";
import { JOINTS, PARENT, REST, restOffset, SOCKETS } from "./skeleton.ts";
import { sword } from "./sword.ts";

/** Steps in a normal's direction, and in its stored values: the fewest that the validator takes for unit length. */
const DIRECTION_STEPS = 32, UNIT_STEPS = 128;

/** Turns each by under 2 degrees, to gzip better. They stay floats, so that a loader needs no extension. */
function coarsenNormals(normals: Accessor): void {
  for (let vertex = 0; vertex < normals.getCount(); vertex++) {
    const [x, y, z] = normals.getElement<number[]>(vertex, []).map((value) => round(value, DIRECTION_STEPS));
    normals.setElement(vertex, unit([x, y, z]).map((value) => round(value, UNIT_STEPS)));
  }
}

function rounded<Values extends readonly number[]>(
  values: Values,
): { -readonly [Index in keyof Values]: number } {
  return values.map((value) => round(value, 1e7)) as { -readonly [Index in keyof Values]: number };
}

function addSkeleton(document: Document): Record<string, Node> {
  const nodes: Record<string, Node> = {};
  for (const joint of JOINTS) {
    nodes[joint] = document.createNode(joint).setTranslation(rounded(restOffset(joint)));
    if (PARENT[joint]) nodes[PARENT[joint]].addChild(nodes[joint]);
  }
  for (const [name, { parent, position, rotation }] of Object.entries(SOCKETS)) {
    nodes[parent].addChild(
      document.createNode(`socket.${name}`).setTranslation(rounded(position)).setRotation(rounded(rotation)),
    );
  }
  return nodes;
}

function hero(): Document {
  const document = createDocument("hero");
  const nodes = addSkeleton(document);
  const inverseBinds = JOINTS.flatMap((
    joint,
  ) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...REST[joint].map((value) => -value), 1]);
  const skin = document.createSkin("knight").setSkeleton(nodes.root)
    .setInverseBindMatrices(addAccessor(document, "MAT4", new Float32Array(inverseBinds)));
  for (const joint of JOINTS) skin.addJoint(nodes[joint]);
  const mesh = addMesh(document, "knight", body(), JOINTS);
  for (const primitive of mesh.listPrimitives()) coarsenNormals(primitive.getAttribute("NORMAL")!);
  const knight = document.createNode("knight").setMesh(mesh).setSkin(skin);
  document.getRoot().getDefaultScene()!.addChild(nodes.root).addChild(knight);
  addChains(document, nodes);
  for (
    const clip of [...IDLES, ...GAITS, ...TRANSITIONS, ...JUMPS, ...SWORDPLAY, DODGE, ...REACTIONS, ...DUEL]
  ) {
    bake(document, nodes, clip);
  }
  return document;
}

/** The built-in hero and his sword, by their paths under assets/. */
export async function knightAssets(): Promise<Record<string, Uint8Array>> {
  return { "hero.glb": await writeGlb(hero()), "sword.glb": await staticGlb("sword", sword()) };
}
