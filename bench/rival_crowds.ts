// The crowd with an upper-body layer, through to skin matrices, in three.js and in InstancedMesh2. Nothing is drawn.
import { InstancedMesh2 } from "@three.ez/instanced-mesh";
import { BufferGeometry, Material } from "three";
import type { LoadedHero } from "../src/worker/import/hero/load_hero.ts";
import { shareSkeleton } from "../tools/profile/instanced_skeleton.ts";
import { Mix, USE } from "../tools/profile/three_mix.ts";
import { copyModel, toThreeModel } from "../tools/profile/three_model.ts";
import { createRepertoire, Puppet } from "../tools/profile/three_puppet.ts";
import { spellOf } from "./crowd.ts";
import { type Contender, timed } from "./timing.ts";
import { FRAME_SECONDS } from "./workload.ts";

export interface RivalCrowd {
  frame: Contender;
  /** A member's skin matrix for one joint of the model's first skin. */
  matrix(member: number, joint: number): ArrayLike<number>;
}

export async function rivalCrowds(
  hero: LoadedHero,
  count: number,
): Promise<Record<"three" | "instancedMesh2", RivalCrowd>> {
  const model = await toThreeModel(hero.model), repertoire = createRepertoire(hero, { upperBody: true });

  function play(pose: (member: number, mix: Mix) => void): Contender {
    const mixes = Array.from({ length: count }, (_, member) => new Mix(repertoire.durations, member / 7));
    let frames = 0;
    return () =>
      timed(() => {
        frames++;
        mixes.forEach((mix, member) => {
          const { speed, slashes } = spellOf(member, frames, true);
          mix.advance(FRAME_SECONDS, speed, slashes ? USE.slash : null);
          pose(member, mix);
        });
      });
  }

  /** Each member has its own bones, skeleton and mixer. */
  function three(): RivalCrowd {
    const copies = Array.from({ length: count }, () => copyModel(model));
    const puppets = copies.map(({ root }) => new Puppet(root, repertoire));
    return {
      frame: play((member, mix) => {
        puppets[member].pose(mix);
        copies[member].root.updateMatrixWorld();
        for (const skeleton of copies[member].skeletons) skeleton.update();
      }),
      matrix: (member, joint) => matrixAt(copies[member].skeletons[0].boneMatrices!, joint),
    };
  }

  /** One skeleton and one mixer pose each member in turn, as in the library's skinning example. */
  function instancedMesh2(): RivalCrowd {
    const { root, skeleton, boneOf } = shareSkeleton(model), puppet = new Puppet(root, repertoire);
    const mesh = new InstancedMesh2(new BufferGeometry(), new Material(), { capacity: count });
    mesh.initSkeleton(skeleton);
    mesh.addInstances(count);
    return {
      frame: play((member, mix) => {
        puppet.pose(mix);
        mesh.setBonesAt(member);
      }),
      matrix: (member, joint) =>
        matrixAt(
          mesh.boneTexture.image.data as Float32Array,
          member * skeleton.bones.length + boneOf[hero.model.skins[0].first + joint],
        ),
    };
  }

  return { three: three(), instancedMesh2: instancedMesh2() };
}

function matrixAt(matrices: Float32Array, index: number): Float32Array {
  return matrices.subarray(16 * index, 16 * index + 16);
}
