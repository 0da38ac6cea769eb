// One surface of every member in a rank, in one draw call.
import {
  Box3,
  type BufferGeometry,
  type Camera,
  InstancedMesh,
  type Intersection,
  type Material,
  Matrix4,
  type Raycaster,
  Sphere,
  Vector2,
  type WebGLRenderer,
} from "three";
import { boundMembers, pickMembers } from "./picking.ts";
import type { PoseTexture } from "./pose_texture.ts";
import type { Rank, Roster } from "./roster.ts";
import { teachCrowds } from "./shader.ts";
import type { Sorter } from "./sorter.ts";

/** What the meshes of one surface share. */
export interface Drawing {
  sorter: Sorter;
  roster: Roster;
  skeleton: PoseTexture;
  /** Whether it takes a member's colour. */
  isTinted: boolean;
  /** From the geometry's space to that of its joints. */
  bindMatrix: Matrix4;
}

const size = new Vector2();

/** The finest level of a surface has the others as its children, and they do as it does. */
export class CrowdMesh extends InstancedMesh {
  // With these three.js skins it, by `CROWD_SKINNING`.
  readonly isSkinnedMesh = true;
  readonly skeleton: PoseTexture;
  readonly bindMatrix: Matrix4;
  readonly bindMatrixInverse = new Matrix4();
  readonly drawing: Drawing;
  readonly #rank: Rank;
  readonly #coarser: CrowdMesh[];

  constructor(
    [geometry, ...coarser]: BufferGeometry[],
    material: Material | Material[],
    drawing: Drawing,
    level = 0,
  ) {
    super(geometry, material, 0);
    this.drawing = drawing;
    this.skeleton = drawing.skeleton;
    this.bindMatrix = drawing.bindMatrix;
    this.#rank = drawing.roster.ranks[level];
    this.#coarser = coarser.map((each, index) => new CrowdMesh([each], material, drawing, index + 1));
    for (const mesh of this.#coarser) this.add(Object.assign(mesh, { raycast(): void {} }));
    this.boundingSphere = new Sphere();
    // three.js needs these, though each member draws with its own.
    this.morphTargetInfluences = geometry.morphAttributes.position?.map(() => 0);
  }

  /** Readies it and its coarser levels to draw what the roster has now. */
  follow(finest: CrowdMesh = this): void {
    const { matrices, slots, colors, count } = this.#rank;
    this.instanceMatrix = matrices;
    this.geometry.setAttribute("memberSlot", slots);
    if (this.drawing.isTinted) this.geometry.setAttribute("memberColor", colors);
    // Members are culled one by one.
    this.frustumCulled = false;
    for (const mesh of this.#coarser) mesh.follow(this);
    if (finest === this) return;
    const {
      material,
      castShadow,
      receiveShadow,
      renderOrder,
      customDepthMaterial,
      customDistanceMaterial,
    } = finest;
    Object.assign(this, {
      material,
      castShadow,
      receiveShadow,
      renderOrder,
      customDepthMaterial,
      customDistanceMaterial,
    });
    this.layers.mask = finest.layers.mask;
    this.visible = count > 0;
  }

  override onBeforeRender(
    renderer: WebGLRenderer,
    _scene: unknown,
    _camera: Camera,
    _geometry: unknown,
    material: Material,
  ): void {
    if ("isWebGPURenderer" in renderer) {
      throw new Error(
        "A Footwork crowd needs three.js's WebGLRenderer, and cannot be drawn by WebGPURenderer",
      );
    }
    teachCrowds(material);
    this.skeleton.bind(renderer);
    this.count = this.#rank.seen;
    this.drawing.sorter.pixelsHigh = renderer.getRenderTarget()?.height ??
      renderer.getDrawingBufferSize(size).y;
  }

  override onBeforeShadow(
    renderer: WebGLRenderer,
    _scene: unknown,
    _camera: Camera,
    shadowCamera: Camera,
    _geometry: unknown,
    material: Material,
  ): void {
    teachCrowds(material);
    this.skeleton.bind(renderer);
    this.count = this.#rank.count;
    this.drawing.sorter.noteShadow(shadowCamera, this.matrixWorld);
  }

  /** An intersection's `instanceId` is the member's index. */
  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    pickMembers(this, this.drawing, raycaster, intersects);
  }

  override computeBoundingBox(): void {
    boundMembers(this.boundingBox = new Box3(), this.drawing.sorter);
  }

  /** Frees its buffers. Drawn again, it would get new ones. */
  release(): void {
    for (const mesh of this.#coarser) mesh.release();
    this.geometry.dispose();
    this.dispose();
  }
}
