// Every soldier of both armies, in flat arrays, and how one walks among the rest. A soldier only ever steps the way
// that he faces, and never into another, so nobody glides and nobody is pushed.
import { STEP_SECONDS } from "../../mod.ts";
import { FIELD } from "./field.ts";

/** The armies move once in so many of the hero's steps. */
export const STEPS_A_TICK = 6;
export const TICK_SECONDS = STEPS_A_TICK * STEP_SECONDS;

export function ticks(seconds: number): number {
  return Math.round(seconds / TICK_SECONDS);
}

export const OURS = 0, THEIRS = 1;
/** Up to `fight` he counts as standing, and up to `flee` he takes up room. */
export const DUTY = { rank: 0, fight: 1, flee: 2, fallen: 3, gone: 4 } as const;
/** What his sword arm is doing. A `hew` is a strike at the hero, slow enough to be answered. */
export const MOVE = { none: 0, strike: 1, hew: 2, guard: 3, flinch: 4 } as const;
/** His place on the ground, with the sine and cosine of his yaw. */
export const PLACE = { x: 0, z: 1, sine: 2, cosine: 3, length: 4 } as const;
/** In place of a soldier's index. */
export const NOBODY = -1, HERO = -2;

/** Metres. No two soldiers' middles are ever closer than twice this. */
export const SOLDIER_RADIUS = 0.375;
/** Metres a second. */
export const FASTEST = 4.2;

/** Something round that is no soldier, and that soldiers walk round. */
export interface Obstacle {
  x: number;
  z: number;
  radius: number;
}

/** So small that two soldiers cannot be in one cell. */
const CELL = 0.53;
const MARGIN = 10;
const WEST = -FIELD.halfWidth - MARGIN, SOUTH = FIELD.south - MARGIN;
const COLUMNS = Math.ceil(-2 * WEST / CELL), ROWS = Math.ceil((FIELD.wall + MARGIN - SOUTH) / CELL);
/** A walker looks at the five by five cells round a point this far ahead, which hold all that he could step into. */
const LOOK_AHEAD = 0.3, LOOK_CELLS = 2;
/** Metres of clear ground within which he starts to steer round something. */
const WARY = 0.6;
/** Over 1, so that he edges away from what he touches. With so little of his way left, he waits. */
const SHY = 1.08, WEDGED = -0.12;
/** Metres a second, gained or lost in a tick. */
const ACCELERATION = 8 * TICK_SECONDS;
/** The sine and cosine of the most that he turns in a tick. */
const TURN_SINE = 0.28, TURN_COSINE = 0.96;
const WALL_Z = FIELD.wall - 1, GATE_X = FIELD.gateWidth / 2 - SOLDIER_RADIUS;

function cellAt(x: number, z: number): number {
  return ((z - SOUTH) / CELL | 0) * COLUMNS + ((x - WEST) / CELL | 0);
}

function isOnField(x: number, z: number): boolean {
  return Math.abs(x) < FIELD.halfWidth && z > FIELD.south && (z < WALL_Z || Math.abs(x) < GATE_X);
}

export class Soldiers {
  /** Ticks since the battle began. */
  now = 0;
  /** At the end of the present tick and at its start, laid out as `PLACE` says. */
  readonly places: Float64Array;
  readonly previous: Float64Array;
  /** Metres a second. */
  readonly speeds: Float64Array;
  readonly duties: Uint8Array;
  readonly moves: Uint8Array;
  /** The tick in which his move began, or in which he fell. */
  readonly since: Int32Array;
  /** The first tick in which he may strike again. */
  readonly ready: Int32Array;
  /** 1 if the strike that he is making will get past his foe's guard. */
  readonly telling: Uint8Array;
  /** Blows that he can still take. */
  readonly health: Int8Array;
  /** Whom he is after, and how many are after him. */
  readonly foes: Int16Array;
  readonly attackers: Uint8Array;
  readonly companies: Uint8Array;
  readonly obstacles: Obstacle[] = [];
  /** Who is in each cell. */
  readonly #cells = new Int16Array(COLUMNS * ROWS).fill(NOBODY);
  /** For `walk`: x and z from the walker, and the distance to keep, of each thing that is near him. */
  readonly #near = new Float64Array(3 * 64);

  /** The first `size` are ours, and as many again are theirs. */
  constructor(readonly size: number) {
    const count = 2 * size;
    this.places = new Float64Array(count * PLACE.length);
    this.previous = new Float64Array(count * PLACE.length);
    this.speeds = new Float64Array(count);
    this.duties = new Uint8Array(count);
    this.moves = new Uint8Array(count);
    this.since = new Int32Array(count);
    this.ready = new Int32Array(count);
    this.telling = new Uint8Array(count);
    this.health = new Int8Array(count);
    this.foes = new Int16Array(count).fill(NOBODY);
    this.attackers = new Uint8Array(count);
    this.companies = new Uint8Array(count);
  }

  get count(): number {
    return 2 * this.size;
  }

  sideOf(soldier: number): number {
    return soldier < this.size ? OURS : THEIRS;
  }

  x(soldier: number): number {
    return this.places[soldier * PLACE.length + PLACE.x];
  }

  z(soldier: number): number {
    return this.places[soldier * PLACE.length + PLACE.z];
  }

  /** Whether he neither steps nor turns, to speak of, in the present tick. */
  isStill(soldier: number): boolean {
    const { places, previous } = this, sine = soldier * PLACE.length + PLACE.sine;
    const turn = Math.abs(places[sine] - previous[sine]) + Math.abs(places[sine + 1] - previous[sine + 1]);
    return this.speeds[soldier] === 0 && turn < 0.02;
  }

  /** One of `PLACE`'s fields, `share` of the way through the present tick. */
  between(soldier: number, field: number, share: number): number {
    const at = soldier * PLACE.length + field;
    return this.previous[at] + (this.places[at] - this.previous[at]) * share;
  }

  /** Stands him on the field, facing north if `forward` is 1 and south if it is -1. */
  put(soldier: number, x: number, z: number, forward: number): void {
    for (const places of [this.places, this.previous]) places.set([x, z, 0, forward], soldier * PLACE.length);
    this.#cells[cellAt(x, z)] = soldier;
  }

  /** Takes him out of the battle, as `fallen` or `gone`. */
  remove(soldier: number, duty: number): void {
    this.#cells[cellAt(this.x(soldier), this.z(soldier))] = NOBODY;
    this.setFoe(soldier, NOBODY);
    this.duties[soldier] = duty;
    this.speeds[soldier] = 0;
    this.begin(soldier, MOVE.none);
  }

  begin(soldier: number, move: number): void {
    this.moves[soldier] = move;
    this.since[soldier] = this.now;
  }

  setFoe(soldier: number, foe: number): void {
    if (this.foes[soldier] >= 0) this.attackers[this.foes[soldier]]--;
    if (foe >= 0) this.attackers[foe]++;
    this.foes[soldier] = foe;
  }

  /** Fills `out` with all who are on their feet in the square that reaches `metres` from a point, and some beyond. */
  around(out: number[], x: number, z: number, metres: number): number[] {
    out.length = 0;
    const reach = Math.ceil(metres / CELL), column = (x - WEST) / CELL | 0, row = (z - SOUTH) / CELL | 0;
    const west = Math.max(column - reach, 0), east = Math.min(column + reach, COLUMNS - 1);
    for (let each = Math.max(row - reach, 0); each <= Math.min(row + reach, ROWS - 1); each++) {
      for (let cell = each * COLUMNS + west; cell <= each * COLUMNS + east; cell++) {
        if (this.#cells[cell] !== NOBODY) out.push(this.#cells[cell]);
      }
    }
    return out;
  }

  /** Turns him for a tick toward a unit direction. Returns the cosine of the angle that was between them. */
  turn(soldier: number, x: number, z: number): number {
    const { places } = this, at = soldier * PLACE.length;
    const sine = places[at + PLACE.sine], cosine = places[at + PLACE.cosine];
    const aligned = sine * x + cosine * z, turn = cosine * x > sine * z ? TURN_SINE : -TURN_SINE;
    places[at + PLACE.sine] = aligned > TURN_COSINE ? x : sine * TURN_COSINE + cosine * turn;
    places[at + PLACE.cosine] = aligned > TURN_COSINE ? z : cosine * TURN_COSINE - sine * turn;
    return aligned;
  }

  /** Walks him for a tick along a unit direction, at up to `speed`, round whatever is in the way. He comes no
   * nearer to another soldier's middle than `room`. */
  walk(soldier: number, towardX: number, towardZ: number, speed: number, room = 2 * SOLDIER_RADIUS): void {
    const { places, speeds } = this, near = this.#near, at = soldier * PLACE.length;
    const x = places[at + PLACE.x], z = places[at + PLACE.z], end = this.#look(soldier, room);

    let wayX = towardX, wayZ = towardZ;
    for (let each = 0; each < end; each += 3) {
      const ahead = near[each] * towardX + near[each + 1] * towardZ;
      const left = near[each] * towardZ - near[each + 1] * towardX;
      if (ahead <= 0 || Math.abs(left) >= near[each + 2]) continue;
      const squared = ahead * ahead + left * left;
      const closeness = Math.min(1 - (Math.sqrt(squared) - near[each + 2]) / WARY, 1);
      if (closeness <= 0) continue;
      // What would take him into it is turned along it, so that at its edge he goes round.
      const into = closeness * ahead / squared, round = left > 0 ? -into : into;
      wayX += round * near[each + 1] - SHY * into * near[each];
      wayZ -= round * near[each] + SHY * into * near[each + 1];
    }
    const length = Math.sqrt(wayX * wayX + wayZ * wayZ);
    if (length === 0 || wayX * towardX + wayZ * towardZ < WEDGED) return void (speeds[soldier] = 0);
    const aligned = this.turn(soldier, wayX / length, wayZ / length);

    const sine = places[at + PLACE.sine], cosine = places[at + PLACE.cosine];
    const wanted = Math.max(speed * aligned, speeds[soldier] - 2 * ACCELERATION, 0);
    let step = Math.min(wanted, speeds[soldier] + ACCELERATION) * TICK_SECONDS;
    for (let each = 0; each < end; each += 3) {
      const ahead = near[each] * sine + near[each + 1] * cosine;
      const left = near[each] * cosine - near[each + 1] * sine;
      const halfChordSquared = near[each + 2] * near[each + 2] - left * left;
      if (ahead > 0 && halfChordSquared > 0) step = Math.min(step, ahead - Math.sqrt(halfChordSquared));
    }
    const toX = x + sine * step, toZ = z + cosine * step;
    if (step <= 0 || !isOnField(toX, toZ)) return void (speeds[soldier] = 0);
    speeds[soldier] = step / TICK_SECONDS;
    this.#cells[cellAt(x, z)] = NOBODY;
    this.#cells[cellAt(toX, toZ)] = soldier;
    places[at + PLACE.x] = toX;
    places[at + PLACE.z] = toZ;
  }

  /** Lists what is near him, and returns where the list ends. */
  #look(soldier: number, room: number): number {
    const { places, obstacles } = this, near = this.#near, cells = this.#cells, at = soldier * PLACE.length;
    const x = places[at + PLACE.x], z = places[at + PLACE.z];
    const middle = cellAt(
      x + places[at + PLACE.sine] * LOOK_AHEAD,
      z + places[at + PLACE.cosine] * LOOK_AHEAD,
    );
    let end = 0;
    for (let row = middle - LOOK_CELLS * COLUMNS; row <= middle + LOOK_CELLS * COLUMNS; row += COLUMNS) {
      for (let cell = row - LOOK_CELLS; cell <= row + LOOK_CELLS; cell++) {
        const other = cells[cell];
        if (other === NOBODY || other === soldier) continue;
        near[end++] = places[other * PLACE.length + PLACE.x] - x;
        near[end++] = places[other * PLACE.length + PLACE.z] - z;
        near[end++] = room;
      }
    }
    for (let index = 0; index < obstacles.length; index++) {
      const obstacle = obstacles[index], apart = obstacle.radius + SOLDIER_RADIUS;
      if (Math.abs(obstacle.x - x) > apart + WARY || Math.abs(obstacle.z - z) > apart + WARY) continue;
      near[end++] = obstacle.x - x;
      near[end++] = obstacle.z - z;
      near[end++] = apart;
    }
    return end;
  }
}
