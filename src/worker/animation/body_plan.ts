// Lays a humanoid out as the classes of kernel/assembly/body/plan.ts.
import type { Socket } from "../../protocol/hero.ts";
import type { Address } from "../kernel/kernel.ts";
import type { Skeleton } from "../kernel/skeleton.ts";
import { isWithin } from "../model/hierarchy.ts";
import type { Anatomy, Leg, ReadyModel } from "../model/ready_model.ts";

/** The bones that the procedural body reads or moves. */
const STEERED_BONES = /^(spine|chest|neck|head|right(UpperArm|LowerArm|Hand)|.*(Leg|Foot|Toes))$/;
const EVERY_NODE = -1;

export function steeredNodes({ anatomy, sockets, face }: ReadyModel): number[] {
  const bones = Object.entries(anatomy?.humanoid ?? {}).filter(([name]) => STEERED_BONES.test(name));
  const eyes = face?.head && face.eyes?.bones?.filter((node) => node !== undefined) || [];
  return [...bones.map(([, node]) => node), ...eyes, ...Object.values(sockets ?? {}).map(({ node }) => node)];
}

export function planBody(skeleton: Skeleton, anatomy: Anatomy, sockets: ReadyModel["sockets"]): Address {
  const { arena, hierarchy } = skeleton, { humanoid, legs, legLength } = anatomy;
  const { spine, chest = spine, head, neck = head, rightUpperArm, rightLowerArm, rightHand } = humanoid;
  const bone = (node: number): Address => skeleton.createBone(node);
  const limb = (top: number, joint: number, tip: number): Address =>
    arena.words([bone(top), bone(joint), bone(tip), isWithin(hierarchy, tip, joint) ? 0 : 1]);
  const leg = ({ hinge, toeHeight, ankleHeight, hip, knee, ankle, toe }: Leg): Address =>
    arena.object({
      floats: [...hinge, 0, toeHeight, ankleHeight, legLength],
      words: [limb(hip, knee, ankle), bone(toe)],
    });
  const socket = ({ node, offset }: Socket): Address =>
    arena.object({
      floats: [0, 4, 12].flatMap((at) => [offset[at], offset[at + 1], offset[at + 2], 0]),
      words: [bone(node)],
    });

  const reach = sockets &&
    arena.words([limb(rightUpperArm, rightLowerArm, rightHand), socket(sockets.back), socket(sockets.hand)]);
  return arena.words([...[EVERY_NODE, spine, chest, neck, head].map(bone), ...legs.map(leg), reach ?? 0]);
}
