import { mat4, vec3 } from "gl-matrix";
import type { Socket } from "../../../../protocol/hero.ts";
import { FINGERS } from "../humanoid/bones.ts";
import { RADIANS } from "../../../../math/angles.ts";
import { extent, mean, turnToAxes } from "../../../../math/expressions.ts";
import { endsInFist, MAX_HAND_REACH } from "../rig/held_props.ts";
import type { HumanoidRig } from "../rig/rig.ts";
import { authoredSocket, socketAt } from "./socket.ts";

/** A hilt lies across the palm on a slant, so the blade leans toward the fingers. */
const SLANT = 12 * RADIANS;
/** The hilt's centre, as shares of the way from wrist to knuckles: along the hand, and out from the palm. */
const ALONG_PALM = 0.82;
const OFF_PALM = 0.27;
/** A palm's length as a share of its forearm's, for a rig with nothing else to go by. */
const PALM_TO_FOREARM = 0.38;

/** In the T-pose the right hand points along -X with its palm down, so its thumb is toward +Z. */
export function handSocket(rig: HumanoidRig): Socket {
  const { pose, humanoid } = rig.stance;
  const turn = turnToAxes([-1, 0, 0], [-Math.sin(SLANT), 0, Math.cos(SLANT)]);
  const hand = humanoid.rightHand;
  return authoredSocket(rig, "hand") ??
    socketAt(hand, pose.global(hand), mat4.fromRotationTranslation([], turn, fistCentre(rig)));
}

function fistCentre({ tree, height, stance: { pose, humanoid, flesh } }: HumanoidRig): vec3 {
  const wrist = pose.position(humanoid.rightHand);
  const knuckles = FINGERS.slice(1).map((finger) => humanoid[`right${finger}Proximal`])
    .filter((node) => node !== undefined).map((node) => pose.position(node));
  const inPalm = (knuckle: vec3): vec3 => {
    const [x, y, z] = vec3.lerp([], wrist, knuckle, ALONG_PALM);
    return [x, y - OFF_PALM * vec3.distance(wrist, knuckle), z];
  };
  if (knuckles.length > 0) return inPalm(mean(knuckles));

  // With no fingers to close, the hand is modelled as a fist or a mitten, and the hilt goes through it.
  const mesh = flesh.filter(({ node }) => tree.holds(humanoid.rightHand, node)).map(({ position }) =>
    position
  ).filter((position) => vec3.distance(position, wrist) < MAX_HAND_REACH * height);
  const [x, y, z] = [0, 1, 2].map((axis) => extent(mesh.map((point) => point[axis])));
  if (mesh.length > 0 && x[0] < wrist[0]) {
    return [(x[0] + Math.min(x[1], wrist[0])) / 2, y[0] + 0.4 * (y[1] - y[0]), (z[0] + z[1]) / 2];
  }
  const forearm = vec3.distance(wrist, pose.position(humanoid.rightLowerArm));
  const end = flesh.filter(({ node, position }) =>
    node === humanoid.rightLowerArm && position[0] < wrist[0] + PALM_TO_FOREARM * forearm
  );
  if (end.length > 0 && endsInFist(humanoid, "right", (node) => pose.position(node))) {
    return mean(end.map(({ position }) => position));
  }
  return inPalm([wrist[0] - PALM_TO_FOREARM * forearm, wrist[1], wrist[2]]);
}
