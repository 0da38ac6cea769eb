import { StepClock } from "./clock.ts";

/** For a runtime that poses on the calling thread. No pose is asked for ahead, so a frame is as of its own end. */
export class PresentClock extends StepClock {
  override tick(seconds: number): number {
    return super.tick(seconds) + super.tick(0);
  }
}
