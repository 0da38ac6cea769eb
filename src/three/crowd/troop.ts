// Meshes that some or all of a crowd's members are drawn with: their bodies, their swords, or a prop.
import { Group, Matrix4, type Mesh, type Object3D, Sphere } from "three";
import type { Mount } from "../../character/crowd/mounts.ts";
import { CrowdMesh, type Drawing } from "./crowd_mesh.ts";
import { crowdGeometries, type Shape } from "./geometry.ts";
import type { PoseTexture } from "./pose_texture.ts";
import { Roster } from "./roster.ts";
import type { Sorter } from "./sorter.ts";

export class Troop {
  readonly root: Object3D = new Group();
  readonly roster: Roster;
  readonly #meshes: CrowdMesh[] = [];
  readonly #shared: Pick<Drawing, "sorter" | "skeleton" | "roster">;
  readonly #errors: readonly number[];

  constructor(sorter: Sorter, skeleton: PoseTexture, errors: readonly number[], members: Set<number> | null) {
    this.roster = new Roster(errors.length, members);
    this.#shared = { sorter, skeleton, roster: this.roster };
    this.#errors = errors;
  }

  /** The caller puts it under `root`. */
  createMesh(
    shape: Shape,
    material: Mesh["material"],
    isTinted = false,
    bindMatrix = new Matrix4(),
  ): CrowdMesh {
    const mesh = new CrowdMesh(crowdGeometries(shape, this.#errors), material, {
      ...this.#shared,
      isTinted,
      bindMatrix,
    });
    this.#meshes.push(mesh);
    return mesh;
  }

  /** A rigid mesh that hangs on the matrix in `slot`, at `offset` from it. */
  createHeld(
    shape: Pick<Shape, "geometry" | "simplified">,
    material: Mesh["material"],
    slot: number,
    offset: Matrix4,
  ): CrowdMesh {
    const mirrored = offset.determinant() < 0;
    return this.createMesh(
      { ...shape, slots: [slot], skinned: false, mirrored, weightsAt: null },
      material,
      false,
      offset,
    );
  }

  /** Hangs copies of an object's meshes, as it is placed and posed now, on a mount that is ready. */
  hang(prop: Object3D, { slot, offset }: Mount): void {
    const { sorter } = this.#shared;
    const visit = (object: Object3D, above: Matrix4): void => {
      if (!object.visible) return;
      if (object.matrixAutoUpdate) object.updateMatrix();
      const placed = above.clone().multiply(object.matrix),
        { geometry, material, isMesh, name } = object as Mesh;
      if (isMesh) {
        const mesh = this.createHeld(
          { geometry, simplified: [] },
          material,
          slot,
          new Matrix4().fromArray(offset).multiply(placed),
        );
        this.root.add(Object.assign(mesh, { name }));
        if (!geometry.boundingSphere) geometry.computeBoundingSphere();
        const { center, radius } = new Sphere().copy(geometry.boundingSphere!).applyMatrix4(placed);
        sorter.reach = Math.max(sorter.reach, center.length() + radius);
      }
      for (const child of object.children) visit(child, placed);
    };
    visit(prop, new Matrix4());
  }

  /** Readies its meshes for the sorter's latest view. */
  fill(): void {
    const { sorter } = this.#shared;
    // three.js cannot resize a buffer, and frees one only with its geometry.
    if (this.roster.mustGrow(sorter)) this.release();
    this.roster.fill(sorter);
    for (const mesh of this.#meshes) mesh.follow();
  }

  /** Has three.js find their boxes again, if it is asked. */
  forgetBounds(): void {
    for (const mesh of this.#meshes) mesh.traverse((each) => (each as CrowdMesh).boundingBox = null);
  }

  release(): void {
    for (const mesh of this.#meshes) mesh.release();
  }
}
