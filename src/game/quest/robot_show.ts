// Chooses a robot's clips from what its body is doing.
import { vec3 } from "gl-matrix";
import { clamp, ease } from "../../math/scalars.ts";
import { copyPlacement } from "../../math/placement.ts";
import { RADIANS } from "../../math/angles.ts";
import { STEP_SECONDS } from "../../mod.ts";
import { ENEMY_COLOR, play } from "./actor.ts";
import { ROBOT_CLIPS, ROBOT_WALK_SPEED } from "./fixtures.ts";
import { levelDistance, turnTo } from "./geometry.ts";
import { isAlive, isSwinging } from "./enemy.ts";
import type { Arena } from "./hunting.ts";
import type { Robot } from "./robot.ts";

type RobotClip = keyof typeof ROBOT_CLIPS;

/** Its feet are this far from its middle, so turning on the spot takes steps too. */
const STANCE_RADIUS = 0.34;
/** Foot speeds, in m/s, at which it starts and stops walking. */
const WALK_FROM = 0.3;
const WALK_UNTIL = 0.12;
const HEAD = { mostTurn: 60 * RADIANS, speed: 400 * RADIANS };
const SAW_RATE = { dormant: 0, patrol: 0.4, chase: 2.2 };
/** A wreck's paint dulls, and after lying a while it sinks out of sight. */
const WRECK = { color: [0.07, 0.06, 0.06], lies: 4, sinks: 1.5, depth: 1.5 } as const;

function footSpeed({ rules: { position, yaw, previous } }: Robot): number {
  const travel = levelDistance(previous.position, position);
  return Math.max(travel, Math.abs(yaw - previous.yaw) * STANCE_RADIUS) / STEP_SECONDS;
}

function chooseClip(robot: Robot, playing: string | null): RobotClip {
  const { locomotion, weapon } = robot.rules;
  if (!isAlive(robot)) return "collapse";
  if (locomotion.state === "hit") return "hit";
  if (isSwinging(robot)) return weapon.seconds < ROBOT_CLIPS.windUp ? "windUp" : "strike";
  return footSpeed(robot) > (playing === "walk" ? WALK_UNTIL : WALK_FROM) ? "walk" : "idle";
}

function reportFootsteps(robot: Robot, { events }: Arena): void {
  const { seconds, rate } = robot.actor.parts[0];
  const stride = (time: number): number => Math.floor(2 * time / ROBOT_CLIPS.walk);
  const next = stride(seconds + rate * STEP_SECONDS);
  if (next === stride(seconds)) return;
  const source = { actor: robot.actor, part: "Chassis", point: next % 2 ? "rightFoot" : "leftFoot" };
  events.push({ kind: "footstep", position: vec3.clone(robot.position), source });
}

function showWreck({ actor, rules: { locomotion: { seconds } } }: Robot): void {
  const { shift } = actor.parts[0];
  vec3.lerp(actor.color, ENEMY_COLOR, WRECK.color, ease(seconds / ROBOT_CLIPS.collapse));
  copyPlacement(shift.previous, shift);
  shift.position[1] = -WRECK.depth * ease((seconds - WRECK.lies) / WRECK.sinks);
  actor.visible = seconds < WRECK.lies + WRECK.sinks;
}

/** Call it after the robot has been stepped, and before its actor is aged. */
export function showRobot(robot: Robot, arena: Arena): void {
  const { actor, rules } = robot;
  const [chassis, , head, saw] = actor.parts;
  const clip = chooseClip(robot, chassis.clip);
  const struckAgain = clip === "hit" && rules.locomotion.seconds < chassis.seconds - STEP_SECONDS;
  const starts = clip !== chassis.clip || struckAgain;
  for (const part of actor.parts) {
    if (part === saw) continue;
    if (starts) play(part, clip, clip === "idle" || clip === "walk");
    // A quarter of the way through, both feet are under the body, as they are at rest.
    if (starts && clip === "walk") part.seconds = ROBOT_CLIPS.walk / 4;
    if (clip === "walk") part.rate = footSpeed(robot) / ROBOT_WALK_SPEED;
  }
  if (clip === "walk") reportFootsteps(robot, arena);
  saw.rate = isAlive(robot) ? SAW_RATE[robot.mood] : 0;

  const watches = isAlive(robot) && robot.mood === "chase";
  const wanted = watches ? clamp(turnTo(rules, arena.hero.position), -HEAD.mostTurn, HEAD.mostTurn) : 0;
  copyPlacement(head.shift.previous, head.shift);
  head.shift.yaw += clamp(wanted - head.shift.yaw, -HEAD.speed * STEP_SECONDS, HEAD.speed * STEP_SECONDS);
  if (!isAlive(robot)) showWreck(robot);
}
