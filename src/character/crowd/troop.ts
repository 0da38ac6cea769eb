// A crowd as it is seen: an instance of the hero's model for each walker, and one sword that they all share.
import { mat4 } from "gl-matrix";
import type { Instance, LoadedHero, Runtime, SpawnOptions } from "../../mod.ts";
import { SLOT_FLOATS, writeRows } from "../../protocol/pose_layout.ts";
import { type Batch, INSTANCE } from "../../render/frame.ts";
import { createMatrix } from "../../math/matrix.ts";
import { NO_FACTION, type Scene } from "../../render/scene.ts";
import { crowdGraph, STATES } from "../../game/crowd/graph.ts";
import { LIVERIES } from "../../game/crowd/livery.ts";
import { MOTION, PLACE, type Walkers } from "../../game/crowd/walkers.ts";

interface Sword {
  instance: Instance;
  /** The node that holds it, and the rows of the matrix from its model space to that node's. */
  hand: number;
  inHand: Float32Array;
}

/** Stepping by the golden ratio spreads any number of idle clocks evenly over their clip. */
const PHASE_STEP = 0.618034;

export class Troop {
  readonly #members: Instance[] = [];
  readonly #options: SpawnOptions;
  readonly #sword: Sword | null = null;

  constructor(readonly runtime: Runtime, readonly hero: LoadedHero) {
    const { model, sword } = hero;
    const socket = model.hero.sockets?.hand;
    if (sword && socket) {
      const inHand = new Float32Array(SLOT_FLOATS);
      writeRows(inHand, 0, mat4.multiply(createMatrix(), socket.offset, sword.info.grip));
      this.#sword = { instance: runtime.spawn(sword.model, { bones: [] }), hand: socket.node, inHand };
    }
    this.#options = { graph: crowdGraph(model), bones: this.#sword ? [this.#sword.hand] : [] };
  }

  resize(count: number): void {
    const members = this.#members;
    while (members.length > count) this.runtime.remove(members.pop()!);
    while (members.length < count) {
      const member = this.runtime.spawn(this.hero.model, this.#options);
      member.play(STATES[0]);
      member.layer().seek(members.push(member) * PHASE_STEP * member.layer().duration);
    }
  }

  /** Tells each instance what its walker has planned. */
  direct({ motions, activities }: Walkers): void {
    const members = this.#members;
    for (let index = 0; index < members.length; index++) {
      const member = members[index], at = index * MOTION.length, state = STATES[activities[index]];
      if (member.layers[0].state !== state) member.play(state);
      member.set("speed", motions[at + MOTION.speed]);
      member.move(0, 0, motions[at + MOTION.distance], motions[at + MOTION.turn]);
    }
  }

  /** Writes the batches directly, since `Scene.add` and `attach` would cost three whole matrices a member. */
  draw(scene: Scene, { places }: Walkers): void {
    const members = this.#members;
    if (members.length === 0) return;
    const bodies = scene.reserve(members[0], members.length);
    const first = bodies.count;
    for (let index = 0; index < members.length; index++) {
      const { slot } = members[index];
      if (slot >= 0) addBody(bodies, places, index, slot);
    }
    const sword = this.#sword;
    if (!sword || sword.instance.slot < 0) return;
    const swords = scene.reserve(sword.instance, members.length);
    const handSlot = members[0].graph.boneSlots[sword.hand];
    const { poses } = this.runtime.shown;
    for (let body = first; body < bodies.count; body++) {
      addSword(swords, sword, bodies.instances, body * INSTANCE.floats, poses, handSlot);
    }
  }

  dispose(): void {
    this.resize(0);
    if (this.#sword) this.runtime.remove(this.#sword.instance);
  }
}

function addBody(batch: Batch, places: Float64Array, member: number, slot: number): void {
  const out = batch.instances, at = batch.count++ * INSTANCE.floats, from = member * PLACE.length;
  const sine = places[from + PLACE.sine], cosine = places[from + PLACE.cosine];
  const world = at + INSTANCE.world;
  out[world] = out[world + 10] = cosine;
  out[world + 2] = sine;
  out[world + 8] = -sine;
  out[world + 5] = 1;
  out[world + 1] =
    out[world + 4] =
    out[world + 6] =
    out[world + 9] =
      0;
  out[world + 3] = places[from + PLACE.x];
  out[world + 7] = places[from + PLACE.y];
  out[world + 11] = places[from + PLACE.z];
  const livery = LIVERIES[member % LIVERIES.length];
  for (let channel = 0; channel < 3; channel++) out[at + INSTANCE.color + channel] = livery[channel];
  out[at + INSTANCE.flash] = 0;
  out[at + INSTANCE.slot] = slot;
}

/** The sword is at the body's world matrix x the hand's global x `inHand`, all of them three rows of four. */
function addSword(
  batch: Batch,
  { instance, inHand }: Sword,
  bodies: Float32Array,
  body: number,
  poses: Float32Array,
  handSlot: number,
): void {
  const out = batch.instances, at = batch.count++ * INSTANCE.floats;
  const hand = ((bodies[body + INSTANCE.slot] | 0) + handSlot) * SLOT_FLOATS;
  for (let row = 0; row < SLOT_FLOATS; row += 4) {
    const from = body + INSTANCE.world + row, to = at + INSTANCE.world + row;
    const x = bodies[from], y = bodies[from + 1], z = bodies[from + 2];
    const handX = x * poses[hand] + y * poses[hand + 4] + z * poses[hand + 8];
    const handY = x * poses[hand + 1] + y * poses[hand + 5] + z * poses[hand + 9];
    const handZ = x * poses[hand + 2] + y * poses[hand + 6] + z * poses[hand + 10];
    for (let column = 0; column < 4; column++) {
      out[to + column] = handX * inHand[column] + handY * inHand[column + 4] + handZ * inHand[column + 8];
    }
    out[to + 3] += x * poses[hand + 3] + y * poses[hand + 7] + z * poses[hand + 11] + bodies[from + 3];
  }
  out[at + INSTANCE.color] = NO_FACTION[0];
  out[at + INSTANCE.flash] = 0;
  out[at + INSTANCE.slot] = instance.slot;
}
