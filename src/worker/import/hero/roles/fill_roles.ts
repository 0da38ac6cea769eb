// Giving every role a clip: the hero's own where it is good, and the built-in hero's where it is not.
import { type HeroInfo, type Role, ROLES } from "../../../../protocol/hero.ts";
import type { Clip } from "../../../model/model.ts";
import { held, withChannels } from "../clips/bake.ts";
import { clearHead } from "../clips/clear_head.ts";
import { withFist } from "../clips/hands.ts";
import { retarget } from "../clips/retarget.ts";
import { smoothRoll } from "../clips/smooth.ts";
import { type HumanoidRig, isHumanoid, type Rig } from "../rig/rig.ts";
import { type Choices, chooseRoles } from "./choose.ts";
import { prepare, type Prepared } from "./prepare.ts";
import { saysNothing } from "./role_names.ts";

const SWORD_ROLES: Role[] = [
  "draw",
  "swordIdle",
  "swordRun",
  "slash",
  "slash2",
  "finisher",
  "heavy",
  "guard",
];

/** A role that is better left to the hero's own way of doing another than borrowed. */
const OWN_STYLE: Partial<Record<Role, Role>> = { sprint: "run", slash2: "slash", swordRun: "run" };

export type Filled = Partial<Record<Role, Prepared & { source: NonNullable<HeroInfo["roles"][Role]> }>>;

/** The roles that a humanoid with these choices would borrow. */
export function wantedRoles(choices: Choices): Role[] {
  return ROLES.filter((role) => !choices[role]?.good && (role === "swordRun" || !ownStyle(choices, role)));
}

function ownStyle(choices: Choices, role: Role): Clip | undefined {
  const standIn = OWN_STYLE[role] && choices[OWN_STYLE[role]];
  return standIn?.good ? standIn.clip : undefined;
}

export function fillRoles(rig: Rig, clips: readonly Clip[], choices: Choices, library: Rig | null): Filled {
  const lent = library ? chooseRoles(library, library.model.clips, { file: library.model.file }) : {};
  function borrow(role: Role): Clip | undefined {
    if (!lent[role] || !library || !isHumanoid(library) || !isHumanoid(rig)) return undefined;
    const clip = retarget(library, lent[role].clip, rig, role === "draw" ? clearHead : undefined);
    if (role === "dodge") return smoothRoll(rig, clip);
    const fingersFollow = "rightIndexProximal" in library.stance.humanoid;
    return SWORD_ROLES.includes(role) && !fingersFollow ? withFist(rig.stance, clip, "right") : clip;
  }

  const filled: Filled = {};
  for (const role of ROLES) {
    const standIn = ownStyle(choices, role);
    if (role === "sprint" && standIn && !choices.sprint?.good) continue;
    const own = choices[role]?.good ? choices[role].clip : standIn;
    const borrowed = own ? undefined : borrow(role);
    const clip = own ?? borrowed ?? choices[role]?.clip ?? lastResort(role, clips, choices);
    if (!clip) continue;
    const prepared = prepare(rig, role, clip);
    const carry = role === "swordRun" && clip === standIn && !choices.swordRun?.good
      ? borrow(role)
      : undefined;
    if (carry && isHumanoid(rig)) prepared.clip = withSwordArm(rig, prepared.clip, carry);
    filled[role] = { ...prepared, source: { clip: clip.name, borrowed: clip === borrowed } };
  }
  return filled;
}

/** An empty hand swings freely, and would put a sword through the head. */
function withSwordArm({ tree, poser, stance }: HumanoidRig, run: Clip, carry: Clip): Clip {
  const arm = tree.subtree(stance.humanoid.rightShoulder ?? stance.humanoid.rightUpperArm);
  poser.pose(carry, 0);
  const targets = arm.map((node) => ({ node, path: "rotation" } as const));
  return withChannels(run, held(run, targets, (node) => poser.local(node)));
}

/** Anything can stand and move, if only by gliding along in its rest pose. */
function lastResort(role: Role, clips: readonly Clip[], choices: Choices): Clip | undefined {
  if (role !== "idle" && role !== "run") return undefined;
  const spare = clips.filter(({ name, start, end }) => saysNothing(name) && end > start);
  const rest: Clip = { name: "", start: 0, end: 0, channels: [] };
  if (role === "idle") {
    return spare.find((clip) => !Object.values(choices).some((used) => used.clip === clip)) ?? rest;
  }
  return choices.walk?.clip ?? spare[choices.idle ? 0 : 1] ?? choices.idle?.clip ?? spare[0] ?? rest;
}
