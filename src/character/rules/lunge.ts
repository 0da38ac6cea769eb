// A blow at an opponent turns to him and closes the last of the distance, so that short arms land it too.
import { vec3 } from "gl-matrix";
import { createHit } from "../../collision/queries.ts";
import { RADIANS } from "../../math/angles.ts";
import { clamp } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import { STEP_SECONDS } from "../intent.ts";
import { furthestCut } from "./blade.ts";
import { bearingTo, distanceTo, HUMAN, type Opponent } from "./duel.ts";
import { chooseOpponent } from "./lock.ts";
import type { CharacterRecord } from "./record.ts";
import { followTravel, planLunge } from "./travel.ts";
import { secondsToCut, slashTiming } from "./weapon.ts";

/** A blow goes for an opponent within these metres, and, unless he is locked on, these degrees of the view. */
const AIM = { range: 3.6, arc: 65 };
/** A lunge covers at most these metres, in the last seconds before the blade arrives, at up to this speed. */
const LUNGE = { metres: 2, seconds: 0.26, speed: 8 };
/** It ends with the opponent's middle at this share of the blade's reach. */
const DEPTH = 0.9;
/** It stops where there is no floor this far ahead, within this height of his own. */
const FOOTING = { ahead: 0.4, height: 0.6 };

const ground = createHit();
const ahead: Vec3 = [0, 0, 0];

/** Whom a blow that began now would go for. */
export function foeOf(character: CharacterRecord): Opponent | null {
  const { target } = character.duel;
  if (!target) return chooseOpponent(character, AIM.range, (turn) => Math.abs(turn) < AIM.arc * RADIANS);
  return vec3.distance(character.position, target.position) <= AIM.range ? target : null;
}

/** Call it as a blow begins. The clip gives his turn and sway, and `closeIn` his advance. */
export function startLunge(character: CharacterRecord, at: Opponent): void {
  const slash = slashTiming(character)!;
  character.duel.lunge = { at, metres: LUNGE.metres };
  character.travel = planLunge(slash.motion, 0, bearingTo(character.position, at), slash.active[1]);
}

/** Sets his velocity and heading for a step of the lunge. Once the blade is cutting, he no longer turns. */
export function closeIn(character: CharacterRecord): void {
  const { position, velocity, weapon, surroundings, motor } = character;
  const travel = character.travel!, lunge = character.duel.lunge!, slash = slashTiming(character)!;
  const toCut = secondsToCut(character);
  if (toCut > 0) travel.direction = bearingTo(position, lunge.at);
  travel.seconds = weapon.seconds - STEP_SECONDS;
  const { reach, aside, seconds } = furthestCut(slash);
  // A chop that falls to one side of him would miss a man in front.
  character.heading = followTravel(travel, velocity) - aside;

  const left = toCut + seconds - slash.active[0];
  const near = Math.max(DEPTH * reach, motor.shape.radius + (lunge.at.radius ?? HUMAN.radius));
  const gap = clamp(distanceTo(position, lunge.at) - near, 0, lunge.metres);
  const x = Math.sin(travel.direction), z = Math.cos(travel.direction);
  vec3.set(
    ahead,
    position[0] + x * FOOTING.ahead,
    position[1] + FOOTING.height,
    position[2] + z * FOOTING.ahead,
  );
  const advances = left > 0 && left < LUNGE.seconds && surroundings.probe(ground, ahead, 2 * FOOTING.height);
  const speed = advances ? Math.min(gap / Math.max(left, STEP_SECONDS), LUNGE.speed) : 0;
  lunge.metres -= speed * STEP_SECONDS;
  velocity[0] = x * speed;
  velocity[2] = z * speed;
}
