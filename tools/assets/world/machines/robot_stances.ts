// The robot's clips, as one stance for the whole machine. Each part takes its own share of it.
import { ROBOT_CLIPS, ROBOT_IMPACT, ROBOT_WALK_SPEED } from "../../../../src/game/quest/fixtures.ts";
import { smoothstep } from "../../../../src/math/expressions.ts";
import { mix } from "../../../../src/math/scalars.ts";
import { cos, sin } from "../../kit/degrees.ts";
import type { ClipPlan, Pose } from "../model_writer.ts";

/** Metres and degrees. A positive pitch tips forward, and swings a hanging arm back. */
const READY = {
  crouch: 0,
  lunge: 0,
  sway: 0,
  pitch: 6,
  yaw: 0,
  roll: 0,
  hammerArm: 8,
  hammerElbow: -42,
  sawArm: 4,
  sawElbow: -14,
  /** How far both arms are held out from the body. */
  spread: 14,
  nod: -4,
  glance: 0,
  /** How far the head has sprung off its neck. */
  sprung: 0,
  /** The size of the eye's light. */
  glare: 1,
  leftStep: 0,
  leftLift: 0,
  rightStep: 0,
  rightLift: 0,
};

export type Stance = typeof READY;
type Key = [phase: number, stance: Partial<Stance>];

const RAISED = {
  crouch: -0.07,
  lunge: -0.12,
  pitch: -17,
  yaw: -28,
  roll: -9,
  hammerArm: -150,
  hammerElbow: 38,
  sawArm: -45,
  sawElbow: 20,
  spread: 24,
  nod: 20,
  glance: 24,
  glare: 1.7,
};
const LANDED = {
  crouch: 0.16,
  lunge: 0.2,
  pitch: 25,
  yaw: 30,
  roll: 7,
  hammerArm: -56,
  hammerElbow: 62,
  sawArm: 35,
  sawElbow: -30,
  spread: 4,
  nod: -18,
  glance: -24,
  glare: 1.3,
};
const REELING = {
  crouch: 0.07,
  lunge: -0.15,
  pitch: -24,
  yaw: 12,
  roll: 7,
  hammerArm: -25,
  sawArm: -40,
  spread: 44,
  nod: -22,
  sprung: 0.09,
  glare: 0.45,
};
const FALLEN = {
  crouch: 0.54,
  lunge: -0.12,
  pitch: 30,
  yaw: -12,
  roll: 13,
  hammerArm: -22,
  hammerElbow: 2,
  sawArm: -20,
  sawElbow: 12,
  spread: 32,
  nod: 32,
  glance: 28,
  sprung: 0.05,
  glare: 0.01,
};

function keyed(...keys: Key[]): (phase: number) => Stance {
  return (phase) => {
    const next = Math.max(1, keys.findIndex(([at]) => at >= phase));
    const [from, to] = [keys[next - 1], keys[next]].map(([, stance]) => ({ ...READY, ...stance }));
    const t = smoothstep(keys[next - 1][0], keys[next][0], phase);
    const stance = { ...READY };
    for (const field of Object.keys(READY) as (keyof Stance)[]) {
      stance[field] = mix(from[field], to[field], t);
    }
    return stance;
  };
}

function idle(phase: number): Stance {
  const [slow, chug] = [sin(360 * phase), sin(720 * phase)];
  return {
    ...READY,
    crouch: 0.015 * chug,
    roll: 1.5 * slow,
    spread: READY.spread + 2 * chug,
    glance: 22 * slow,
  };
}

/** Each foot is down for half of the cycle, moving back at exactly the walking speed. */
function walk(phase: number): Stance {
  const reach = ROBOT_WALK_SPEED * ROBOT_CLIPS.walk / 4;
  const step = (own: number): number =>
    own <= 0.5 ? reach * (1 - 4 * own) : reach * (2 * smoothstep(0.5, 1, own) - 1);
  const lift = (own: number): number => 0.17 * Math.max(0, -sin(360 * own));
  const [other, swing, side] = [(phase + 0.5) % 1, cos(360 * phase), sin(360 * phase)];
  return {
    ...READY,
    crouch: 0.01 + 0.035 * cos(720 * phase - 50),
    sway: 0.045 * side,
    pitch: 10,
    yaw: 9 * swing,
    roll: -5 * side,
    hammerArm: READY.hammerArm - 14 * swing,
    sawArm: READY.sawArm + 16 * swing,
    nod: -8,
    glance: -8 * swing,
    leftStep: step(phase),
    leftLift: lift(phase),
    rightStep: step(other),
    rightLift: lift(other),
  };
}

const IMPACT = ROBOT_IMPACT / ROBOT_CLIPS.strike;

const STANCES: Record<keyof typeof ROBOT_CLIPS, (phase: number) => Stance> = {
  idle,
  walk,
  windUp: keyed([0, {}], [0.14, { crouch: 0.08, pitch: 12, glare: 1.4 }], [0.55, {
    ...RAISED,
    hammerArm: -135,
    pitch: -11,
  }], [1, RAISED]),
  strike: keyed(
    [0, RAISED],
    [IMPACT, LANDED],
    [0.24, { ...LANDED, crouch: 0.12, hammerElbow: 54 }],
    [0.33, LANDED],
    [0.58, LANDED],
    [1, {}],
  ),
  hit: keyed([0, {}], [0.14, REELING], [0.62, { pitch: 13, crouch: 0.05, roll: -4 }], [1, {}]),
  collapse: keyed(
    [0, {}],
    [0.1, REELING],
    [0.34, { ...REELING, crouch: -0.05, yaw: -25, sprung: 0.4, glance: 150, glare: 1.5 }],
    [0.64, FALLEN],
    [0.78, { ...FALLEN, crouch: 0.46, pitch: 23, sprung: 0.14 }],
    [1, FALLEN],
  ),
};

export function restPose(share: (stance: Stance) => Pose): Pose {
  return share(READY);
}

export function robotClips(share: (stance: Stance) => Pose): ClipPlan[] {
  return (Object.keys(STANCES) as (keyof typeof STANCES)[])
    .map((name) => ({ name, seconds: ROBOT_CLIPS[name], pose: (phase) => share(STANCES[name](phase)) }));
}
