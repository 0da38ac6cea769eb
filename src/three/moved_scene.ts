// Poses a loaded scene by moving its own bones, so that whatever reads them works: helpers, IK, three-vrm's add-ons.
import { Matrix4, type Object3D, type SkinnedMesh, Sphere } from "three";
import type { Model } from "../protocol/model.ts";
import type { Instance } from "../runtime/instance.ts";
import type { Figure } from "./figure.ts";
import { type LoadedScene, meshesOfNode } from "./loaded_scene.ts";
import { Influences } from "./morphs.ts";
import { boundPose } from "./posed_mesh.ts";
import type { Surface } from "./surface.ts";

/** The scenes that a character has now. */
const taken = new WeakSet<Object3D>();

const local = new Matrix4(), global = new Matrix4(), bounds = new Sphere();

export class MovedScene implements Figure {
  readonly root: Object3D;
  /** Parents first, each with its node and the index here of its parent. The scene itself is the first. */
  readonly #moved: {
    object: Object3D;
    node: number;
    parent: number;
    inverse: Matrix4;
    skinned: SkinnedMesh[];
  }[] = [];
  readonly #influences = new Influences();
  readonly #restore: (() => void)[] = [];

  constructor(model: Model, { gltf, nodes }: LoadedScene, surfaces: Surface[]) {
    const root = this.root = gltf.scene;
    if (taken.has(root)) {
      throw new Error(`${model.file}: another character is moving its bones. Load it again for each`);
    }
    taken.add(root);
    const drawn = new Set(surfaces.map(({ node }) => node));
    for (const { original, weightsAt } of surfaces) this.#influences.add(original!, weightsAt);
    const visit = (object: Object3D, node: number, parent: number): void => {
      const meshes = parent < 0 ? [] : meshesOfNode(object, nodes);
      const skinned = meshes.filter((mesh): mesh is SkinnedMesh => "isSkinnedMesh" in mesh);
      const index = this.#moved.push({ object, node, parent, inverse: new Matrix4(), skinned }) - 1;
      for (const mesh of meshes) {
        this.#change(mesh, drawn.has(node) ? { castShadow: true, receiveShadow: true } : { visible: false });
      }
      for (const child of object.children) {
        if (nodes.includes(child)) visit(child, nodes.indexOf(child), index);
      }
    };
    // A hero's one root stands the file's scene up, at human size.
    visit(root, model.nodeParents.indexOf(-1), -1);
    // three-vrm would put the bones back at rest in each of its updates.
    const humanoid = (gltf.userData?.vrm as { humanoid?: object } | undefined)?.humanoid;
    if (humanoid) this.#change(humanoid, { autoUpdateHumanBones: false });
  }

  show(instance: Instance): void {
    this.#influences.show(instance.shown.poses, instance.slot);
    boundPose(bounds, { poses: instance.shown.poses, slot: instance.slot });
    for (const { object, node, parent, inverse, skinned } of this.#moved) {
      instance.boneMatrix(global.elements, node);
      inverse.copy(global).invert();
      if (parent < 0) local.copy(global);
      else local.multiplyMatrices(this.#moved[parent].inverse, global);
      // Of what is scaled to nothing, no turn can be told.
      if (local.determinant() === 0) object.scale.setScalar(0);
      else local.decompose(object.position, object.quaternion, object.scale);
      if (!object.matrixAutoUpdate) object.updateMatrix();
      for (const mesh of skinned) {
        (mesh.boundingSphere ??= new Sphere()).copy(bounds).applyMatrix4(inverse);
        Object.assign(mesh, { boundingBox: null });
      }
    }
  }

  dispose(): void {
    for (const restore of this.#restore) restore();
    taken.delete(this.root.removeFromParent());
  }

  #change(target: object, changes: object): void {
    const before = Object.fromEntries(Object.keys(changes).map((key) => [key, Reflect.get(target, key)]));
    this.#restore.push(() => Object.assign(target, before));
    Object.assign(target, changes);
  }
}
