// Lays out a `Layer` of kernel/assembly/playback/graph.ts, and each of its states when that is first played.
import type { IndexedLayer, IndexedState } from "../../protocol/indexed_graph.ts";
import { type Arena, heap } from "../kernel/arena.ts";
import type { Address } from "../kernel/kernel.ts";
import { EVERY_BIT, LANES, weightPlace } from "../kernel/pose.ts";
import type { Gait } from "../model/gait.ts";
import { isWithin } from "../model/hierarchy.ts";
import type { PackedClip } from "../model/ready_model.ts";
import { planBlendSpace } from "./blend_space.ts";
import { type Facing, planFacing } from "./facing.ts";
import type { PosableModel } from "./posable_model.ts";

/** Which of a `Layer`'s fields are its `groups` and its `sparedGroups`. */
const GROUPS = 1, SPARED_GROUPS = 2;
/** Its last fields, which the kernel fills in. */
const KERNEL_FIELDS = [0, 0, 0];

interface Source {
  clip: PackedClip;
  gait: Gait | null;
  backwards: boolean;
}

export class CompiledLayer {
  readonly address: Address;
  /** No state has more sources. */
  readonly mostSources: number;
  readonly #model: PosableModel;
  readonly #plan: IndexedLayer;
  readonly #arena: Arena;
  readonly #states: Address;
  /** By place: whether its mask has it. */
  readonly #lanes: Uint32Array;
  readonly #facing: Facing | null;

  constructor(model: PosableModel, plan: IndexedLayer, hasBody: boolean, arena: Arena) {
    const { skeleton, anatomy, face } = model,
      { mask, states, additive, keepFacing, weight, weightParameter } = plan;
    this.#model = model;
    this.#plan = plan;
    this.#arena = arena;
    this.#states = arena.allocate(states.length);
    this.mostSources = states.reduce((most, { clips }) => Math.max(most, clips.length), 1);
    this.#facing = keepFacing && mask && !mask.invert && !additive
      ? planFacing(model, mask.node, arena)
      : null;

    const covers = (...nodes: number[]): boolean =>
      !mask ||
      nodes.some((node) => node >= 0 && isWithin(skeleton.hierarchy, node, mask.node)) !== mask.invert;
    const lanes = this.#lanes = new Uint32Array(skeleton.groupCount * LANES);
    skeleton.places.forEach((place, node) => lanes[place] = covers(node) ? EVERY_BIT : 0);
    face?.weights.forEach(({ node }, index) => {
      lanes[weightPlace(skeleton.nodes.length, index)] = covers(node, face.carriers[index]) ? EVERY_BIT : 0;
    });
    const movesFeet = hasBody && !additive && covers(anatomy!.legs[0].ankle);
    this.address = arena.object({
      floats: [weight],
      words: [
        0,
        0,
        weightParameter,
        this.#states,
        this.mostSources,
        mask ? arena.words(lanes) : 0,
        additive,
        movesFeet,
        this.#facing?.address ?? 0,
        ...KERNEL_FIELDS,
      ],
    });
  }

  /** Call it for whatever state a record names. -1 is none. */
  prepare(state: number): void {
    const at = (this.#states >> 2) + state;
    if (state < 0 || heap.words[at] !== 0) return;
    const address = this.#compileState(this.#plan.states[state]);
    heap.words[at] = address;
  }

  /** `turned` are the places whose rotations can differ. */
  countGroups(turned: readonly number[]): void {
    const groupsOf = (has: (place: number) => boolean): number =>
      turned.filter(has).reduce((groups, place) => Math.max(groups, Math.floor(place / LANES) + 1), 0);
    const lanes = this.#lanes, ancestors = this.#facing?.ancestors ?? [], fields = this.address >> 2;
    heap.words[fields + GROUPS] = groupsOf((place) => lanes[place] !== 0 || ancestors.includes(place));
    heap.words[fields + SPARED_GROUPS] = groupsOf((place) => lanes[place] === 0);
  }

  #compileState({ clips, parameters, byDistance, inPlace, smoothing, freeFeet }: IndexedState): Address {
    const arena = this.#arena, sources: Source[] = [];
    const points = clips.map(({ clip: index, at, backwards }) => {
      const ready = this.#model.clips[index], clip = inPlace ? ready.inPlace : ready.original;
      const isGait = parameters.length === 0 ? byDistance : at[0] !== 0 || at[1] !== 0;
      const gait = isGait ? ready.gait : null;
      // A clip that stands at several points is sampled once.
      const known = sources.findIndex((s) => s.clip === clip && s.backwards === backwards && s.gait === gait);
      return { at, source: known >= 0 ? known : sources.push({ clip, gait, backwards }) - 1 };
    });
    const space = sources.length > 1 ? planBlendSpace(points, arena) : 0;
    const right = parameters.length === 2 ? parameters[0] : -1, forward = parameters.at(-1) ?? -1;
    const list = arena.words(sources.map((source) => this.#compileSource(source)));
    const hasGait = sources.some(({ gait }) => gait);
    return arena.object({
      floats: [smoothing],
      words: [space, right, forward, list, sources.length, hasGait, byDistance, freeFeet],
    });
  }

  #compileSource({ clip, gait, backwards }: Source): Address {
    const model = this.#model, { skeleton } = model, copied = model.copyIn(clip);
    const firstKey = this.#plan.additive ? skeleton.createPose(this.#arena) : 0;
    if (firstKey) skeleton.sample(firstKey, copied, clip.start);
    return this.#arena.object({
      doubles: [clip.start, clip.end - clip.start],
      words: [
        copied.base,
        copied.bundles,
        copied.count,
        firstKey,
        gait ? model.copyInGait(gait) : 0,
        backwards,
      ],
    });
  }
}
