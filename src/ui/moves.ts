// What the hero's buttons would do now, so that hints and touch buttons promise nothing else.
import type { Tuning, WeaponState } from "../mod.ts";
import type { Moveset } from "../protocol/hero.ts";

/** What each button is called. Null where this hero, in this tuning, has no such move. */
export type Moves = Record<
  "sprint" | "jump" | "draw" | "attack" | "dodge" | "guard" | "heavy" | "lock",
  string | null
>;

export function movesOf(
  tuning: Tuning,
  { slashes }: Pick<Moveset, "slashes">,
  weapon: WeaponState,
  lock: "none" | "free" | "locked" = "none",
): Moves {
  const { idle } = tuning.transitions, duels = tuning.duels !== false;
  return {
    sprint: tuning.sprintSpeed > tuning.runSpeed ? "Sprint" : null,
    jump: idle.includes("jump") ? "Jump" : null,
    draw: weapon === "sheathed" || weapon === "sheathing" ? "Draw" : "Sheathe",
    attack: slashes.length > 0 ? "Attack" : null,
    dodge: idle.includes("dodge") ? "Dodge" : null,
    guard: duels ? "Guard" : null,
    heavy: duels && slashes.length > 0 ? "Heavy" : null,
    lock: duels ? { none: null, free: "Lock on", locked: "Let go" }[lock] : null,
  };
}
