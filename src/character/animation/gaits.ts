// The blend spaces that a hero gets about in, laid out from the speeds that its clips were measured to have.
import { RADIANS } from "../../math/angles.ts";
import type { Model } from "../../protocol/model.ts";
import type { BlendState } from "../../protocol/graph.ts";
import { type Role, roleClipName } from "../../protocol/hero.ts";

/** Degrees from forward between which a hero changes from running ahead to backing. No pose is held in between. */
export const BACKING_BAND = [100, 125] as const;

/** Metres a second. A half-blended gait looks wrong, so each clip holds over a range and its stride is warped. */
const FULL_WALK = 0.8,
  FASTEST_WALK = 2.1,
  SLOWEST_RUN = 3,
  FASTEST_BACK = 3.2,
  FASTEST_RUN = 4.8,
  SPRINT = 6.3;
/** How much faster than its own speed a clip is used, and the ratio of speeds over which one gives way to the next. */
const STRETCH = 1.4, CHANGE = 1.3;

/** Seconds. */
const FORWARD_SMOOTHING = 0.16, STRAFING_SMOOTHING = 0.2;

/** The roles along one direction, each with the speed at which it alone plays. */
type Stops = [role: Role, speed: number, backwards?: boolean][];

function speedOf(model: Model, role: Role): number {
  return model.clips.find(({ name }) => name === roleClipName(role))?.speed ?? 0;
}

function walking(model: Model, role: Role, fastest: number): Stops {
  const top = Math.min(STRETCH * speedOf(model, role), fastest);
  return top > 0 ? [[role, Math.min(FULL_WALK, top / 2)], [role, top]] : [];
}

function ahead(model: Model, run: Role): Stops {
  const walk = walking(model, "walk", FASTEST_WALK);
  const from = Math.min((walk.at(-1)?.[1] ?? FULL_WALK) * STRETCH, SLOWEST_RUN);
  const sprint: Stops = speedOf(model, "sprint") > speedOf(model, run)
    ? [[run, FASTEST_RUN], ["sprint", SPRINT]]
    : [];
  return [...walk, [run, from], ...sprint];
}

function back(model: Model): Stops {
  const walk = walking(model, "walkBack", FASTEST_BACK);
  return [...walk, ["run", (walk.at(-1)?.[1] ?? FULL_WALK) * CHANGE, true]];
}

function spoke(degrees: number, stops: Stops): BlendState["clips"] {
  const [right, forward] = [Math.sin(degrees * RADIANS), Math.cos(degrees * RADIANS)];
  return stops.map(([role, speed, backwards]) => ({
    clip: roleClipName(role),
    at: [speed * right, speed * forward],
    backwards,
  }));
}

/** Whatever angle is left between a clip and the travel, the worker takes up by turning the hips. */
function allRound(forward: Stops, left: Stops, right: Stops, backward: Stops): BlendState {
  const [side, rear] = BACKING_BAND;
  return {
    blend: ["right", "forward"],
    smoothing: STRAFING_SMOOTHING,
    clips: [
      { clip: roleClipName("idle"), at: [0, 0] },
      ...spoke(0, forward),
      ...[90, side].flatMap((degrees) => [...spoke(-degrees, left), ...spoke(degrees, right)]),
      ...[-rear, rear].flatMap((degrees) => spoke(degrees, backward)),
    ],
  };
}

/** Idle, walk, run and sprint, by the parameter `speed`. */
export function forwardGaits(model: Model): BlendState {
  const clips = ahead(model, "run").map(([role, at]) => ({ clip: roleClipName(role), at }));
  return {
    blend: "speed",
    smoothing: FORWARD_SMOOTHING,
    clips: [{ clip: roleClipName("idle"), at: 0 }, ...clips],
  };
}

/** Every direction, by the parameters `right` and `forward`. */
export function strafingGaits(model: Model): BlendState {
  const sideways = (role: Role): Stops => ahead(model, speedOf(model, role) > 0 ? role : "run");
  return allRound(ahead(model, "run"), sideways("strafeLeft"), sideways("strafeRight"), back(model));
}

/** Every direction with the run alone. */
export function runningGaits(): BlendState {
  const run: Stops = [["run", SLOWEST_RUN]];
  return allRound(run, run, run, [["run", SLOWEST_RUN, true]]);
}
