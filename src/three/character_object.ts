import { Group, Matrix4, Object3D, Vector3 } from "three";
import type { FollowCamera } from "../character/camera/follow_camera.ts";
import type { Character } from "../character/character.ts";
import type { CharacterOptions } from "../character/character_rules.ts";
import type { StepClock } from "../character/clock.ts";
import type { CharacterEvent } from "../character/events.ts";
import type { IntentSource, PartialIntent } from "../character/intent.ts";
import type { ActionOptions } from "../character/rules/action.ts";
import type { PlayerInput } from "../input/player_input.ts";
import type { Vec3 } from "../math/vector.ts";
import { Driver } from "./driver.ts";
import { type Figure, SurfaceFigure } from "./figure.ts";
import type { FootworkModel } from "./model.ts";
import { MovedScene } from "./moved_scene.ts";
import { Player, type PlayerOptions } from "./player.ts";
import { type Point, readPoint } from "./point.ts";
import { WholeObject } from "./whole_object.ts";

export interface CharacterObjectOptions extends Omit<CharacterOptions, "position">, PlayerOptions {
  /** Where he starts, in world space. */
  position?: Point;
  /** For a model from GLTFLoader: he is its very scene, and its bones move. That costs the main thread more. */
  moveBones?: boolean;
}

const IDENTITY = new Matrix4().elements;
const matrix = new Matrix4(), swordWorld = new Matrix4(), gazePoint = new Vector3(), point: Vec3 = [0, 0, 0];

/**
 * A character in a three.js scene. The player's devices or an `intent` drive him. With neither, he walks and runs
 * after his own `position` and `rotation`, or after what `follow` is given.
 */
export class CharacterObject extends WholeObject {
  readonly model: FootworkModel;
  /** His state, his rules and his instance. `Footwork.update` updates it. */
  readonly character: Character;
  /** What drives him, in place of the player's devices: any part of an Intent, for every frame until it is changed. */
  intent: PartialIntent | IntentSource | null = null;
  /** What his head turns to: an object, or a point in world space. */
  gaze: Object3D | Point | null = null;
  /** Called during `Footwork.update`, with each footfall, landing, cue and so on. */
  onEvent: ((event: CharacterEvent) => void) | null = null;
  /** @internal */
  readonly driver: Driver;
  /** @internal */
  onDispose: (() => void) | null = null;
  /** His model space, which may trail his object. */
  readonly #body = new Group();
  readonly #figure: Figure;
  readonly #sword: Figure | null;
  readonly #bones = new Map<number, Object3D>();
  readonly #player: Player | null = null;
  readonly #events: CharacterEvent[] = [];

  /** @internal */
  constructor(model: FootworkModel, options: CharacterObjectOptions) {
    super();
    const { position, camera, moveBones } = options, { hero, scene } = model;
    if (moveBones && !scene) {
      throw new Error(`${hero.model.file}: moveBones needs a model that was loaded from GLTFLoader's result`);
    }
    this.model = model;
    this.driver = new Driver(this, model, {
      ...options,
      position: position && readPoint([0, 0, 0], position),
    });
    this.character = this.driver.character;
    this.character.onEvent = (event) => this.#events.push(event);
    try {
      this.#player = camera ? new Player(this.character, camera, options) : null;
      this.#figure = moveBones
        ? new MovedScene(hero.model, scene!, model.surfaces)
        : new SurfaceFigure(model.surfaces);
    } catch (error) {
      this.#player?.dispose();
      this.character.dispose();
      throw error;
    }
    this.#sword = hero.sword && new SurfaceFigure(model.swordSurfaces);
    this.add(this.#body.add(this.#figure.root));
    if (this.#sword) this.#body.add(Object.assign(this.#sword.root, { name: "sword" }));
    this.#body.visible = false;
  }

  /** The player's devices, if he was given a camera. Set its `enabled` to false while a menu is open. */
  get input(): PlayerInput | null {
    return this.#player?.listen() ?? null;
  }

  /** What places his camera, if he was given one. */
  get followCamera(): FollowCamera | null {
    return this.#player?.follower ?? null;
  }

  /** An object that follows a bone, in metres whatever the rig's scale. It takes a VRM name, the file's or three.js's. */
  bone(name: string): Object3D {
    const node = this.model.nodeNamed(name);
    let bone = this.#bones.get(node);
    if (!bone) {
      this.#bones.set(
        node,
        bone = Object.assign(new Object3D(), { name: this.model.hero.model.nodeNames[node] }),
      );
      this.#body.add(bone);
      this.#placeBone(bone, node);
    }
    return bone;
  }

  /** Also finds his meshes and bones by the names that three.js's loaders would give them. */
  override getObjectByName(name: string): Object3D | undefined {
    const found = super.getObjectByName(name), node = found ? undefined : this.model.nodeAsThreeNamesIt(name);
    if (node === undefined) return found;
    return super.getObjectByName(this.model.hero.model.nodeNames[node]) ?? this.bone(name);
  }

  /** Plays a clip, or a role such as "slash", as an action. Returns false in a dodge, a stagger or death. */
  play(clip: string, options?: ActionOptions): boolean {
    return this.character.play(this.model.clipNamed(clip), options);
  }

  /** Ends any action. */
  stop(): void {
    this.character.stop();
  }

  /** Holds every morph target of this name at a weight, whatever clips and expressions say. `null` lets it go. */
  setMorph(name: string, weight: number | null): void {
    this.character.instance.setMorph(name, weight);
  }

  /** Holds a VRM's expression at a weight from 0 to 1. `null` lets it go. */
  setExpression(name: string, weight: number | null): void {
    this.character.instance.setExpression(name, weight);
  }

  /**
   * Has him go where something else says, in world space, however seldom it says so, until he is teleported. Without
   * a `yaw` he faces the way that he goes.
   */
  follow(position: Point, yaw?: number): void {
    this.driver.follow(readPoint(point, position), yaw);
  }

  /** Puts him somewhere in world space, at rest, and gives him back to his rules. */
  teleport(position: Point, yaw?: number): void {
    this.driver.teleport(readPoint(point, position), yaw);
  }

  /** Takes him out of his scene and the worker, and frees what is his alone. His model stays loaded. */
  override dispose(): void {
    if (!this.model.users.delete(this)) return;
    this.onDispose?.();
    for (const part of [this.#player, this.#figure, this.#sword, this.character]) part?.dispose();
    this.removeFromParent();
  }

  /** @internal */
  begin(seconds: number): void {
    const { gaze, character } = this;
    character.lookAt = gaze &&
      readPoint([0, 0, 0], gaze instanceof Object3D ? gaze.getWorldPosition(gazePoint) : gaze);
    this.driver.begin(seconds, this.intent ?? this.input);
  }

  /** @internal */
  finish(clock: StepClock): void {
    const { character, intent } = this, { instance } = character;
    this.driver.finish(clock, intent && !("next" in intent) ? intent : null);
    this.#player?.moveCamera();
    this.handDown();
    this.#body.visible = instance.isPosed;
    if (!instance.isPosed) return;
    this.driver.placing.offset(this.#body, character.world);
    this.#figure.show(instance);
    for (const [node, bone] of this.#bones) this.#placeBone(bone, node);
    const sword = this.#sword && character.sword;
    if (!sword?.instance.isPosed) return;
    const { root } = this.#sword!;
    matrix.fromArray(character.world).invert().multiply(swordWorld.fromArray(sword.world));
    matrix.decompose(root.position, root.quaternion, root.scale);
    this.#sword!.show(sword.instance);
  }

  /** @internal Events wait until the frame is whole, so that a listener may move or dispose of anything. */
  tellEvents(): void {
    while (this.#events.length > 0) {
      const event = this.#events.shift()!;
      this.onEvent?.(event);
    }
  }

  #placeBone(bone: Object3D, node: number): void {
    if (!this.character.instance.attachment(matrix.elements, IDENTITY, node)) return;
    bone.position.setFromMatrixPosition(matrix);
    bone.quaternion.setFromRotationMatrix(matrix);
  }
}
