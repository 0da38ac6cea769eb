import { V } from "../points";
import { tame } from "../scalars";
import { Record } from "./record";

/** No real frame is shorter, and a speed over so short a one could overflow. */
const SHORTEST_SECONDS = 1e-6;

/** An instance's own motion over the ground since its last record, in its model space. */
@unmanaged
export class Motion {
  move: v128;
  /** Radians to the left. */
  turn: f32;
  seconds: f32;

  /** Metres a second over the ground. */
  get speed(): f32 {
    return this.seconds > 0 ? V.levelLength(this.move) / this.seconds : 0;
  }

  read(record: Record): void {
    this.move = V.of(tame(record.moveX), tame(record.moveY), tame(record.moveZ));
    this.turn = tame(record.turn);
    this.seconds = record.seconds < SHORTEST_SECONDS ? 0 : tame(record.seconds);
  }
}
