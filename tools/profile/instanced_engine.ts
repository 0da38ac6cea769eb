// The crowd as an InstancedMesh2, set up as in its skinning example: one skeleton poses each member in turn, as the
// mesh's culling comes to it, and leaves out the fingers of those far off. Footwork's own rule says who is due.
import * as THREE from "three";
import { Rates } from "../../src/character/crowd/rates.ts";
import { PLACE } from "../../src/game/crowd/walkers.ts";
import { MEMBER } from "../../src/protocol/crowd_layout.ts";
import { Views } from "../../src/three/crowd/views.ts";
import { createInstancedHero } from "./instanced_mesh.ts";
import { type Engine, FRAME_SECONDS, type Staging } from "./script.ts";
import { type CreateCrowd, stageThree } from "./three_engine.ts";
import { nodeName } from "./three_model.ts";
import { createRepertoire, Puppet } from "./three_puppet.ts";

const instancedCrowd: CreateCrowd = ({ scene, camera, walkers, renderer }, hero, mixes) => {
  const { loaded } = hero, { nodes } = loaded.model, count = mixes.length;
  const hands = [loaded.info.humanoid?.leftHand, loaded.info.humanoid?.rightHand];
  const isFinger = (node: number): boolean =>
    node >= 0 && (hands.includes(nodes[node].parent) || isFinger(nodes[node].parent));
  const fingers = new Set([...nodes.keys()].filter(isFinger).map(nodeName));
  const { mesh, root } = createInstancedHero(hero, count, renderer);
  const near = new Puppet(root, hero.repertoire);
  const far = new Puppet(root, createRepertoire(loaded, { moves: (node) => !isFinger(node) }));
  scene.add(mesh.addInstances(count));

  const rates = new Rates(), views = new Views(), members = new Float64Array(count * MEMBER.length);
  const posedIn = new Float64Array(count).fill(-Infinity), matrix = new THREE.Matrix4();
  let frame = 0;

  const crowd = {
    posed: 0,
    update(): void {
      const { places } = walkers;
      for (let member = 0; member < count; member++) {
        const at = member * PLACE.length, sine = places[at + PLACE.sine], cosine = places[at + PLACE.cosine];
        const x = members[member * MEMBER.length + MEMBER.x] = places[at + PLACE.x];
        const y = members[member * MEMBER.length + MEMBER.y] = places[at + PLACE.y];
        const z = members[member * MEMBER.length + MEMBER.z] = places[at + PLACE.z];
        mesh.setMatrixAt(member, matrix.set(cosine, 0, sine, x, 0, 1, 0, y, -sine, 0, cosine, z, 0, 0, 0, 1));
      }
      camera.updateWorldMatrix(true, false);
      rates.see(views.of(camera, mesh.matrixWorld), members, count);
      rates.update(members, count, FRAME_SECONDS);
      frame++;
      crowd.posed = 0;
    },
  };
  // It is called for the camera and for the sun, and for nobody whom neither sees.
  mesh.onFrustumEnter = (member) => {
    const period = rates.periods[member], age = frame - posedIn[member], isFar = rates.coarse[member] === 1;
    if (age === 0 || (age <= period && (frame + member) % period !== 0)) return true;
    (isFar ? far : near).pose(mixes[member]);
    mesh.setBonesAt(member, true, isFar ? fingers : undefined);
    posedIn[member] = frame;
    crowd.posed++;
    return true;
  };
  return crowd;
};

export function stageInstanced(staging: Staging): Promise<Engine> {
  return stageThree(staging, instancedCrowd);
}
