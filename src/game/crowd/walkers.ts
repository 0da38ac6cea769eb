// What each member of a crowd is doing, and where it goes. All of it is in flat arrays, and no motor is run.
import { GOLDEN_STEP } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { SlashTiming } from "../../protocol/hero.ts";
import type { OpenGround } from "./ground.ts";
import { MAX_CROWD } from "./size.ts";

export const ACTIVITY = { stand: 0, walk: 1, run: 2, slash: 3, slash2: 4 } as const;

/** A member's place in the world, with the sine and cosine of its yaw. */
export const PLACE = { x: 0, y: 1, z: 2, sine: 3, cosine: 4, length: 5 } as const;

export const MOTION = {
  /** Metres a second, which its gait is chosen by. */
  speed: 0,
  /** From `places` to the next frame's: radians turned to the left, and then metres gone forward. */
  turn: 1,
  distance: 2,
  wantedSpeed: 3,
  /** Radians a second: as it is, and as it would be with nothing in the way. */
  turnRate: 4,
  drift: 5,
  /** Seconds until it does something else. */
  remaining: 6,
  /** Those of its cell, along x and z. The grid is too large to look them up in for every step. */
  slopes: 7,
  length: 9,
} as const;

/** By activity, up to `run`: the least and the most metres a second, and seconds for which it lasts. */
const PACES = [
  { slowest: 0, fastest: 0, shortest: 0.9, longest: 2.6 },
  { slowest: 1.1, fastest: 1.8, shortest: 2, longest: 6 },
  { slowest: 3.2, fastest: 4.7, shortest: 1.5, longest: 4 },
];
/** By activity: what may follow it, each as likely as the others. A slash starts only from rest. */
const SEQUELS = (({ stand, walk, run, slash, slash2 }) => [
  [walk, walk, run, slash, slash],
  [stand, stand, walk, run],
  [stand, walk],
  [slash2, slash2, stand],
  [stand],
])(ACTIVITY);

/** Metres a second, each second. */
const ACCELERATION = 7;
/** Radians a second: the widest wander, and a turn away from something. */
const DRIFT = 0.5, SWERVE = 2.6;
/** Seconds that a change of turn rate takes. */
const TURN_RESPONSE = 0.15;
/** A member looks this many metres ahead for what to slow for, and this many seconds further for what to turn from. */
const NEAR = 1.1, FORESIGHT = 0.35;
const SHUFFLE_SPEED = 0.7;
/** Metres: less than a cell, so that none is jumped; and the most that one step may rise or drop. */
const LONGEST_STEP = 0.9, HIGHEST_STEP = 0.25;

/** Open cells for each member, and those round the spawn that start empty. */
const CELLS_EACH = 5, CLEARING = 30;
const FEWEST_CELLS = 200;
/** Random numbers are drawn ahead, so many of them, because a call that returns a fraction may allocate it. */
const DICE = 32749;

const point = new Float64Array(3);

/** How much open ground a crowd would like. */
export function cellsWanted(count: number): number {
  return count === 0 ? 0 : Math.max(CLEARING + count * CELLS_EACH, FEWEST_CELLS);
}

export class Walkers {
  count = 0;
  /** In the frame being drawn, laid out as `PLACE` says. */
  places: Float64Array = new Float64Array(MAX_CROWD * PLACE.length);
  readonly motions: Float64Array = new Float64Array(MAX_CROWD * MOTION.length);
  readonly activities: Uint8Array = new Uint8Array(MAX_CROWD);
  /** In the frame after. */
  planned: Float64Array = new Float64Array(MAX_CROWD * PLACE.length);
  readonly #cells = new Int32Array(MAX_CROWD);
  /** By cell: how many stand in it. */
  readonly #occupants: Uint16Array;
  #heroCell = 0;
  readonly #dice: Float64Array;
  #nextDie = 0;
  /** The length of the frame being planned. As an argument, it too might be allocated for each call. */
  #seconds = 0;

  /** `random` gives numbers from 0 up to 1. */
  constructor(readonly ground: OpenGround, readonly slashes: readonly SlashTiming[], random: () => number) {
    this.#occupants = new Uint16Array(ground.open.length);
    this.#occupants[this.#heroCell]++;
    this.#dice = Float64Array.from({ length: DICE }, random);
  }

  /** Adds or removes members at the outside, or all over once the ground is full. With no open ground there are none. */
  resize(count: number): void {
    const { cells } = this.ground;
    while (this.count > count) this.#occupants[this.#cells[--this.count]]--;
    const clearing = cells.length > 2 * CLEARING ? CLEARING : 0;
    const room = cells.length - clearing;
    while (this.count < count && cells.length > 0) {
      const outermost = (this.count + this.#dice[this.#roll()]) * CELLS_EACH;
      const rank = outermost < room ? outermost : this.count * GOLDEN_STEP % 1 * room;
      this.#place(this.count++, cells[clearing + Math.floor(rank)]);
    }
  }

  /** Moves on to the frame that was last planned, and plans the one `seconds` after it. */
  advance(seconds: number, hero: Vec3): void {
    [this.places, this.planned] = [this.planned, this.places];
    this.#occupants[this.#heroCell]--;
    point.set(hero);
    this.#occupants[this.#heroCell = this.ground.cellAt(point, 0)]++;
    this.#seconds = seconds;
    for (let member = 0; member < this.count; member++) {
      if ((this.motions[member * MOTION.length + MOTION.remaining] -= seconds) < 0) this.#choose(member);
      if (this.activities[member] >= ACTIVITY.slash) this.#lunge(member);
      else this.#steer(member);
      this.#move(member);
    }
  }

  #roll(): number {
    return this.#nextDie = (this.#nextDie + 1) % DICE;
  }

  #place(member: number, cell: number): void {
    const roll = (): number => this.#dice[this.#roll()];
    const [centreX, , centreZ] = this.ground.centreOf(cell);
    const x = centreX + 0.9 * (roll() - 0.5), z = centreZ + 0.9 * (roll() - 0.5), yaw = 2 * Math.PI * roll();
    const place = Float64Array.of(x, 0, z, Math.sin(yaw), Math.cos(yaw));
    this.ground.settle(place, 0, cell);
    for (const places of [this.places, this.planned]) places.set(place, member * PLACE.length);
    // Each sets off at its own moment, which is what puts their strides out of step.
    this.motions.fill(0, member * MOTION.length, (member + 1) * MOTION.length);
    this.motions[member * MOTION.length + MOTION.remaining] = roll();
    this.ground.readSlopes(this.motions, member * MOTION.length + MOTION.slopes, cell);
    this.activities[member] = ACTIVITY.stand;
    this.#occupants[this.#cells[member] = cell]++;
  }

  #choose(member: number): void {
    const { motions } = this, dice = this.#dice, at = member * MOTION.length;
    const sequels = SEQUELS[this.activities[member]];
    const activity = this.activities[member] = sequels[dice[this.#roll()] * sequels.length | 0];
    if (activity >= ACTIVITY.slash) {
      motions[at + MOTION.remaining] = this.slashes[activity - ACTIVITY.slash].duration;
      return;
    }
    const { slowest, fastest, shortest, longest } = PACES[activity];
    motions[at + MOTION.wantedSpeed] = slowest + dice[this.#roll()] * (fastest - slowest);
    motions[at + MOTION.remaining] = shortest + dice[this.#roll()] * (longest - shortest);
    motions[at + MOTION.drift] = activity === ACTIVITY.stand ? 0 : (2 * dice[this.#roll()] - 1) * DRIFT;
  }

  /** Turns from walls and from others, always to the same side so that a corner does not trap it. */
  #steer(member: number): void {
    const { motions } = this, seconds = this.#seconds, at = member * MOTION.length;
    const speed = motions[at + MOTION.speed];
    let wantedSpeed = motions[at + MOTION.wantedSpeed], wantedRate = motions[at + MOTION.drift];
    if (wantedSpeed > 0) {
      const isNearClear = this.#isClear(member, false);
      if (!isNearClear) wantedSpeed = SHUFFLE_SPEED;
      if (!isNearClear || !this.#isClear(member, true)) wantedRate = member & 1 ? SWERVE : -SWERVE;
    }
    const change = Math.min(Math.max(wantedSpeed - speed, -ACCELERATION * seconds), ACCELERATION * seconds);
    const rate = motions[at + MOTION.turnRate];
    motions[at + MOTION.speed] = speed + change;
    motions[at + MOTION.distance] = Math.min((speed + change) * seconds, LONGEST_STEP);
    motions[at + MOTION.turnRate] = wantedSpeed + speed === 0
      ? 0
      : rate + (wantedRate - rate) * Math.min(seconds / TURN_RESPONSE, 1);
    motions[at + MOTION.turn] = motions[at + MOTION.turnRate] * seconds;
  }

  #isClear(member: number, looksFar: boolean): boolean {
    const { places } = this, from = member * PLACE.length;
    const metres = NEAR + (looksFar ? FORESIGHT * this.motions[member * MOTION.length + MOTION.speed] : 0);
    point[0] = places[from + PLACE.x] + places[from + PLACE.sine] * metres;
    point[2] = places[from + PLACE.z] + places[from + PLACE.cosine] * metres;
    const cell = this.ground.cellAt(point, 0);
    return this.ground.open[cell] === 1 && (this.#occupants[cell] === 0 || cell === this.#cells[member]);
  }

  /** Puts back the forward travel that was taken out of a slash's clip. */
  #lunge(member: number): void {
    const { motions } = this, at = member * MOTION.length;
    const { duration, motion: { samples } } = this.slashes[this.activities[member] - ACTIVITY.slash];
    const spans = samples.length / 3 - 1;
    const span = Math.min((1 - motions[at + MOTION.remaining] / duration) * spans | 0, spans - 1);
    const speed = spans > 0 && duration > 0
      ? (samples[span * 3 + 4] - samples[span * 3 + 1]) * spans / duration
      : 0;
    motions[at + MOTION.distance] = Math.min(Math.max(speed * this.#seconds, -LONGEST_STEP), LONGEST_STEP);
    motions[at + MOTION.speed] = motions[at + MOTION.turn] = 0;
  }

  /** Others are only steered round, but a step off open ground is never taken. */
  #move(member: number): void {
    const { motions, places, ground } = this, planned = this.planned;
    const at = member * MOTION.length, from = member * PLACE.length;
    for (let field = from; field < from + PLACE.length; field++) planned[field] = places[field];
    const turn = motions[at + MOTION.turn], distance = motions[at + MOTION.distance];
    if (turn !== 0) {
      // Exactly a rotation, and for a frame's turn so nearly by `turn` that sin and cos would be wasted.
      const half = turn / 2, scale = 1 / (1 + half * half);
      const sine = turn * scale, cosine = (1 - half * half) * scale;
      planned[from + PLACE.sine] = places[from + PLACE.sine] * cosine + places[from + PLACE.cosine] * sine;
      planned[from + PLACE.cosine] = places[from + PLACE.cosine] * cosine - places[from + PLACE.sine] * sine;
    }
    if (distance === 0) return;

    const x = planned[from + PLACE.sine] * distance, z = planned[from + PLACE.cosine] * distance;
    point[0] = places[from + PLACE.x] + x;
    point[1] = places[from + PLACE.y] + motions[at + MOTION.slopes] * x + motions[at + MOTION.slopes + 1] * z;
    point[2] = places[from + PLACE.z] + z;
    const cell = ground.cellAt(point, 0);
    if (cell === this.#cells[member] || this.#enter(member, cell)) {
      for (let axis = 0; axis < 3; axis++) planned[from + axis] = point[axis];
    } else motions[at + MOTION.speed] = motions[at + MOTION.distance] = 0;
  }

  /** Moves a member into the cell of `point`, and puts that on its ground, unless the step cannot be taken. */
  #enter(member: number, cell: number): boolean {
    const { ground } = this;
    ground.settle(point, 0, cell);
    const rise = point[1] - this.places[member * PLACE.length + PLACE.y];
    if (ground.open[cell] === 0 || Math.abs(rise) > HIGHEST_STEP) return false;
    ground.readSlopes(this.motions, member * MOTION.length + MOTION.slopes, cell);
    this.#occupants[this.#cells[member]]--;
    this.#occupants[this.#cells[member] = cell]++;
    return true;
  }
}
