// The hero's animation graph, made from the roles that its model fills and the tuning.
import type { Tuning } from "../tuning.ts";
import type { Graph, Layer, State, Transition } from "../../protocol/graph.ts";
import type { Model } from "../../protocol/model.ts";
import { type Role, roleClipName, TRANSITION_ROLES } from "../../protocol/hero.ts";
import { forwardGaits, runningGaits, strafingGaits } from "./gaits.ts";

/** Inertial transitions that differ from the tuning's, in seconds. An action must show at once; a fall comes on slowly. */
const LOCOMOTION_TRANSITIONS = { jump: 0.16, fall: 0.35, land: 0.16, dodge: 0.14 };
const WEAPON_TRANSITIONS = { slash: 0.16, slash2: 0.16, finisher: 0.16, heavy: 0.2, guard: 0.12, draw: 0.28 };
const WEAPON_SECONDS = 0.28;
/** A foot must get to where it is planted in time. Whatever follows has longer to take over. */
const INTO_TRANSITIONS = {
  runStart: 0.14,
  runStopLeft: 0.17,
  runStopRight: 0.17,
  pivotLeft: 0.14,
  pivotRight: 0.14,
  hardLanding: 0.1,
};

/** The speed at which the sword arm is wholly in its running pose. */
const CARRY_RUN = 3;

/** By model, and then by the part of a tuning that shapes a graph. Characters that share one are cheaper to pose. */
const graphs = new WeakMap<Model, Map<string, Graph>>();

export function heroGraph(model: Model, tuning: Tuning): Graph {
  const known = graphs.get(model) ?? new Map<string, Graph>();
  const key = JSON.stringify([tuning.blend, tuning.faces]);
  if (!known.has(key)) graphs.set(model, known.set(key, buildGraph(model, tuning)));
  return known.get(key)!;
}

function buildGraph(model: Model, tuning: Tuning): Graph {
  const { humanoid, roles } = model.hero!;
  const clip = (...choices: Role[]): string => roleClipName(choices.find((role) => roles[role]) ?? "idle");
  const once = (...choices: Role[]): State => ({ clip: clip(...choices), loop: false });
  const timed = (special: Record<string, number>, seconds: number): Transition[] =>
    tuning.blend.kind === "crossfade" ? [tuning.blend] : [
      ...Object.entries(special).map(([to, seconds]) => ({ ...tuning.blend, to, seconds })),
      { ...tuning.blend, seconds },
    ];

  const swordplay: Layer["states"] = {
    draw: once("draw"),
    slash: once("slash"),
    slash2: once("slash2", "slash"),
    finisher: once("finisher", "slash"),
    heavy: once("heavy", "slash"),
    guard: once("guard", "swordIdle"),
  };
  const weapon = { transitions: timed(WEAPON_TRANSITIONS, WEAPON_SECONDS) };
  const stance: State = { clip: clip("swordIdle") };
  const carry: State = {
    blend: "carry",
    smoothing: 0.25,
    clips: [{ clip: clip("swordIdle"), at: 0 }, { clip: clip("swordRun", "run"), at: CARRY_RUN }],
  };
  return {
    parameters: {
      speed: {},
      right: {},
      forward: {},
      carry: {},
      standing: { initial: 1, damping: 0.2 },
      effort: { initial: 1, damping: 0.1 },
    },
    layers: [
      {
        name: "locomotion",
        start: "idle",
        transitions: timed(LOCOMOTION_TRANSITIONS, tuning.blend.seconds),
        states: {
          idle: { clip: clip("idle") },
          ...(humanoid
            ? humanoidGaits(model, tuning)
            : { run: { clip: clip("run") }, strafe: { clip: clip("run") } }),
          jump: once("jumpStart", "fall", "run"),
          fall: roles.fall ? { clip: clip("fall") } : once("jumpStart", "run"),
          land: once("jumpEnd"),
          dodge: { ...once("dodge", "run"), freeFeet: true },
          dead: { ...once("death"), freeFeet: true },
        },
      },
      // The sword's states play on the legs only while he stands, and on the rest of him always.
      {
        ...weapon,
        name: "legs",
        weight: "standing",
        mask: humanoid ? { bone: "spine", invert: true } : undefined,
        states: { ...swordplay, carry: stance },
      },
      {
        name: "transition",
        weight: "effort",
        transitions: timed(INTO_TRANSITIONS, tuning.blend.seconds),
        states: Object.fromEntries(TRANSITION_ROLES.map((role) => [role, once(role)])),
      },
      {
        ...weapon,
        name: "arms",
        ...(humanoid ? { mask: { bone: "spine" }, keepFacing: true } : { weight: 0 }),
        states: { ...swordplay, carry },
      },
      // A roll needs its own spine and legs, so a draw that it interrupts goes on in one arm.
      {
        ...weapon,
        name: "swordArm",
        ...(humanoid
          ? { mask: { bone: "rightShoulder" in humanoid ? "rightShoulder" : "rightUpperArm" } }
          : { weight: 0 }),
        states: swordplay,
      },
      { name: "action", everyClip: { inPlace: humanoid !== null, freeFeet: true }, states: {} },
      {
        name: "upperAction",
        ...humanoid && { mask: { bone: "spine" }, keepFacing: true, everyClip: { inPlace: true } },
        states: {},
      },
      {
        name: "flinch",
        additive: true,
        transitions: [{ seconds: 0.1 }],
        states: {
          hit: once("hit"),
          flinchLeft: once("flinchLeft", "hit"),
          flinchRight: once("flinchRight", "hit"),
          flinchForward: once("flinchForward", "hit"),
        },
      },
    ],
  };
}

function humanoidGaits(model: Model, tuning: Tuning): Layer["states"] {
  // A hero who always faces the view, and has only one speed, runs whichever way he goes.
  const runsOnly = tuning.faces === "view";
  return {
    run: { ...(runsOnly ? runningGaits() : forwardGaits(model)), motion: "distance" },
    strafe: { ...(runsOnly ? runningGaits() : strafingGaits(model)), motion: "distance" },
  };
}
