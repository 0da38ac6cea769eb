import { sub } from "../lanes";
import { endOf } from "../parts";
import { Footing } from "../playback/footing";
import { Motion } from "../playback/motion";
import { BodyRecord } from "../playback/record";
import { V } from "../points";
import { tame } from "../scalars";

/** What one foot is told, in model space. */
@unmanaged
export class FootBrief {
  /** The ground under it is y = height + slope . point. */
  slope: v128;
  /** A wall's level normal, or zeros, and the origin's distance from it. */
  wall: v128;
  wallDistance: f32;
  height: f32;
  /** From 0 to 1: whether the graph lets it be on the ground, and how far up the arc of a gait's swing it is. */
  contact: f32;
  swing: f32;

  setGround(height: f64, slopeX: f64, slopeZ: f64): void {
    this.height = tame(height);
    this.slope = V.of(tame(slopeX), 0, tame(slopeZ));
  }

  setWall(x: f64, z: f64, distance: f64): void {
    this.wall = V.of(tame(x), 0, tame(z));
    this.wallDistance = tame(distance);
  }
}

/** All that a body is told in a frame, in model space. Two `FootBrief`s follow it. */
@unmanaged
export class Brief extends Motion {
  /** As in a request's `BODY`. */
  lookAt: v128;
  look: f32;
  reach: f32;
  matched: f32;
  grounded: f32;
  /** As in the pose's `Footing`. */
  planted: f32;
  gait: f32;
  /** Of the turn. */
  private cosine: f32;
  private sine: f32;

  /** 0 is the left. */
  foot(side: usize): FootBrief {
    return changetype<FootBrief>(endOf(this) + side * offsetof<FootBrief>());
  }

  /** Call it after `read`. */
  complete(record: BodyRecord, footing: Footing): void {
    this.lookAt = V.of(tame(record.lookAtX), tame(record.lookAtY), tame(record.lookAtZ));
    this.look = tame(record.look);
    this.reach = tame(record.reach);
    this.matched = tame(record.matched);
    this.grounded = record.grounded === 1 ? 1 : 0;
    this.planted = footing.planted;
    this.gait = footing.gait;
    this.cosine = Mathf.cos(this.turn);
    this.sine = Mathf.sin(this.turn);

    const left = this.foot(0), right = this.foot(1), feet = footing.feet;
    left.setGround(record.leftHeight, record.leftSlopeX, record.leftSlopeZ);
    left.setWall(record.leftWallX, record.leftWallZ, record.leftWallDistance);
    left.contact = f32x4.extract_lane(feet, 0);
    left.swing = f32x4.extract_lane(feet, 2);
    right.setGround(record.rightHeight, record.rightSlopeX, record.rightSlopeZ);
    right.setWall(record.rightWallX, record.rightWallZ, record.rightWallDistance);
    right.contact = f32x4.extract_lane(feet, 1);
    right.swing = f32x4.extract_lane(feet, 3);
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
