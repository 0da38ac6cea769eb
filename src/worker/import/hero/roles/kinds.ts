import type { vec3 } from "gl-matrix";
import { type Role, TRANSITION_ROLES, type TransitionRole } from "../../../../protocol/hero.ts";
import { FORWARD, LEFT, scaled } from "../../../../math/expressions.ts";

export type Way = "forward" | "backward" | "left" | "right";

export const DIRECTIONS: Record<Way, vec3> = {
  forward: FORWARD,
  backward: scaled(FORWARD, -1),
  left: LEFT,
  right: scaled(LEFT, -1),
};

/** The way that each gait goes. */
export const WAYS: Partial<Record<Role, Way>> = {
  walk: "forward",
  run: "forward",
  sprint: "forward",
  swordRun: "forward",
  walkBack: "backward",
  strafeLeft: "left",
  strafeRight: "right",
};

export const isGait = (role: Role): boolean => role in WAYS;

export const isTransition = (role: Role): role is TransitionRole =>
  TRANSITION_ROLES.some((each) => each === role);

/** Whether a hero is on his feet throughout a role, which loops. */
export const isUpright = (role: Role): boolean => isGait(role) || role === "idle" || role === "swordIdle";
