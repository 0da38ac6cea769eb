import type { Document, Node } from "@gltf-transform/core";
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
  const knight = document.createNode("knight").setMesh(addMesh(document, "knight", body(), JOINTS)).setSkin(
    skin,
  );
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
