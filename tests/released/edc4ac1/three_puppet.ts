// A glTF that three.js has loaded, posed by a Footwork instance of the same file. Copy this into your project.
import type { Instance } from "footwork";
import { DetachedBindMode, Group, Matrix4, Mesh, type Object3D, Skeleton, SkinnedMesh } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";

/** Takes its matrices from the worker, and never looks at its bones. */
class WorkerSkeleton extends Skeleton {
  constructor({ bones, boneInverses }: Skeleton, readonly instance: Instance, readonly skin: number) {
    super(bones, boneInverses);
  }

  /** The renderer calls this. Footwork gives three rows a joint, and three.js wants four columns. */
  override update(): void {
    const rows = this.instance.skinMatrices(this.skin), columns = this.boneMatrices;
    if (!rows || !columns) return;
    for (let joint = 0; joint < this.bones.length; joint++) {
      for (let column = 0; column < 4; column++) {
        const from = joint * 12 + column, to = joint * 16 + column * 4;
        for (let row = 0; row < 3; row++) columns[to + row] = rows[from + row * 4];
        columns[to + 3] = column === 3 ? 1 : 0;
      }
    }
    if (this.boneTexture) this.boneTexture.needsUpdate = true;
  }
}

export interface Puppet {
  /** Add it to your scene, and move it as you like. */
  group: Group;
  /** Call it before each render. */
  update(): void;
}

/**
 * The worker's matrices are in model space, with every node above a mesh already in them, such as an armature
 * of scale 0.01. So the meshes leave their tree for one flat group. One `gltf` can make many puppets.
 */
export async function createPuppet({ scene, parser }: GLTF, instance: Instance): Promise<Puppet> {
  const nodes: Object3D[] = await parser.getDependencies("node");
  const nodeOf = (object: Object3D): number =>
    nodes.includes(object) ? nodes.indexOf(object) : nodeOf(object.parent!);
  const group = new Group();
  const rigid: { mesh: Mesh; node: number }[] = [];
  const skeletons: WorkerSkeleton[] = [];

  scene.traverse((source) => {
    if (!(source instanceof Mesh)) return;
    const node = nodeOf(source);
    const mesh = new (source instanceof SkinnedMesh ? SkinnedMesh : Mesh)(source.geometry, source.material);
    mesh.matrixAutoUpdate = false;
    group.add(mesh);
    if (!(mesh instanceof SkinnedMesh && source instanceof SkinnedMesh)) return rigid.push({ mesh, node });

    const { skin } = parser.json.nodes[node];
    mesh.bindMode = DetachedBindMode;
    mesh.bind(skeletons[skin] ??= new WorkerSkeleton(source.skeleton, instance, skin), new Matrix4());
    // three.js would take its bounds from the bones, which no longer move.
    mesh.frustumCulled = false;
  });

  return {
    group,
    update(): void {
      for (const { mesh, node } of rigid) {
        mesh.visible = instance.boneMatrix(mesh.matrix.elements, node) !== null;
        mesh.matrixWorldNeedsUpdate = true;
      }
    },
  };
}
