// A scene's still and moving solids, as the world that characters walk in.
import { vec3 } from "gl-matrix";
import { Matrix4, type Object3D } from "three";
import { buildBvh, type Bvh } from "../collision/bvh.ts";
import {
  type CollisionWorld,
  createPlatform,
  createWorld,
  movePlatform,
  type Platform,
} from "../collision/world.ts";
import { createMatrix, placementMatrix } from "../math/matrix.ts";
import { copyPlacement, createPlacement, interpolate, type Placement } from "../math/placement.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { Placing } from "./placing.ts";
import { solidMeshes } from "./solid_meshes.ts";

/** Where a platform's object is in this frame, and was in the last. */
interface Mover extends Placement {
  readonly previous: Placement;
  readonly placing: Placing;
  platform: Platform | null;
}

const stepped = createPlacement();

export class Colliders {
  /** The same object for good, whatever its level. */
  readonly world: CollisionWorld = createWorld(buildBvh(new Float32Array()));
  /** Resolves once all that has been asked for so far is solid, or has failed. */
  settled: Promise<unknown> = Promise.resolve();
  /** How many builds are under way. */
  pending = 0;
  root: Object3D | null = null;
  readonly #runtime: Runtime;
  readonly #movers = new Map<Object3D, Mover>();
  #nextBuild: Promise<void> | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** It reads the meshes once the caller has finished, so that platforms may be named straight afterwards. */
  set(root: Object3D): Promise<void> {
    requireObject("colliders", root);
    this.root = root;
    return this.#nextBuild ??= this.#queue(async () => {
      this.#nextBuild = null;
      const level = await this.#build(this.root!, new Matrix4());
      Object.assign(this.world, createWorld(level, this.world.platforms));
    });
  }

  async addPlatform(object: Object3D): Promise<void> {
    requireObject("a platform", object);
    if (this.#movers.has(object)) return void await this.settled;
    const placing = new Placing(object);
    const mover: Mover = { ...createPlacement(), previous: createPlacement(), placing, platform: null };
    this.#movers.set(object, mover);
    let isAmongStill = false;
    object.traverseAncestors((ancestor) => isAmongStill ||= ancestor === this.root);
    await Promise.all([
      isAmongStill && this.set(this.root!),
      this.#queue(async () => {
        placing.read();
        const intoOwn = new Matrix4().fromArray(placementMatrix(createMatrix(), placing.place)).invert();
        const bvh = await this.#build(object, intoOwn);
        if (this.#movers.get(object) !== mover) return;
        placing.read();
        copyPlacement(mover, placing.place);
        this.world.platforms.push(mover.platform = createPlatform(bvh, mover.position, mover.yaw));
      }),
    ]);
  }

  removePlatform(object: Object3D): void {
    const { platforms } = this.world, platform = this.#movers.get(object)?.platform;
    if (platform) platforms.splice(platforms.indexOf(platform), 1);
    this.#movers.delete(object);
  }

  /** Reads where the platforms' objects are in this frame. */
  begin(): void {
    for (const mover of this.#movers.values()) {
      copyPlacement(mover.previous, mover);
      mover.placing.read();
      copyPlacement(mover, mover.placing.place);
    }
  }

  /** Moves the platforms for a step: 0 is where their objects were in the last frame, and 1 where they are. */
  step(fraction: number): void {
    for (const mover of this.#movers.values()) {
      if (!mover.platform) continue;
      // One that has been put somewhere else must not overshoot.
      const hasJumped = vec3.distance(mover.position, mover.previous.position) > 1;
      interpolate(stepped, mover, hasJumped ? 1 : fraction);
      movePlatform(mover.platform, stepped.position, stepped.yaw);
    }
  }

  #build(root: Object3D, intoSpace: Matrix4): Promise<Bvh> {
    const meshes = solidMeshes(root, intoSpace, (object) => object !== root && this.#movers.has(object));
    return this.#runtime.buildSolids({ paths: [root.name || "the colliders"], meshes });
  }

  #queue(work: () => Promise<void>): Promise<void> {
    this.pending++;
    const done = this.settled.then(work).finally(() => this.pending--);
    this.settled = done.catch(() => {});
    return done;
  }
}

function requireObject(name: string, object: Object3D): void {
  if (!object?.isObject3D) {
    throw new Error(`Expected an Object3D for ${name}, such as gltf.scene, found ${object}`);
  }
}
