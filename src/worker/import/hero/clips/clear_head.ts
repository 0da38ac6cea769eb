// A borrowed draw was made for another head, and would take the hand and the blade through a large one.
import { vec3 } from "gl-matrix";
import { extent, plus, smoothstep, transformed } from "../../../../math/expressions.ts";
import { clamp } from "../../../../math/scalars.ts";
import type { Hulls } from "./floor.ts";
import { moveHand, type Transfer } from "./limbs.ts";

/** In arm lengths: the gap that is kept, and the furthest that a hand is moved for it. */
const GAP = 0.12, FURTHEST = 0.6;
/** In arm lengths above the shoulder: a hand is moved as it rises from the first to the second. */
const RAISED = [-0.5, 0.1] as const;

/** Keeps the raised sword hand out beyond the side of the head. The blade swings over in that plane. */
export function clearHead(transfer: Transfer, { trunk }: Hulls): void {
  const { to, pose } = transfer, { head, rightUpperArm, rightHand } = to.humanoid;
  const skull = trunk.filter(({ node }) => node === head).map(({ point }) =>
    transformed(point, pose.global(head))
  );
  if (skull.length === 0) return;
  const arm = vec3.distance(to.pose.position(rightUpperArm), to.pose.position(rightHand));
  const wrist = pose.position(rightHand), [side] = extent(skull.map(([x]) => x));
  const raised = smoothstep(...RAISED, (wrist[1] - pose.position(rightUpperArm)[1]) / arm);
  const push = raised * clamp(wrist[0] - side + GAP * arm, 0, FURTHEST * arm);
  if (push > 0) moveHand(transfer, "right", plus(wrist, [-push, 0, 0]));
}
