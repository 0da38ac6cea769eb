import { mat4 } from "gl-matrix";
import { requireFinite, requireFinites, requireSeconds } from "../../math/finite.ts";
import { grown } from "../../math/grown.ts";
import { createMatrix } from "../../math/matrix.ts";
import { GOLDEN_STEP } from "../../math/scalars.ts";
import type { Numbers } from "../../math/vector.ts";
import { type CrowdProp, type CrowdView, MEMBER } from "../../protocol/crowd_layout.ts";
import type { LoadedHero } from "../../protocol/messages.ts";
import { SLOT_FLOATS, writeRows } from "../../protocol/pose_layout.ts";
import type { SpawnOptions } from "../../runtime/index_graph.ts";
import type { Instance } from "../../runtime/instance.ts";
import type { PlayOptions } from "../../runtime/playhead.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { crowdGraph, ROAMING } from "./graph.ts";
import { chooseFactionMaterial } from "./faction_material.ts";
import { Rates } from "./rates.ts";

/** A member that is moved faster than this, in m/s, has been put there, and takes no steps for it. */
const TELEPORT_SPEED = 60;

/**
 * Many copies of one hero, each with a pose of its own, who walk and run as their places move. They have no rules and
 * plant no feet, and those who are drawn small or not at all are posed less often, so thousands are cheap. Members are
 * known by their index.
 *
 * @example
 * ```ts ignore
 * const army = new Crowd(runtime, hero, 300);
 * // Each frame:
 * for (let member = 0; member < army.size; member++) army.follow(member, places[member], yaws[member]);
 * army.update(seconds);
 * runtime.update(seconds);
 * painter.add(army);
 * ```
 */
export class Crowd {
  readonly runtime: Runtime;
  readonly hero: LoadedHero;
  /** Poses every member in every frame, with all of its joints, wherever it is. */
  fullRate = false;
  /** @internal */
  readonly members: Instance[] = [];
  /** @internal Each member as it is drawn, laid out as `MEMBER` says. */
  drawn: Float64Array = new Float64Array();
  /** @internal One sword's pose serves them all. */
  readonly sword: CrowdProp<Instance> | null = null;
  /** As each will be in the next frame, which its pose has been asked for; and as it has been told to be since. */
  #asked: Float64Array = new Float64Array();
  #told: Float64Array = new Float64Array();
  readonly #options: SpawnOptions;
  readonly #rates = new Rates();

  /** `upperBody` lets members play clips above the waist as they walk. It costs each a second layer. */
  constructor(runtime: Runtime, hero: LoadedHero, size = 0, options: { upperBody?: boolean } = {}) {
    const { model, sword } = hero;
    if (!model?.hero) throw new Error("Expected a hero, as runtime.loadHero gives, for a Crowd");
    const socket = sword && model.hero.sockets?.hand;
    this.runtime = runtime;
    this.hero = hero;
    this.#options = {
      graph: crowdGraph(model, sword !== null, options.upperBody),
      bones: socket ? [socket.node] : [],
      chains: false,
    };
    this.size = size;
    chooseFactionMaterial(model.appearance);
    if (!socket) return;
    const offset = new Float32Array(SLOT_FLOATS);
    writeRows(offset, 0, mat4.multiply(createMatrix(), socket.offset, sword.info.grip));
    this.sword = { instance: runtime.spawn(sword.model, { bones: [] }), bone: 0, offset };
  }

  /** Members are added and removed at the end. A new one is at the origin until it is told where to be. */
  get size(): number {
    return this.members.length;
  }

  set size(size: number) {
    if (!Number.isInteger(size) || size < 0) {
      throw new RangeError(`Expected a whole number from 0 up for a crowd's size, found ${size}`);
    }
    const { members, runtime } = this;
    while (members.length > size) runtime.remove(members.pop()!);
    this.#reserve(size);
    while (members.length < size) {
      const member = runtime.spawn(this.hero.model, this.#options), at = members.length * MEMBER.length;
      member.play(ROAMING);
      member.layer().seek(members.push(member) * GOLDEN_STEP * member.layer().duration);
      this.#told.fill(0, at, at + MEMBER.length);
      this.#told[at + MEMBER.cosine] = 1;
      this.#told[at + MEMBER.color] = -1;
      this.#asked[at + MEMBER.x] = NaN;
    }
  }

  /**
   * Says where a member is to be in the next frame. Move it a little in every frame, for a steady gait. `facing` is a
   * yaw, or a direction x y z of any length. One with no x or z leaves it facing as it was.
   */
  follow(member: number, position: Numbers, facing: number | Numbers): void {
    const told = this.#told, at = this.#indexOf(member) * MEMBER.length, isYaw = typeof facing !== "object";
    const x = isYaw ? Math.sin(facing) : facing?.[0], z = isYaw ? Math.cos(facing) : facing?.[2];
    if (!Number.isFinite(position[0] + position[1] + position[2] + x + z)) {
      requireFinites("position", position);
      isYaw ? requireFinite("yaw", facing) : requireFinites("facing", facing);
    }
    for (let axis = 0; axis < 3; axis++) told[at + MEMBER.x + axis] = position[axis];
    const length = Math.sqrt(x * x + z * z);
    if (length === 0) return;
    told[at + MEMBER.sine] = x / length;
    told[at + MEMBER.cosine] = z / length;
  }

  /** Gives a member a faction's colour, in linear RGB, or with `null` its model's own. */
  setColor(member: number, color: Numbers | null): void {
    if (color) requireFinites("color", color);
    const at = this.#indexOf(member) * MEMBER.length + MEMBER.color;
    for (let channel = 0; channel < 3; channel++) this.#told[at + channel] = color?.[channel] ?? -1;
  }

  /** Plays any of the model's clips on a member, in place: once, unless `options` say to loop. */
  play(member: number, clip: string, options?: PlayOptions & { upperBody?: boolean }): void {
    const playhead = this.members[this.#indexOf(member)].layers[options?.upperBody ? 1 : 0];
    if (!playhead) {
      throw new Error(`${this.hero.model.file}: upperBody needs a humanoid, in a Crowd made with upperBody`);
    }
    playhead.play(clip, options);
  }

  /** Returns a member to walking and standing. */
  stop(member: number): void {
    const instance = this.members[this.#indexOf(member)];
    if (instance.layers[0].state !== ROAMING) instance.play(ROAMING);
    if (instance.layers[1]?.state) instance.layers[1].play(null);
  }

  /** @internal It throws if there is no such member. */
  instance(member: number): Instance {
    return this.members[this.#indexOf(member)];
  }

  /** The clip that a member is playing: above the waist, or else on its whole body. */
  action(member: number): string | null {
    const { layers } = this.members[this.#indexOf(member)];
    return layers[1]?.state ?? (layers[0].state === ROAMING ? null : layers[0].state);
  }

  /** @internal Whoever draws it calls this for each view. See `Rates.see`. */
  see(view: CrowdView): Uint8Array {
    return this.#rates.see(view, this.drawn, this.size);
  }

  /** Call it once a frame, after `follow` and before `runtime.update`. */
  update(seconds: number): void {
    requireSeconds(seconds);
    const { members } = this, drawn = this.#asked, asked = this.#told;
    if (this.fullRate) this.#rates.forgetViews();
    this.#rates.update(asked, members.length, seconds);
    const { periods, coarse } = this.#rates;
    for (let index = 0; index < members.length; index++) {
      const member = members[index], playhead = member.layers[0], at = index * MEMBER.length;
      if (Number.isNaN(drawn[at + MEMBER.x])) {
        for (let field = at; field < at + MEMBER.length; field++) drawn[field] = asked[field];
      }
      member.period = periods[index];
      member.isCoarse = coarse[index] === 1;
      if (playhead.finished) member.play(ROAMING);
      if (member.layers.length > 1 && member.layers[1].finished) member.layers[1].play(null);
      if (seconds === 0) continue;
      const x = asked[at + MEMBER.x] - drawn[at + MEMBER.x], z = asked[at + MEMBER.z] - drawn[at + MEMBER.z];
      const speed = Math.sqrt(x * x + z * z) / seconds;
      const sine = asked[at + MEMBER.sine], cosine = asked[at + MEMBER.cosine];
      // For one frame's turn, its sine is as good as its angle.
      const turn = sine * drawn[at + MEMBER.cosine] - cosine * drawn[at + MEMBER.sine];
      const walks = speed < TELEPORT_SPEED && playhead.state === ROAMING;
      member.set("speed", walks ? speed : 0);
      if (walks) member.move(cosine * x - sine * z, 0, sine * x + cosine * z, turn);
    }
    this.#told = this.drawn;
    this.#told.set(asked);
    this.#asked = asked;
    this.drawn = drawn;
    if (this.runtime.sameThread) drawn.set(asked);
  }

  /** Removes every member from the runtime. The hero stays loaded. */
  dispose(): void {
    this.size = 0;
    if (this.sword) this.runtime.remove(this.sword.instance);
  }

  #indexOf(member: number): number {
    if (this.members[member] !== undefined) return member;
    throw new RangeError(`Expected a member from 0 to ${this.size - 1}, found ${member}`);
  }

  #reserve(size: number): void {
    if (size * MEMBER.length <= this.drawn.length) return;
    const length = Math.max(size * MEMBER.length, 2 * this.drawn.length);
    [this.drawn, this.#asked, this.#told] = [this.drawn, this.#asked, this.#told].map((old) =>
      grown(old, length)
    );
  }
}
