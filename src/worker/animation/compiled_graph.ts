import type { IndexedGraph } from "../../protocol/indexed_graph.ts";
import { SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { HEADER, PLAYHEAD, recordLength } from "../../protocol/request_layout.ts";
import { Arena, heap } from "../kernel/arena.ts";
import { type Address, kernel } from "../kernel/kernel.ts";
import { LANES } from "../kernel/pose.ts";
import { MATRIX_BYTES } from "../kernel/steps.ts";
import { CompiledLayer } from "./compiled_layer.ts";
import { Pool } from "./pool.ts";
import type { PosableModel } from "./posable_model.ts";

/** Past this, a number's square overflows a pose's floats. */
const LARGEST = 1e18;
/** Scratch poses in a `Graph`, after its result. */
const SCRATCH_POSES = 6;

/** What all of a graph's instances share. It is a `Graph` of kernel/assembly/playback/graph.ts. */
export class CompiledGraph {
  /** Holds all of its kernel memory. */
  readonly arena: Arena = new Arena();
  readonly address: Address;
  readonly model: PosableModel;
  readonly plan: IndexedGraph;
  readonly hasBody: boolean;
  /** It cannot if anything in it needs a fine node's global. */
  readonly canBeCoarse: boolean;
  readonly recordLength: number;
  readonly playbackBytes: number;
  /** Of the instance that is being posed: its record, its local pose, and its block as that is put together. */
  readonly record: Address;
  readonly result: Address;
  readonly block: Address;
  readonly #bones: Address;
  readonly #layers: CompiledLayer[];
  readonly #spareEntries: Pool;
  readonly #spareOffsets: Pool;
  /** It is kept so that copying a block out allocates nothing, and is empty once the kernel's memory has grown. */
  #blockView: Float32Array = new Float32Array();
  /** How many places were turned when the layers' groups were counted. */
  #turnedCount = -1;

  constructor(model: PosableModel, plan: IndexedGraph) {
    const { arena } = this, { skeleton } = model, { bones, dampings, procedural, chains } = plan;
    this.model = model;
    this.plan = plan;
    this.hasBody = procedural && model.bodyPlan !== null;
    this.canBeCoarse = !procedural && !chains && model.canBeCoarse(bones);
    this.recordLength = recordLength(plan);
    this.record = arena.allocate(2 * this.recordLength);
    this.result = skeleton.createPose(arena);
    this.block = arena.allocate(plan.slotCount * SLOT_FLOATS);
    this.#bones = skeleton.listNodes(bones, arena);

    const layers = this.#layers = plan.layers.map((layer) =>
      new CompiledLayer(model, layer, this.hasBody, arena)
    );
    const mostSources = Math.max(1, ...layers.map(({ mostSources }) => mostSources));
    const difference = (): Address => skeleton.createDifference(arena);
    this.#spareEntries = new Pool(arena, () => arena.allocate(kernel.entryBytes(mostSources) / 4));
    this.#spareOffsets = new Pool(arena, () => arena.words([0, difference(), difference(), 0, 0, 0]));
    this.address = arena.object({
      words: [
        this.result,
        ...Array.from({ length: SCRATCH_POSES }, () => skeleton.createPose(arena)),
        skeleton.rest,
        skeleton.layouts.upTo(0),
        arena.words(layers.map(({ address }) => address)),
        layers.length,
        arena.floats(dampings),
        dampings.length,
        arena.allocate(mostSources + LANES),
        this.record,
        this.#spareEntries.address,
        this.#spareOffsets.address,
        this.hasBody,
      ],
    });
    this.playbackBytes = kernel.layOut(this.address);
  }

  /** Copies in the record at `at`, and allocates whatever the kernel may need for it. */
  takeRecord(packet: Float64Array, at: number): void {
    const { doubles } = heap, first = this.record >> 3, layers = this.#layers;
    for (let field = 0; field < this.recordLength; field++) {
      // One NaN in a spring, a phase or a foot's lock would stay there for good, so none gets that far.
      if (!(Math.abs(packet[at + field]) < LARGEST)) packet[at + field] = 0;
      doubles[first + field] = packet[at + field];
    }
    for (let index = 0; index < layers.length; index++) {
      layers[index].prepare(packet[at + HEADER.length + index * PLAYHEAD.length + PLAYHEAD.state] | 0);
    }
    this.#spareEntries.fillTo(layers.length);
    this.#spareOffsets.fillTo(1);

    // Any graph of the model may have copied in a clip that turns more.
    const { turned } = this.model.skeleton.layouts;
    if (this.#turnedCount === turned.size) return;
    this.#turnedCount = turned.size;
    for (const layer of layers) layer.countGroups([...turned]);
  }

  /** Adds the bones' globals, as pose_layout.ts has them. The block that it gives is good until the next is begun. */
  completeBlock(): Float32Array {
    const { block, plan: { slotCount, bones: { length } } } = this;
    if (length > 0) {
      kernel.gather(
        block + (slotCount - length) * MATRIX_BYTES,
        this.model.skeleton.globals,
        this.#bones,
        length,
      );
    }
    if (this.#blockView.length === 0) {
      this.#blockView = heap.floats.subarray(block >> 2, (block >> 2) + slotCount * SLOT_FLOATS);
    }
    return this.#blockView;
  }
}
