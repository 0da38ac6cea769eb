import { type Camera, LOD, Matrix4 } from "three";
import { Crowd } from "../../character/crowd/crowd.ts";
import { Mounts } from "../../character/crowd/mounts.ts";
import { PALETTE_START, readSlot } from "../../protocol/pose_layout.ts";
import { addByNode } from "../figure.ts";
import type { FootworkModel } from "../model.ts";
import { WholeObject } from "../whole_object.ts";
import { usefulErrors } from "./geometry.ts";
import { CrowdMember } from "./member.ts";
import type { PoseTexture } from "./pose_texture.ts";
import { Props } from "./props.ts";
import { Sorter } from "./sorter.ts";
import { Troop } from "./troop.ts";

/** Many copies of a model, each with its own place, motion, colour and props, in a few draw calls. */
export class CrowdObject extends WholeObject {
  readonly model: FootworkModel;
  /** The pixels by which a far member's simpler mesh may be off. At 0 every member has all its triangles. */
  detailTolerance = 1;
  /** @internal */
  onDispose: (() => void) | null = null;
  readonly #crowd: Crowd;
  readonly #members: CrowdMember[] = [];
  readonly #sorter: Sorter;
  readonly #bodies: Troop;
  readonly #props: Props;
  /** three.js tells a LOD, and nothing else, of the camera before it uploads what is under it. */
  readonly #view = new LOD();
  #hasSword = false;

  /** @internal */
  constructor(model: FootworkModel, size: number, poses: PoseTexture) {
    super();
    const { runtime, hero, surfaces, swordSurfaces } = model,
      errors = usefulErrors([...surfaces, ...swordSurfaces]);
    this.model = model;
    this.#crowd = new Crowd(runtime, hero, size, { upperBody: true });
    this.#sorter = new Sorter(this.#crowd, errors);
    this.#bodies = new Troop(this.#sorter, poses, errors, null);
    this.#props = new Props(
      new Mounts(runtime, hero.model),
      () => new Troop(this.#sorter, poses, errors, new Set()),
    );
    const { materials } = hero.model.appearance;
    const meshes = surfaces.map((each) =>
      this.#bodies.createMesh(each, each.material, materials[each.materialIndex].faction)
    );
    addByNode(this.#bodies.root, surfaces, meshes);
    this.#view.update = (camera) => this.#sort(camera);
    this.add(this.#view.add(this.#bodies.root));
  }

  /** Members are added and removed at the end. A new one is at the origin until it is told where to be. */
  get size(): number {
    return this.#crowd.size;
  }

  set size(size: number) {
    this.#crowd.size = size;
    for (const member of this.#members.splice(size)) if (member) this.#props.take(member.index);
  }

  /** Poses every member in every frame, with all of its joints, even one that is drawn small or not at all. */
  get fullRate(): boolean {
    return this.#crowd.fullRate;
  }

  set fullRate(fullRate: boolean) {
    this.#crowd.fullRate = fullRate;
  }

  member(index: number): CrowdMember {
    this.#crowd.instance(index);
    return this.#members[index] ??= new CrowdMember(index, this.#crowd, this.model, this.#props);
  }

  /** Takes it out of its scene and the worker, and frees its buffers. Its model and its props' own objects stay. */
  override dispose(): void {
    if (!this.model.users.delete(this)) return;
    this.#crowd.dispose();
    this.#props.dispose();
    this.#bodies.release();
    this.removeFromParent().clear();
    this.onDispose?.();
  }

  /** @internal */
  advance(seconds: number): void {
    this.#sorter.views.refresh(this);
    this.#crowd.update(seconds);
    this.#sorter.take();
    this.#arm();
    this.#props.update(({ root }) => this.#view.add(this.adopt(root)));
    this.#bodies.forgetBounds();
    this.handDown();
  }

  /** Where the sword's meshes are in its own space is known once it has a pose. */
  #arm(): void {
    const { sword, hero } = this.#crowd;
    if (this.#hasSword || !sword?.instance.isPosed) return;
    const { instance: { shown, slot }, bone, offset } = sword, grip = new Matrix4();
    readSlot(grip.elements, offset, 0);
    for (const surface of this.model.swordSurfaces) {
      const own = new Matrix4();
      readSlot(own.elements, shown.poses, slot + surface.slots[0]);
      const hand = PALETTE_START + hero.model.paletteSize + bone;
      const mesh = this.#bodies.createHeld(surface, surface.material, hand, own.premultiply(grip));
      this.#bodies.root.add(this.adopt(Object.assign(mesh, { name: surface.name })));
    }
    this.#sorter.reach = Math.max(this.#sorter.reach, hero.sword!.info.reach);
    this.#hasSword = true;
  }

  #sort(camera: Camera): void {
    this.#sorter.sort(camera, this.matrixWorld, this.detailTolerance, this.frustumCulled);
    this.#bodies.fill();
    for (const { troop } of this.#props.loads) troop.fill();
  }
}
