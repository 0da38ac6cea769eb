import { assertEquals } from "@std/assert";
import { shortNames } from "../../../src/devtools/viewer/short_names.ts";

const labels = (...names: string[]) => [...shortNames(names, 22).values()];

Deno.test("a long clip name loses the start that it shares with another, and no more than it must", () => {
  assertEquals(
    labels("HumanArmature|Run_swordAttack", "HumanArmature|Run_swordRight", "HumanArmature|Run", "Idle"),
    ["…Run_swordAttack", "…Run_swordRight", "HumanArmature|Run", "Idle"],
  );
  assertEquals(labels("1H_Melee_Attack_Slice_Diagonal", "1H_Melee_Attack_Slice_Horizontal"), [
    "…Attack_Slice_Diagonal",
    "…Slice_Horizontal",
  ]);
});

Deno.test("a name stays whole if it shares nothing, and keeps its first word if it would read as another", () => {
  const alone = "A clip whose name is long and its own";
  assertEquals(labels(alone, "Run"), [alone, "Run"]);
  const twins = ["1H", "2H"].flatMap((hands) =>
    ["Chop", "Stab"].map((move) => `${hands}_Melee_Weapon_Attack_${move}`)
  );
  assertEquals(labels(...twins), [
    "1H…Weapon_Attack_Chop",
    "1H…Weapon_Attack_Stab",
    "2H…Weapon_Attack_Chop",
    "2H…Weapon_Attack_Stab",
  ]);
});
