// What the names in a .cvo file refer to: parts, points and clips.
import type { Model } from "../model.ts";
import { foldName } from "../paths.ts";
import { quote } from "../quote.ts";
import { describePart, parseInteger, type PartSpec } from "./cvo.ts";
import { listByIndex, listChoices, type Refuse } from "./line_error.ts";

/** The items with that name; failing that, with that number; failing that, with that name in another case. */
function matching<Item extends { name: string }>(
  items: readonly Item[],
  wanted: string,
  numberOf: (item: Item, index: number) => number | null,
): number[] {
  const number = parseInteger(wanted);
  const folded = foldName(wanted);
  const tests: ((item: Item, index: number) => boolean)[] = [
    ({ name }) => name === wanted,
    (item, index) => number !== null && numberOf(item, index) === number,
    ({ name }) => foldName(name) === folded,
  ];
  for (const test of tests) {
    const found = [...items.keys()].filter((index) => test(items[index], index));
    if (found.length > 0) return found;
  }
  return [];
}

function findByNameOrIndex(items: readonly { name: string }[], wanted: string): number | undefined {
  return matching(items, wanted, (_, index) => index)[0];
}

/** Each part's parent, or -1. */
export function findParents(specs: PartSpec[], refuse: Refuse): number[] {
  return specs.map(({ link }) => {
    if (!link) return -1;
    const found = matching(specs, link.parent, (spec) => spec.id);
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      const lines = listChoices(found.map((index) => `${specs[index].line}`));
      refuse(link.line, `the parts at lines ${lines} are all named ${quote(link.parent)}: link by Id`);
    }
    const known = specs.filter(({ name, id }) => name || id !== null).map(describePart);
    refuse(
      link.line,
      `unknown parent ${quote(link.parent)}; the parts with a name or an Id are: ${listChoices(known)}`,
    );
  });
}

/** Keeps the file's order wherever a parent already comes first. */
export function sortParts(specs: PartSpec[], parents: number[], refuse: Refuse): number[] {
  const sorted = new Set<number>();
  for (const start of specs.keys()) {
    const chain: number[] = [];
    for (let part = start; part >= 0 && !sorted.has(part); part = parents[part]) {
      if (chain.includes(part)) {
        const cycle = [...chain.slice(chain.indexOf(part)), part].map((index) => describePart(specs[index]));
        refuse(
          specs[part].link!.line,
          `the links form a cycle, each hanging on the next: ${listChoices(cycle)}`,
        );
      }
      chain.push(part);
    }
    for (const part of chain.reverse()) sorted.add(part);
  }
  return [...sorted];
}

export function findPoint(
  { point, line }: NonNullable<PartSpec["link"]>,
  parent: Model,
  parentModelName: string,
  refuse: Refuse,
): number {
  return findByNameOrIndex(parent.nodes, point) ??
    refuse(
      line,
      `unknown point ${quote(point)}; the nodes of ${quote(parentModelName)} are: ${
        listByIndex(parent.nodes)
      }`,
    );
}

export function findClip({ clip }: PartSpec, { clips }: Model, refuse: Refuse): string | null {
  if (!clip) return clips[0]?.name ?? null;
  const index = findByNameOrIndex(clips, clip.value) ??
    refuse(
      clip.line,
      `unknown clip ${quote(clip.value)}; the clips of this part's model are: ${listByIndex(clips)}`,
    );
  return clips[index].name;
}
