import { Color, type ColorRepresentation, type Object3D } from "three";
import type { Vec3 } from "../../math/vector.ts";
import type { PlayOptions } from "../../runtime/playhead.ts";
import { type Point, readPoint } from "../point.ts";
import type { Crowd } from "../../character/crowd/crowd.ts";
import type { FootworkModel } from "../model.ts";
import type { Props } from "./props.ts";

/** Metres that a member with no yaw must move to be turned that way. */
const LEAST_STEP = 1e-4;

const point: Vec3 = [0, 0, 0], way: Vec3 = [0, 0, 0], tint = new Color();

/** One of a crowd. */
export class CrowdMember {
  /** As a pick's `instanceId` gives it. */
  readonly index: number;
  readonly #crowd: Crowd;
  readonly #model: FootworkModel;
  readonly #props: Props;
  readonly #last = Float64Array.of(NaN, NaN);

  /** @internal */
  constructor(index: number, crowd: Crowd, model: FootworkModel, props: Props) {
    this.index = index;
    this.#crowd = crowd;
    this.#model = model;
    this.#props = props;
  }

  /** The clip that it is playing. */
  get action(): string | null {
    return this.#crowd.action(this.index);
  }

  /**
   * It stands there, in the crowd's space, and walks or runs as that place moves. Move it a little in every frame.
   * Without a `yaw` it faces the way that it goes.
   */
  follow(position: Point, yaw?: number): void {
    const last = this.#last;
    readPoint(point, position);
    way[0] = point[0] - last[0];
    way[2] = point[2] - last[1];
    if (!(Math.abs(way[0]) + Math.abs(way[2]) > LEAST_STEP)) way[0] = way[2] = 0;
    this.#crowd.follow(this.index, point, yaw === undefined ? way : yaw);
    last[0] = point[0];
    last[1] = point[2];
  }

  /** Plays a clip, or a role such as "slash", in place: once, unless it is to `loop`. */
  play(clip: string, options?: PlayOptions & { upperBody?: boolean }): void {
    this.#crowd.play(this.index, this.#model.clipNamed(clip), options);
  }

  /** Returns it to walking and standing. */
  stop(): void {
    this.#crowd.stop(this.index);
  }

  /** Colours its faction material, or else its largest. With `null` it has its model's own colour. */
  setColor(color: ColorRepresentation | null): void {
    this.#crowd.setColor(this.index, color === null ? null : tint.set(color).toArray(point));
  }

  /** Holds a morph target at a weight, whatever clips and expressions say. `null` lets it go. */
  setMorph(name: string, weight: number | null): void {
    this.#crowd.instance(this.index).setMorph(name, weight);
  }

  /** Holds a VRM's expression at a weight from 0 to 1. `null` lets it go. */
  setExpression(name: string, weight: number | null): void {
    this.#crowd.instance(this.index).setExpression(name, weight);
  }

  /** Hangs a copy of an object's meshes on a bone, in metres. All who carry one object on one bone are drawn together. */
  carry(prop: Object3D, bone: string): void {
    this.#props.give(this.index, prop, this.#model.nodeNamed(bone));
  }

  /** Lets go of an object that it carries. */
  drop(prop: Object3D): void {
    this.#props.take(this.index, prop);
  }
}
