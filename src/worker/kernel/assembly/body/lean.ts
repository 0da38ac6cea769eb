import { add, sub } from "../lanes";
import { UP, V } from "../points";
import { Brief } from "./brief";
import { clamp, lesser } from "../scalars";
import { follow, kicked, Spring, valueOf } from "../spring";

/** Of the angle at which a body would really balance. The whole of it looks like falling over. */
const SHARE: f32 = 0.18;
const GRAVITY: f32 = 9.8;
/** The tangent of 13 degrees. */
const STEEPEST: f32 = 0.23087;
/** Per second: how fast the remembered velocity follows the real one. Their difference is the acceleration. */
const MEMORY: f32 = 20;
/** It swings a little past upright, as a body settles. */
const RESPONSE: f32 = 0.45, HERTZ: f32 = 2;
/** In leg lengths: how far the knees give at the steepest lean. It takes these seconds. */
const DEEPEST: f32 = 0.11, SINK_RESPONSE: f32 = 0.3;
/** For each m/s that he lands with, up to the last: how fast he sinks, in leg lengths a second, and tips forward. */
const GIVE: f32 = 0.55, TIP: f32 = 0.22, HARDEST: f32 = 13;

/** Leans a body into its acceleration, which takes in its turns, and bends its knees to that and to a landing. */
@unmanaged
export class Lean {
  private x: Spring;
  private z: Spring;
  /** In leg lengths. */
  sink: Spring;
  private velocity: v128;
  private fallSpeed: f32;

  /** Metres to the left and forward, for each metre of height. */
  get slope(): v128 {
    return V.of(valueOf(this.x), 0, valueOf(this.z));
  }

  get rotation(): v128 {
    return V.arcBetween(UP, add(UP, this.slope));
  }

  update(brief: Brief): void {
    const seconds = brief.seconds;
    if (seconds <= 0) return;
    const velocity = V.scale(brief.move, 1 / seconds), remembered = brief.keepHeading(this.velocity);
    const change = V.scale(sub(V.withY(velocity, 0), remembered), 1 - Mathf.exp(-MEMORY * seconds));
    const size = V.length(change);
    // Left to dwindle, it would become a subnormal float, which some processors are very slow with.
    this.velocity = size < 1e-6 ? V.withY(velocity, 0) : add(remembered, change);

    // It does only what the clips have left undone.
    const weight = brief.grounded * brief.planted * (1 - brief.matched);
    const slope = weight * lesser(SHARE * size / seconds / GRAVITY, STEEPEST),
      impact = weight * this.fallSpeed;
    this.fallSpeed = brief.grounded ? 0 : clamp(-V.y(velocity), 0, HARDEST);
    this.x = follow(this.x, V.x(change) * slope / size, RESPONSE, seconds, HERTZ);
    this.z = follow(kicked(this.z, TIP * impact), V.z(change) * slope / size, RESPONSE, seconds, HERTZ);
    const depth = DEEPEST * (slope / STEEPEST) * (slope / STEEPEST);
    this.sink = follow(kicked(this.sink, GIVE * impact), depth, SINK_RESPONSE, seconds);
  }
}
