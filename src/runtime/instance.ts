import { ChainDrive } from "./chain_drive.ts";
import { findBone, indexOfName } from "./index_graph.ts";
import type { Model } from "../protocol/model.ts";
import { NO_PARCEL, type SentParcel, type Shown } from "./parcels.ts";
import { Playhead, type PlayOptions } from "./playhead.ts";
import type { SharedGraph } from "./shared_graph.ts";
import { FOOTFALLS, PALETTE_START, type Parcel, readSlot, SLOT_FLOATS } from "../protocol/pose_layout.ts";
import { BODY, HEADER, PLANE_LENGTH, PLAYHEAD, UNSET } from "../protocol/request_layout.ts";
import { mat4 } from "gl-matrix";
import { createMatrix, removeScale } from "../math/matrix.ts";
import type { Numbers, Vec3 } from "../math/vector.ts";
import type { Socket } from "../protocol/hero.ts";
import { findWeights, type WeightKind } from "./weight_names.ts";

/** Room for a matrix or a vector: an array or a typed array. */
export type Matrix = Iterable<number> & { readonly length: number; [index: number]: number };

/** The ground under a foot: y = height + slopeX x + slopeZ z, in model space. */
export interface GroundPlane {
  height: number;
  slopeX: number;
  slopeZ: number;
}

/** What a procedural instance knows of the world, in its model space. Change it between updates. */
export interface Body {
  grounded: boolean;
  /** Under the left foot and the right. */
  ground: [GroundPlane, GroundPlane];
  /** From 0 to 1: how far the head turns to `lookAt`. */
  look: number;
  lookAt: [number, number, number];
  /** From 0 to 1: how far the right hand is taken to the back socket. */
  reach: number;
  /** @internal These two are as in `BODY`. */
  matched: number;
  /** @internal */
  readonly walls: [Vec3, Vec3];
}

const hung = createMatrix();

const level = (): GroundPlane => ({ height: 0, slopeX: 0, slopeZ: 0 });

/**
 * One character: its own pose of a shared model.
 *
 * @example
 * ```ts ignore
 * const hero = runtime.spawn(model);
 * hero.play("Idle");
 * hero.crossfade("Run", 0.2);
 * ```
 */
export class Instance {
  readonly model: Model;
  /** One for each of the graph's layers. */
  readonly layers: readonly Playhead[];
  /** `null` unless it was spawned as `procedural`. */
  readonly body: Body | null;
  /** @internal `null` unless it swings chains. */
  readonly chains: ChainDrive | null;
  /** @internal */
  readonly graph: SharedGraph;
  /** @internal The worker's key for what it remembers of this instance. */
  id: number;
  /** @internal */
  readonly shown: Shown;
  /** @internal Called when a request takes its record, which is not at every update. */
  onSend: (() => void) | null = null;
  /** @internal As `HEADER.coarse` says. */
  isCoarse = false;
  /** @internal It need be posed only in one request of so many: a power of two, up to `LONGEST_PERIOD`. */
  period = 1;
  /** @internal Whether the worker has had a record with this `id`. */
  isSent = false;
  readonly #parameters: number[];
  /** What each of its face's weights has been set to. `null` if it has none. */
  readonly #weights: Float64Array | null;
  #moveX = 0;
  #moveY = 0;
  #moveZ = 0;
  #turn = 0;
  /** Since its last record. */
  #seconds = 0;
  /** Where its last record is answered, and the one before, which is shown while that is on its way. */
  #asked = NO_PARCEL;
  #askedSlot = -1;
  #earlier = NO_PARCEL;
  #earlierSlot = -1;

  /** @internal */
  constructor(id: number, graph: SharedGraph, shown: Shown) {
    this.id = id;
    this.graph = graph;
    this.model = graph.model;
    this.shown = shown;
    this.#parameters = [...graph.initialParameters];
    const { weightCount } = graph.indexed;
    this.#weights = weightCount > 0 ? new Float64Array(weightCount).fill(UNSET) : null;
    this.layers = graph.tracks.map((track) => new Playhead(track));
    this.chains = graph.indexed.chains ? new ChainDrive() : null;
    this.body = graph.indexed.procedural
      ? {
        grounded: true,
        ground: [level(), level()],
        look: 0,
        lookAt: [0, 0, 0],
        reach: 0,
        matched: 0,
        walls: [[0, 0, 0], [0, 0, 0]],
      }
      : null;
  }

  /** The playhead of the layer with this name, or of the first. */
  layer(name?: string): Playhead {
    if (name === undefined) return this.layers[0];
    const names = this.graph.tracks.map(({ layer }) => layer.name);
    return this.layers[indexOfName("layer", name, names, this.model.file)];
  }

  /** Starts a state, or without a graph a clip, on the first layer. */
  play(state: string, options?: PlayOptions): void {
    this.layers[0].play(state, options);
  }

  /** Fades the first layer to a state, or without a graph to a clip. */
  crossfade(state: string, seconds: number, options?: PlayOptions): void {
    this.layers[0].crossfade(state, seconds, options);
  }

  /** Sets one of the graph's parameters. */
  set(parameter: string, value: number): void {
    const { parameterNames, model } = this.graph;
    if (!Number.isFinite(value)) {
      throw new Error(`${model.file}: expected a number for ${parameter}, found ${value}`);
    }
    this.#parameters[indexOfName("parameter", parameter, parameterNames, model.file)] = value;
  }

  /** Holds every morph target of this name at a weight, whatever clips and expressions say. `null` lets it go. */
  setMorph(name: string, weight: number | null): void {
    this.#setWeight("morph target", name, weight);
  }

  /** Holds a VRM's expression at a weight from 0 to 1, whatever clips, blinks and the gaze say. `null` lets it go. */
  setExpression(name: string, weight: number | null): void {
    this.#setWeight("expression", name, weight);
  }

  /** The weight that a morph target is drawn with. It is `null` until the first pose has come. */
  morphWeight(name: string): number | null {
    return this.#drawnWeight("morph target", name);
  }

  /** The weight that an expression is drawn with, after others have overridden it. `null` until the first pose. */
  expressionWeight(name: string): number | null {
    return this.#drawnWeight("expression", name);
  }

  #setWeight(kind: WeightKind, name: string, weight: number | null): void {
    if (weight !== null && !Number.isFinite(weight)) {
      throw new Error(
        `${this.model.file}: expected a number or null for the ${kind} ${name}, found ${weight}`,
      );
    }
    for (const index of findWeights(this.model, kind, name)) this.#weights![index] = weight ?? UNSET;
  }

  #drawnWeight(kind: WeightKind, name: string): number | null {
    const [index] = findWeights(this.model, kind, name);
    if (this.slot < 0) return null;
    return this.parcel.poses[(this.slot + this.model.appearance.face!.slot) * SLOT_FLOATS + index];
  }

  /**
   * Reports its own motion over the ground since the last call, for distance matching, planted feet and chains:
   * metres in the model space that it has now, and radians turned to its left.
   */
  move(x: number, y: number, z: number, turn = 0): void {
    if (!Number.isFinite(x + y + z + turn)) {
      throw new Error(`${this.model.file}: expected finite numbers for move, found ${[x, y, z, turn]}`);
    }
    if (this.#moveX !== 0 || this.#moveZ !== 0) {
      const cosine = Math.cos(turn), sine = Math.sin(turn);
      x += cosine * this.#moveX - sine * this.#moveZ;
      z += sine * this.#moveX + cosine * this.#moveZ;
    }
    this.#moveX = x;
    this.#moveY += y;
    this.#moveZ = z;
    this.#turn += turn;
  }

  /** Whether its first pose has come. */
  get isPosed(): boolean {
    return this.slot >= 0;
  }

  /** @internal What has its latest pose. With the period 1, that is `shown.poses`. */
  get parcel(): Parcel {
    return this.#asked.serial <= this.shown.serial ? this.#asked : this.#earlier;
  }

  /** @internal The first slot of its block in `parcel`, or -1 until its first pose has come. */
  get slot(): number {
    return this.#asked.serial <= this.shown.serial ? this.#askedSlot : this.#earlierSlot;
  }

  /**
   * A skin's matrices, joint by joint: twelve floats each, the top three rows in model space. The view is good
   * until the next reply. It is `null` until the first.
   */
  skinMatrices(skin = 0): Float32Array | null {
    const { skins, file } = this.model;
    if (!(skin in skins)) throw new Error(`${file}: there is no skin ${skin}; it has ${skins.length}`);
    if (this.slot < 0) return null;
    const start = (this.slot + PALETTE_START + skins[skin].first) * SLOT_FLOATS;
    return this.parcel.poses.subarray(start, start + skins[skin].count * SLOT_FLOATS);
  }

  /** Writes a bone's model-space matrix, column-major, to `out`. It is `null` until the first pose has come. */
  boneMatrix<Out extends Matrix>(out: Out, bone: string | number): Out | null {
    const { model, boneSlots } = this.graph;
    const slot = boneSlots[findBone(model, bone)];
    if (slot < 0) {
      throw new Error(`${model.file}: the bone ${bone} is not among the \`bones\` it was spawned with`);
    }
    if (this.slot < 0) return null;
    readSlot(out, this.parcel.poses, this.slot + slot);
    return out;
  }

  /**
   * Writes to `out` where something that hangs on a bone or a socket is drawn, when this instance is drawn at
   * `world`. It is in metres whatever the rig's scale, and `null` until the first pose has come.
   */
  attachment<Out extends Matrix>(out: Out, world: Numbers, point: string | number | Socket): Out | null {
    const isSocket = typeof point === "object";
    if (!this.boneMatrix(hung, isSocket ? point.node : point)) return null;
    if (isSocket) mat4.multiply(hung, hung, point.offset);
    else removeScale(hung);
    mat4.multiply(out, world, hung);
    return out;
  }

  /** How many times a procedural instance has planted its left foot (0) or its right (1). */
  footfalls(foot: 0 | 1): number {
    return this.slot < 0 ? 0 : this.parcel.poses[this.slot * SLOT_FLOATS + FOOTFALLS + foot];
  }

  /** @internal What an `onEvent` throws is added to `errors`. */
  advance(seconds: number, errors: unknown[]): void {
    this.#seconds += seconds;
    for (let layer = 0; layer < this.layers.length; layer++) this.layers[layer].advance(seconds, errors);
  }

  /**
   * @internal Whether the reply with this serial is to pose it. Ids stagger those of one period, and no one outstays
   * the parcel that it is in. A request that was lost with its worker is made again.
   */
  isDue(serial: number): boolean {
    const period = Math.min(this.period, this.#asked.period), age = serial - this.#asked.serial;
    return (serial + this.id & period - 1) === 0 || age >= period || age === 0;
  }

  /** @internal Writes its record, to be answered at `slot` of `parcel`, and returns the index after it. */
  pack(packet: Float64Array, at: number, parcel: SentParcel, slot: number): number {
    if (this.#asked.serial < parcel.serial) {
      this.#earlier = this.#asked;
      this.#earlierSlot = this.#askedSlot;
    }
    this.#asked = parcel;
    this.#askedSlot = slot;
    this.isSent = true;
    this.onSend?.();
    packet[at + HEADER.instance] = this.id;
    packet[at + HEADER.graph] = this.graph.id;
    packet[at + HEADER.move] = this.#moveX;
    packet[at + HEADER.move + 1] = this.#moveY;
    packet[at + HEADER.move + 2] = this.#moveZ;
    packet[at + HEADER.turn] = this.#turn;
    packet[at + HEADER.coarse] = this.isCoarse ? 1 : 0;
    packet[at + HEADER.seconds] = this.#seconds;
    this.#seconds = 0;
    this.#moveX =
      this.#moveY =
      this.#moveZ =
      this.#turn =
        0;
    at += HEADER.length;
    for (let layer = 0; layer < this.layers.length; layer++, at += PLAYHEAD.length) {
      this.layers[layer].pack(packet, at);
    }
    for (let index = 0; index < this.#parameters.length; index++) packet[at++] = this.#parameters[index];
    if (this.#weights) {
      packet.set(this.#weights, at);
      at += this.#weights.length;
    }
    if (this.chains) at = this.chains.pack(packet, at);
    return this.body ? packBody(packet, at, this.body) : at;
  }

  /** @internal */
  forgetPose(): void {
    this.#asked = this.#earlier = NO_PARCEL;
    this.#askedSlot = this.#earlierSlot = -1;
  }
}

/** A body is plain fields, with no call at which to refuse a bad one, so it counts as 0 for that frame. */
function packBody(packet: Float64Array, at: number, body: Body): number {
  packet[at + BODY.grounded] = body.grounded ? 1 : 0;
  for (let foot = 0; foot < 2; foot++) {
    const plane = at + BODY.ground + foot * PLANE_LENGTH;
    packet[plane] = body.ground[foot].height;
    packet[plane + 1] = body.ground[foot].slopeX;
    packet[plane + 2] = body.ground[foot].slopeZ;
    packet.set(body.walls[foot], at + BODY.walls + foot * PLANE_LENGTH);
  }
  packet[at + BODY.look] = body.look;
  for (let axis = 0; axis < 3; axis++) packet[at + BODY.lookAt + axis] = body.lookAt[axis];
  packet[at + BODY.reach] = body.reach;
  packet[at + BODY.matched] = body.matched;
  for (let field = at; field < at + BODY.length; field++) {
    if (!Number.isFinite(packet[field])) packet[field] = 0;
  }
  return at + BODY.length;
}
