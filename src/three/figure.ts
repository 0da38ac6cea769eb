// One instance's meshes, in its model space.
import { Group, Mesh, type Object3D, Sphere } from "three";
import { readSlot } from "../protocol/pose_layout.ts";
import type { Instance } from "../runtime/instance.ts";
import { Influences } from "./morphs.ts";
import { boundPose, type HeldPose, PosedMesh, PosedSkeleton } from "./posed_mesh.ts";
import type { Surface } from "./surface.ts";

export interface Figure {
  readonly root: Object3D;
  /** Takes an instance's latest pose, which must have come. */
  show(instance: Instance): void;
  dispose(): void;
}

/** Gives a mesh what a user has set on the one that it stands for. */
function takeAfter(mesh: Mesh, original: Mesh): void {
  mesh.name = original.name;
  mesh.visible = original.visible;
  mesh.layers.mask = original.layers.mask;
  mesh.morphTargetDictionary = original.morphTargetDictionary;
  mesh.userData = { ...original.userData };
}

/** As GLTFLoader has it: a node of one mesh is that mesh, and a node of several is a group of them. */
export function addByNode(root: Object3D, surfaces: Surface[], meshes: Mesh[]): void {
  const groups = new Map<number, Object3D>();
  surfaces.forEach(({ name, node, renderOrder, original }, index) => {
    const mesh = meshes[index], isAlone = surfaces.every((other, at) => at === index || other.node !== node);
    if (!isAlone && !groups.has(node)) groups.set(node, Object.assign(new Group(), { name }));
    const group = groups.get(node);
    root.add(group?.add(mesh) ?? mesh);
    mesh.name = group ? `${name}_${group.children.length}` : name;
    mesh.renderOrder = renderOrder;
    mesh.castShadow = mesh.receiveShadow = true;
    if (original) takeAfter(mesh, original);
  });
}

export class SurfaceFigure implements Figure {
  readonly root: Object3D = new Group();
  readonly #held: HeldPose = { poses: new Float32Array(), slot: -1 };
  readonly #bounds = new Sphere();
  readonly #skeletons = new Map<readonly number[], PosedSkeleton>();
  readonly #influences = new Influences();
  readonly #surfaces: Surface[];
  readonly #meshes: Mesh[];

  constructor(surfaces: Surface[]) {
    this.#surfaces = surfaces;
    this.#meshes = surfaces.map(({ geometry, material, skinned, slots }) => {
      if (!skinned) return Object.assign(new Mesh(geometry, material), { matrixAutoUpdate: false });
      const skeleton = this.#skeletons.get(slots) ?? new PosedSkeleton(this.#held, slots);
      this.#skeletons.set(slots, skeleton);
      return Object.assign(new PosedMesh(geometry, material, skeleton), { boundingSphere: this.#bounds });
    });
    addByNode(this.root, surfaces, this.#meshes);
    surfaces.forEach(({ weightsAt }, index) => this.#influences.add(this.#meshes[index], weightsAt));
  }

  show({ shown: { poses }, slot }: Instance): void {
    this.#held.poses = poses;
    this.#held.slot = slot;
    boundPose(this.#bounds, this.#held);
    this.#influences.show(poses, slot);
    for (let index = 0; index < this.#meshes.length; index++) {
      const mesh = this.#meshes[index], { slots } = this.#surfaces[index];
      // three.js finds a missing box from the vertices, if anyone asks for it.
      if (mesh instanceof PosedMesh) Object.assign(mesh, NO_BOX);
      else {
        readSlot(mesh.matrix.elements, poses, slot + slots[0]);
        mesh.matrixWorldNeedsUpdate = true;
      }
    }
  }

  dispose(): void {
    for (const skeleton of this.#skeletons.values()) skeleton.dispose();
    this.#held.slot = -1;
    this.root.removeFromParent();
  }
}

const NO_BOX = { boundingBox: null };
