// Locking on: the view keeps to one opponent, and a flick of the look passes it to the next on that side.
import { vec3 } from "gl-matrix";
import { castRay, createHit } from "../../collision/queries.ts";
import { RADIANS, wrapAngle } from "../../math/angles.ts";
import { best } from "../../math/expressions.ts";
import { clamp } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import { STEP_SECONDS } from "../intent.ts";
import { wasPressed } from "./controls.ts";
import { bearingTo, distanceTo, type Opponent } from "./duel.ts";
import type { CharacterRecord } from "./record.ts";
import { requestDrawn } from "./weapon.ts";

/** Metres: to take a lock, to keep it, and to pass it on from an opponent who is gone. */
const RANGE = { take: 14, keep: 18, pass: 7 };
/** In choosing, a radian off the view counts as this many metres away. */
const METRES_A_RADIAN = 5;
/** So many degrees switch the target. They fade in `fade` seconds, and the rest of the flick is let by. */
const FLICK = { degrees: 22, fade: 0.25, rest: 0.35 };
/** The view closes on its target with this time constant, at up to so many degrees a second. */
const FOLLOW = { seconds: 0.1, speed: 480 };
const EYE_HEIGHT = 1.2;

const obstacle = createHit();
const eye: Vec3 = [0, 0, 0];
const line: Vec3 = [0, 0, 0];

/** Whether nothing solid is between his chest and an opponent's. */
export function canSee({ position, surroundings }: CharacterRecord, opponent: Opponent): boolean {
  vec3.set(eye, position[0], position[1] + EYE_HEIGHT, position[2]);
  return !castRay(obstacle, surroundings.solids, eye, vec3.subtract(line, opponent.position, position));
}

/** Radians to the left of the view. */
function turnTo({ position, view }: CharacterRecord, opponent: Opponent): number {
  return wrapAngle(bearingTo(position, opponent) - view.yaw);
}

/** The opponent in sight who is nearest to him and to the middle of his view, among those that `counts` allows. */
export function chooseOpponent(
  character: CharacterRecord,
  range: number,
  counts: (turn: number, opponent: Opponent) => boolean = () => true,
): Opponent | null {
  return best(character.duel.opponents, (opponent) => {
    const distance = vec3.distance(character.position, opponent.position), turn = turnTo(character, opponent);
    const isOpen = distance <= range && counts(turn, opponent) && canSee(character, opponent);
    return isOpen ? -distance - METRES_A_RADIAN * Math.abs(turn) : -Infinity;
  }) ?? null;
}

/** Takes, passes on or lets go of the lock. `lookRight` is this step's look, in degrees. */
export function stepLock(character: CharacterRecord, lookRight: number): void {
  const { duel, controls, position, locomotion } = character, { target } = duel;
  if (locomotion.state === "dead") duel.target = null;
  else if (wasPressed(controls.lock)) {
    duel.target = target ? null : chooseOpponent(character, RANGE.take);
    duel.flick = 0;
    // The hand that aimed at him is still moving.
    duel.flickRest = FLICK.rest;
    if (duel.target) requestDrawn(character);
  } else if (!target) return;
  else if (!duel.opponents.includes(target)) duel.target = chooseOpponent(character, RANGE.pass);
  else if (distanceTo(position, target) > RANGE.keep) duel.target = null;
  else followFlick(character, lookRight);
}

function followFlick(character: CharacterRecord, lookRight: number): void {
  const { duel } = character;
  duel.flickRest -= STEP_SECONDS;
  duel.flick = duel.flickRest > 0 ? 0 : duel.flick * (1 - STEP_SECONDS / FLICK.fade) + lookRight;
  if (Math.abs(duel.flick) < FLICK.degrees) return;
  const isThatWay = (turn: number, each: Opponent): boolean => each !== duel.target && turn * duel.flick < 0;
  duel.target = chooseOpponent(character, RANGE.take, isThatWay) ?? duel.target;
  duel.flickRest = FLICK.rest;
}

/** Turns the view toward his target, for one step. */
export function followTarget(character: CharacterRecord): void {
  const { target } = character.duel;
  if (!target) return;
  const most = FOLLOW.speed * RADIANS * STEP_SECONDS;
  const turn = clamp(turnTo(character, target) * STEP_SECONDS / FOLLOW.seconds, -most, most);
  character.view.yaw += turn;
  character.viewCarried += turn;
}
