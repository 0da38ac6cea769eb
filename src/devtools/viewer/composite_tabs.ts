// What the panel holds for a composite: its faction's colour, and its tree of parts with the clip of each.
import type { ReadonlyVec3 } from "gl-matrix";
import type { Model } from "../../mod.ts";
import { partName } from "../../game/attachment_points.ts";
import { fileName } from "../../game/dropped.ts";
import type { CompositeExhibit } from "./composite_exhibit.ts";
import { element } from "../../ui/dom.ts";
import type { PanelContent } from "./panel.ts";
import { note, type Option, row, type Widgets } from "./widgets.ts";

/** Between the linear light that is drawn and the sRGB of a colour picker, nearly enough. */
const GAMMA = 2.2;

export function compositeContent(widgets: Widgets, exhibit: CompositeExhibit): PanelContent {
  const { info: { file, parts, warnings }, models } = exhibit.loaded;
  const color = Object.assign(element("input", ""), { type: "color", value: toHex(exhibit.color) });
  color.addEventListener("input", () => exhibit.color = fromHex(color.value));
  const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;
  return {
    title: fileName(file),
    summary: `Composite · ${count(parts.length, "part")} · ${count(models.length, "model")}`,
    tabs: { Parts: [row("Faction", color), partTree(widgets, exhibit)] },
    warnings,
  };
}

function partTree(widgets: Widgets, { composite: { info, parts } }: CompositeExhibit): HTMLElement {
  const tree = element("ul", "tree");
  const branches = parts.map(() => element("ul", "tree"));
  const modelOf = (index: number): Model => parts[index].instance.model;

  info.parts.forEach(({ id, modelName, link }, index) => {
    const point = link && (modelOf(link.parent).nodeNames[link.node] || `node ${link.node}`);
    const facts = [id !== null && `Id ${id}`, modelName, point && `on ${point}`].filter(Boolean).join(" · ");
    const playhead = parts[index].instance.layer();
    const clips = modelOf(index).clips.map(({ name }): Option<string | null> => [name, name]);
    const name = partName(info, index);
    const head = clips.length === 0 ? row(name, note("No clips")) : widgets.menu(
      name,
      [...clips, [null, "Rest pose"]],
      { get: () => playhead.state, set: (clip) => playhead.play(clip) },
    );
    (link ? branches[link.parent] : tree).append(element("li", "", head, note(facts), branches[index]));
  });
  return tree;
}

function toHex(color: ReadonlyVec3): string {
  const byte = (linear: number): string =>
    Math.round(255 * linear ** (1 / GAMMA)).toString(16).padStart(2, "0");
  return `#${Array.from(color, byte).join("")}`;
}

function fromHex(hex: string): ReadonlyVec3 {
  return [1, 3, 5].map((at) => (parseInt(hex.slice(at, at + 2), 16) / 255) ** GAMMA);
}
