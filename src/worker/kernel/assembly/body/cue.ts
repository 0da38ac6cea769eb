import { all, setVector, sub, VECTOR, vector } from "../lanes";
import { V } from "../points";

/** No real number in a cue is larger, and no real frame shorter. Beyond them, products could overflow a float. */
const LARGEST: f32 = 1e6, SHORTEST_SECONDS: f32 = 1e-6;

/** What one foot is told, in model space. */
@unmanaged
export class FootCue {
  /** The ground under it is y = height + slopeX x + slopeZ z. */
  height: f32;
  slopeX: f32;
  slopeZ: f32;
  /** A wall's level normal, or zeros, and the origin's distance from it. */
  wallX: f32;
  wallZ: f32;
  wallDistance: f32;
  /** From 0 to 1: whether the graph lets it be on the ground, and how far up the arc of a gait's swing it is. */
  contact: f32;
  swing: f32;

  get slope(): v128 {
    return V.of(this.slopeX, 0, this.slopeZ);
  }
}

/** All that a body is told in a frame, in model space. Two `FootCue`s follow it. Written by animation/body/body.ts. */
@unmanaged
export class Cue {
  /** Metres and radians to the left that it has moved over its ground, in these seconds. */
  move: v128;
  turn: f32;
  seconds: f32;
  /** Of the turn, from `prepare`. */
  private cosine: f32;
  private sine: f32;
  /** As in a request's `BODY`. */
  lookAt: v128;
  look: f32;
  reach: f32;
  matched: f32;
  grounded: f32;
  /** As in the pose's `Footing`. */
  planted: f32;
  gait: f32;
  /** As in the playback's `Stride`. */
  twist: f32;
  strideAxis: f32;
  strideScale: f32;
  bound: f32;
  flight: f32;

  /** 0 is the left. */
  foot(side: usize): FootCue {
    return changetype<FootCue>(changetype<usize>(this) + offsetof<Cue>() + side * offsetof<FootCue>());
  }

  /** Metres a second over the ground. */
  get speed(): f32 {
    return this.seconds > 0 ? V.levelLength(this.move) / this.seconds : 0;
  }

  prepare(): void {
    const first = changetype<usize>(this);
    for (let at = first; at < changetype<usize>(this.foot(2)); at += VECTOR) {
      setVector(at, 0, f32x4.pmax(f32x4.pmin(vector(at, 0), all(LARGEST)), all(-LARGEST)));
    }
    if (this.seconds < SHORTEST_SECONDS) this.seconds = 0;
    this.cosine = Mathf.cos(this.turn);
    this.sine = Mathf.sin(this.turn);
  }

  /** Keeps a direction as it is over the ground, as the model space turns. */
  keepHeading(direction: v128): v128 {
    const x = V.x(direction), z = V.z(direction), cosine = this.cosine, sine = this.sine;
    return V.of(cosine * x - sine * z, V.y(direction), sine * x + cosine * z);
  }

  /** Keeps a point where it is on the ground, as the model space moves on. */
  leaveBehind(point: v128): v128 {
    return sub(this.keepHeading(point), V.withY(this.move, 0));
  }
}
