// What the names in a .cvo file refer to: parts, points and clips.
import type { Model } from "../../model/model.ts";
import { foldName } from "../paths.ts";
import { quote } from "../../../protocol/quote.ts";
import { describePart, parseInteger, type PartSpec } from "./cvo.ts";
import { listByIndex, listChoices, type Refuse } from "./line_error.ts";

type Named = readonly { name: string }[];

/** Gives the items with a name; failing that, with that number; failing that, with that name in another case. */
type Matcher = (wanted: string) => number[];

function groupIndices<Key>(items: Named, keyOf: (index: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (const index of items.keys()) {
    const key = keyOf(index);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(index);
  }
  return groups;
}

function matcherOf(items: Named, numberOf: (index: number) => number | null): Matcher {
  const byName = groupIndices(items, (index) => items[index].name);
  const byNumber = groupIndices(items, numberOf);
  const byFoldedName = groupIndices(items, (index) => foldName(items[index].name));
  return (wanted) =>
    byName.get(wanted) ?? byNumber.get(parseInteger(wanted) ?? NaN) ?? byFoldedName.get(foldName(wanted)) ??
      [];
}

/** Many parts may link to one model of many nodes. */
const matchers = new WeakMap<Named, Matcher>();

function findByNameOrIndex(items: Named, wanted: string): number | undefined {
  if (!matchers.has(items)) matchers.set(items, matcherOf(items, (index) => index));
  return matchers.get(items)!(wanted)[0];
}

/** Each part's parent, or -1. */
export function findParents(specs: PartSpec[], refuse: Refuse): number[] {
  const match = matcherOf(specs, (index) => specs[index].id);
  return specs.map(({ link }) => {
    if (!link) return -1;
    const found = match(link.parent);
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
