// The files that a hero is made from, and taking one away.
import { fileName } from "../../game/dropped.ts";
import type { Wardrobe } from "../../game/wardrobe.ts";
import type { HeroFile } from "../../protocol/hero_file.ts";
import { button, type Child, element } from "../../ui/dom.ts";
import { heading, note, type Widgets } from "./widgets.ts";

export function filesTab(
  widgets: Widgets,
  wardrobe: Wardrobe,
  { model, clips = [], sword }: HeroFile,
): Child[] {
  const row = (path: string, ...controls: Child[]): HTMLElement =>
    element("div", "file", element("span", "", fileName(path)), ...controls);
  const removable = (path: string): HTMLElement => {
    const remove = button("action", () => wardrobe.remove(path), "Remove");
    return row(path, Object.assign(remove, { ariaLabel: `Remove ${fileName(path)}` }));
  };
  const undo = button("action", () => wardrobe.undo(), "Undo the last change of files");
  widgets.watch(() => wardrobe.canUndo, (canUndo) => undo.hidden = !canUndo);
  return [
    undo,
    heading("Model"),
    row(model),
    heading("Clips"),
    ...clips.length > 0 ? clips.map(removable) : [note("Drop files of clips to add them.")],
    heading("Sword"),
    sword ? removable(sword) : note("The built-in one. Drop another to replace it."),
  ];
}
