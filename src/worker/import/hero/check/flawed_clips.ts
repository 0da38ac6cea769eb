import { ROLES } from "../../../../protocol/hero.ts";
import { listNames } from "../names.ts";
import type { Choices } from "../roles/choose.ts";
import type { Filled } from "../roles/fill_roles.ts";
import { heroLine } from "./hero_line.ts";

/** A warning for each clip that is named for a role and does not do it, unless it has found another. */
export function flawWarnings(choices: Choices, roles: Filled): string[] {
  const told = new Set(Object.values(choices).filter(({ good }) => good).map(({ clip }) => clip));
  return ROLES.flatMap((role) => {
    const { clip, flaw } = choices[role] ?? {};
    if (!clip || !flaw || told.has(clip)) return [];
    told.add(clip);
    const source = roles[role]?.source;
    const fault = `its clip ${listNames([clip.name])} ${flaw}`;
    if (source?.clip === clip.name && !source.borrowed) {
      return `${fault}, and is its only ${role}. To name another, ${heroLine({ roles: { [role]: "NAME" } })}`;
    }
    const outcome = source?.borrowed ? `its ${role} is borrowed` : `it is not its ${role}`;
    return `${fault}, so ${outcome}. To use it anyway, ${heroLine({ roles: { [role]: clip.name } })}`;
  });
}
