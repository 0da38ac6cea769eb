import { CHAINS } from "../protocol/request_layout.ts";

/** What an instance's chains feel beyond its `move` and the runtime's time. It adds up until a request takes it. */
export class ChainDrive {
  readonly #fields = new Float64Array(CHAINS.length);

  /** Adds the motion that its ground has given it: metres in its model space, and radians to its left. */
  ride(x: number, y: number, z: number, turn: number): void {
    this.#fields[CHAINS.ride] += x;
    this.#fields[CHAINS.ride + 1] += y;
    this.#fields[CHAINS.ride + 2] += z;
    this.#fields[CHAINS.turn] += turn;
  }

  /** Lets its chains swing on while the runtime's clock is held. */
  advance(seconds: number): void {
    this.#fields[CHAINS.seconds] += seconds;
  }

  /** Returns the index after it. */
  pack(packet: Float64Array, at: number): number {
    for (let field = 0; field < CHAINS.length; field++) {
      packet[at++] = this.#fields[field];
      this.#fields[field] = 0;
    }
    return at;
  }
}
