import { assert, assertEquals } from "@std/assert";
import { TUNINGS } from "../../src/character/tuning.ts";
import { defaultBindings } from "../../src/input/bindings.ts";
import type { SlashTiming } from "../../src/protocol/hero.ts";
import { hintsFor, type HintState } from "../../src/ui/hints.ts";
import { movesOf } from "../../src/ui/moves.ts";

const ONE_SLASH = { slashes: [{} as SlashTiming] };

function hints(changes: Partial<HintState> = {}): string[] {
  const moves = movesOf(TUNINGS.default, ONE_SLASH, "sheathed");
  const bindings = defaultBindings();
  return hintsFor({ device: "keyboard", mode: "hero", bindings, pointerLocked: true, moves, ...changes })
    .map(([keys, label]) => `${keys.join("")} ${label}`);
}

Deno.test("the hints tell of looking, walking, the free camera and the profiler", () => {
  for (const hint of ["Mouse Look", "C Walk", "F Free camera", "P Profiler"]) {
    assert(hints().includes(hint), hint);
  }
  assert(hints({ pointerLocked: false }).includes("Drag Look"));
  for (const hint of ["R Look", "View Free camera"]) {
    assert(hints({ device: "gamepad" }).includes(hint), hint);
  }
});

Deno.test("the hints name no move that the tuning or the hero lacks", () => {
  const lacking = (moves: HintState["moves"]) => hints().filter((hint) => !hints({ moves }).includes(hint));
  assertEquals(lacking(movesOf(TUNINGS.classic, ONE_SLASH, "sheathed")), [
    "Shift Sprint",
    "E Heavy",
    "Right click Guard",
    "Q Dodge",
  ]);
  assertEquals(lacking(movesOf(TUNINGS.default, { slashes: [] }, "sheathed")), ["Click Attack", "E Heavy"]);
});

Deno.test("the draw button is named for what it would do next", () => {
  const labels = (["sheathed", "drawing", "drawn", "slashing", "sheathing"] as const)
    .map((weapon) => movesOf(TUNINGS.default, ONE_SLASH, weapon).draw);
  assertEquals(labels, ["Draw", "Sheathe", "Sheathe", "Sheathe", "Draw"]);
});
