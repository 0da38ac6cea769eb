// Which clips are meant for a duel. Motion cannot tell a guard with a sword from one with a shield, so names decide.
import { DUEL_ROLES, type DuelRole, type Role } from "../../../../protocol/hero.ts";
import { withoutNamespace, words } from "../names.ts";

const NAMES: Record<DuelRole, RegExp> = {
  finisher: /^(\w*sword )?finisher$/,
  heavy: /^(\w*sword )?(heavy( attack| slash)?|(attack|slash) heavy)$/,
  guard: /^(guard|\w*sword (guard|block|blocking) (idle|loop))$/,
  flinchLeft: /^flinch left$/,
  flinchRight: /^flinch right$/,
  flinchForward: /^flinch forward$/,
};

export function isDuelRole(role: Role): role is DuelRole {
  return DUEL_ROLES.some((each) => each === role);
}

export function isNamedForDuel(role: DuelRole, name: string): boolean {
  return NAMES[role].test(words(withoutNamespace(name)).join(" "));
}
