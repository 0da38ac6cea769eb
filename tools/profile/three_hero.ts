// The hero and his sword as three.js objects.
import * as THREE from "three";
import { heroSource } from "../../src/game/content.ts";
import { type LoadedHero, loadHero } from "../../src/worker/import/hero/load_hero.ts";
import { cutMeshes } from "./cut_meshes.ts";
import { type Staging, TRIANGLES } from "./script.ts";
import { copyModel, type ThreeModel, toThreeModel } from "./three_model.ts";
import { createRepertoire, Puppet, type Repertoire } from "./three_puppet.ts";
import { filesOf } from "./three_stage.ts";

export interface ThreeHero {
  loaded: LoadedHero;
  body: ThreeModel;
  repertoire: Repertoire;
  /** `offset` is from the sword's space to that of the node that holds it. */
  sword: { model: ThreeModel; node: number; offset: THREE.Matrix4 } | null;
}

export async function loadThreeHero({ sources, cut }: Staging): Promise<ThreeHero> {
  const loaded = await loadHero(filesOf(sources), heroSource(sources));
  const { model, sword, info: { sockets } } = loaded;
  if (cut) await cutMeshes(model.appearance, TRIANGLES.character);
  if (cut && sword) await cutMeshes(sword.model.appearance, TRIANGLES.sword);
  return {
    loaded,
    body: await toThreeModel(model),
    repertoire: createRepertoire(loaded),
    sword: sword && sockets && {
      model: await toThreeModel(sword.model),
      node: sockets.hand.node,
      offset: new THREE.Matrix4().fromArray(sockets.hand.offset)
        .multiply(new THREE.Matrix4().fromArray(sword.info.grip)),
    },
  };
}

export function spawnPuppet({ body, repertoire, sword }: ThreeHero): Puppet {
  const { root, nodes } = copyModel(body);
  if (sword) {
    const held = copyModel(sword.model).root;
    held.applyMatrix4(sword.offset);
    nodes[sword.node].add(held);
  }
  return new Puppet(root, repertoire);
}
