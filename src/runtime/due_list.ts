import { FRAME, packetOf } from "../protocol/request_layout.ts";
import type { Instance } from "./instance.ts";
import type { Parcels } from "./parcels.ts";

/** The instances of one period that a request is to pose. */
export class DueList {
  count = 0;
  /** It keeps its length, so that filling it allocates nothing. */
  readonly #instances: (Instance | null)[] = [];
  #packetLength = 0;
  #slotCount = 0;

  constructor(readonly period: number) {}

  add(instance: Instance): void {
    this.#instances[this.count++] = instance;
    this.#packetLength += instance.graph.recordLength;
    this.#slotCount += instance.graph.slotCount;
  }

  /** Empties it into a new parcel, whose packet also names the instances that are `gone`. */
  pack(parcels: Parcels, gone: readonly number[]): void {
    let at = FRAME.length + gone.length, slot = 0;
    const parcel = parcels.add(this.period, at + this.#packetLength, this.#slotCount);
    const packet = packetOf(parcel.poses);
    packet[FRAME.goneCount] = gone.length;
    if (gone.length > 0) packet.set(gone, FRAME.length);
    for (let index = 0; index < this.count; index++) {
      const instance = this.#instances[index]!;
      this.#instances[index] = null;
      at = instance.pack(packet, at, parcel, slot);
      slot += instance.graph.slotCount;
    }
    this.count = this.#packetLength = this.#slotCount = 0;
  }
}
