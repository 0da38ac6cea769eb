import { HEADER } from "../../protocol/request_layout.ts";

/** An instance's own motion over the ground since its last record, in its model space. */
export class Motion {
  x = 0.0;
  y = 0.0;
  z = 0.0;
  /** Radians to the left. */
  turn = 0.0;
  seconds = 0.0;

  read(packet: Float64Array, at: number): void {
    this.x = packet[at + HEADER.move];
    this.y = packet[at + HEADER.move + 1];
    this.z = packet[at + HEADER.move + 2];
    this.turn = packet[at + HEADER.turn];
    this.seconds = packet[at + HEADER.seconds];
  }
}
