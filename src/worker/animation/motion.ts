import { HEADER } from "../../protocol/request_layout.ts";
import type { Vector } from "../../math/frame_vectors.ts";

/** An instance's own motion over the ground since its last record, in its model space. */
export class Motion {
  x = 0.0;
  y = 0.0;
  z = 0.0;
  /** Radians to the left. */
  turn = 0.0;
  seconds = 0.0;
  #cosine = 1.0;
  #sine = 0.0;

  read(packet: Float64Array, at: number): void {
    this.x = packet[at + HEADER.move];
    this.y = packet[at + HEADER.move + 1];
    this.z = packet[at + HEADER.move + 2];
    this.turn = packet[at + HEADER.turn];
    this.seconds = packet[at + HEADER.seconds];
    this.#cosine = this.turn === 0 ? 1 : Math.cos(this.turn);
    this.#sine = this.turn === 0 ? 0 : Math.sin(this.turn);
  }

  /** Keeps a direction as it is over the ground, as the model space turns. */
  keepHeading(direction: Vector): void {
    const x = this.#cosine * direction[0] - this.#sine * direction[2];
    direction[2] = this.#sine * direction[0] + this.#cosine * direction[2];
    direction[0] = x;
  }

  /** Keeps a point where it is on the ground, as the model space moves on. */
  leaveBehind(point: Vector): void {
    this.keepHeading(point);
    point[0] -= this.x;
    point[2] -= this.z;
  }
}
