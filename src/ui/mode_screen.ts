// The menu's way into the siege, and back to the keep.
import type { GameMode } from "../input/modes.ts";
import { element } from "./dom.ts";
import { backItem, choice, item, type Screen } from "./menu.ts";
import type { SettingsContext } from "./settings_screens.ts";

const SIZES = [100, 250, 500, 1000, 1500, 2500];

export function siegeScreen(play: (mode: GameMode) => void, context: SettingsContext): Screen {
  const { settings: { armySize }, change, back, close } = context;
  const sizes = [...new Set([null, ...SIZES, armySize])].sort((a, b) => Number(a) - Number(b));
  const content = [
    element(
      "p",
      "",
      "Two armies meet before the walls, and yours loses without you. It ends the present game.",
    ),
    item("Begin", () => play("siege")),
    choice(
      "Soldiers a side",
      sizes.map((size): [number | null, string] => [size, size?.toLocaleString("en") ?? "Auto"]),
      armySize,
      (size) => change((settings) => settings.armySize = size),
    ),
    backItem(back),
  ];
  return { style: "sheet", title: "The siege", content, back, close };
}
