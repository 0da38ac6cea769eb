import { mat4, type vec3 } from "gl-matrix";
import type { HeroInfo, Role, Socket } from "../../../../protocol/hero.ts";
import type { SocketOverride } from "../../../../protocol/hero_file.ts";
import type { Clip } from "../../../model/model.ts";
import { RADIANS } from "../../../../math/angles.ts";
import {
  about,
  after,
  best,
  extent,
  FORWARD,
  LEFT,
  product,
  turnToAxes,
  UP,
} from "../../../../math/expressions.ts";
import { parseBoneName } from "../names.ts";
import { nodesNamed, type Overrides } from "../overrides.ts";
import { fleshOf } from "../rig/flesh.ts";
import { Pose } from "../rig/pose.ts";
import { type HumanoidRig, isHumanoid, type Rig } from "../rig/rig.ts";
import type { Filled } from "../roles/fill_roles.ts";
import { backSocket } from "./back_socket.ts";
import { handSocket } from "./hand_socket.ts";
import { findHandover } from "./handover.ts";
import { authoredSocket, gripOf, socketAt } from "./socket.ts";

export type Sockets = NonNullable<HeroInfo["sockets"]>;

/** `reach` is the sword's, in metres from fist to tip. */
export function placeSockets(rig: Rig, roles: Filled, reach: number, overrides: Overrides): Sockets {
  const guess = isHumanoid(rig) ? humanoidSockets(rig, roles, reach) : creatureSockets(rig, reach);
  const [back, hand] = (["back", "hand"] as const).map((name) =>
    adjusted(rig, authoredSocket(rig, name) ?? guess[name], name, overrides)
  );
  return { back, hand };
}

function humanoidSockets(rig: HumanoidRig, roles: Filled, reach: number): Sockets {
  const clips = (wanted: Role[]): Clip[] => wanted.flatMap((role) => roles[role]?.clip ?? []);
  const hand = handSocket(rig);
  const back = authoredSocket(rig, "back") ?? backSocket(rig, reach, {
    upright: clips(["idle", "walk", "run"]),
    sheathed: clips(["idle", "walk", "run", "sprint", "jumpStart", "jumpEnd"]),
    hand: roles.draw && findHandover(rig, roles.draw.clip, hand).grip,
  });
  return { back, hand };
}

/** An upright thing wears its sword as a person does; a long one, along its spine. Either holds it out in front. */
function creatureSockets({ model, tree, carrier }: Rig, reach: number): Sockets {
  const rest = new Pose(tree);
  const flesh = fleshOf(model, (node) => rest.global(node));
  const boundsOf = (top: number): [number, number][] => {
    const points = flesh.filter(({ node }) => tree.holds(top, node));
    return [0, 1, 2].map((axis) => extent(points.map(({ position }) => position[axis])));
  };
  const fleshy = new Set(flesh.map(({ node }) => node));
  const carried = tree.totals(tree.nodes.map((_, node) => Number(fleshy.has(node))));
  const named = (part: RegExp, side: string | null): number | undefined =>
    tree.order.find((node) => {
      const name = parseBoneName(tree.nodes[node].name);
      return carried[node] > 0 && name.side === side && part.test(name.part);
    });
  const place = (node: number, position: vec3, guard: vec3, blade: vec3): Socket =>
    socketAt(node, rest.global(node), mat4.fromRotationTranslation([], turnToAxes(guard, blade), position));

  const [x, y, z] = boundsOf(carrier);
  const trunk = named(/torso|chest|spine|body/, null) ?? carrier;
  const isLong = z[1] - z[0] > 1.2 * (y[1] - y[0]);
  if (isLong) {
    const midriff = flesh.filter(({ position }) => Math.abs(position[2] - (z[0] + z[1]) / 2) < 0.25 * reach);
    const [, spine] = extent(midriff.map(({ position }) => position[1]));
    const head = named(/head/, null) ?? carrier;
    const muzzle = best(flesh.filter(({ node }) => tree.holds(head, node)), ({ position }) => position[2]);
    const [, mouthY, mouthZ] = muzzle?.position ?? [0, spine, z[1]];
    return {
      back: place(trunk, [0, spine + 0.03 * reach, (z[0] + z[1]) / 2 + 0.3 * reach], LEFT, [0, 0, -1]),
      hand: place(head, [0, mouthY, mouthZ - 0.08 * reach], FORWARD, [-1, 0, 0]),
    };
  }
  const arm = named(/hand/, "right") ?? named(/arm/, "right");
  const [armX, armY, armZ] = boundsOf(arm ?? carrier);
  const fistHeight = Math.max(0.7 * y[1], 0.8 * reach);
  const fistAt = arm === undefined
    ? [x[0], y[1] / 2, z[1]]
    : [armX[0] + 0.15 * (armX[1] - armX[0]), (armY[0] + armY[1]) / 2, (armZ[0] + armZ[1]) / 2];
  return {
    back: place(trunk, [-0.35 * reach, fistHeight, z[0] - 0.03 * reach], LEFT, [0.7, -0.7, 0]),
    hand: place(arm ?? trunk, fistAt, UP, [0, 0.6, 0.8]),
  };
}

function adjusted(rig: Rig, socket: Socket, name: keyof Sockets, overrides: Overrides): Socket {
  const change: SocketOverride | undefined = overrides.sockets?.[name];
  if (!change) return socket;
  const { bone, position = [0, 0, 0], rotation = [0, 0, 0] } = change;
  const node = bone === undefined
    ? socket.node
    : nodesNamed(rig.model, bone, overrides, `sockets.${name}.bone`)[0];
  const turn = [LEFT, UP, FORWARD].map((axis, index) => about(axis, rotation[index] * RADIANS))
    .reduce((first, second) => after(second, first));
  const pose = rig.stance?.pose ?? new Pose(rig.tree);
  const grip = product(
    gripOf(socket, (node) => pose.global(node)),
    mat4.fromRotationTranslation([], turn, position),
  );
  return socketAt(node, pose.global(node), grip);
}
