// A change of hero in words: what came, what went, and what was left.
import type { LoadedHero } from "../mod.ts";
import { DROP_FOLDER, type UnusedFile } from "../protocol/drop.ts";
import { type Role, roleClipName, ROLES } from "../protocol/hero.ts";
import { fileName, pathsOf } from "./dropped.ts";
import type { Change, HeroChange } from "./wardrobe.ts";

export interface SummaryLine {
  label: string;
  items: string[];
}

export interface ChangeSummary {
  title: string;
  /** None is empty. */
  lines: SummaryLine[];
  /** Labelled by the reason that they share. */
  unused: SummaryLine[];
}

export function summarize(change: Change): ChangeSummary {
  const unused = byReason(change.unused);
  if ("composite" in change) return { title: `Opened ${fileName(change.composite)}`, lines: [], unused };
  const name = fileName(change.after.model.file);
  const lines = change.isNewHero ? linesForNew(change.after) : linesForSame(change);
  return {
    title: change.isNewHero ? `The hero is now ${name}` : `Updated ${name}`,
    lines: lines.filter(({ items }) => items.length > 0),
    unused,
  };
}

/** `strafeLeft` is "Strafe left". */
export function roleLabel(role: Role): string {
  return role[0].toUpperCase() + role.slice(1).replace(/[A-Z\d]/g, (first) => ` ${first.toLowerCase()}`);
}

function linesForNew(hero: LoadedHero): SummaryLine[] {
  const { roles } = hero.model.hero;
  const own = ROLES.filter((role) => roles[role] && !roles[role].borrowed);
  return [
    { label: "Clips", items: clipsOf(hero) },
    { label: "Roles", items: own.map((role) => casting(hero, role)) },
    { label: "Borrowed", items: ROLES.filter((role) => roles[role]?.borrowed).map(roleLabel) },
    { label: "Sword", items: hero.heroFile.sword ? [fileName(hero.heroFile.sword)] : [] },
  ];
}

function linesForSame({ before, after, fresh }: HeroChange): SummaryLine[] {
  const [had, has] = [before, after].map(({ heroFile }) => pathsOf(heroFile).map(fileName));
  const read = pathsOf(after.heroFile).filter((path) =>
    fresh.some((file) => `${path}/`.startsWith(`${file}/`))
  );
  // If no model is fresh, what is fresh is a texture or a buffer.
  const readAgain = (read.length > 0 ? read.filter((path) => had.includes(fileName(path))) : fresh).map(
    fileName,
  );
  const [roleWas, roleIs] = [before, after].map((hero) => ROLES.map((role) => casting(hero, role)));
  const [swordWas, swordIs] = [before, after].map(({ heroFile: { sword } }) => fileName(sword ?? "built-in"));
  return [
    { label: "Read again", items: readAgain },
    { label: "Removed", items: without(had, has) },
    { label: "New clips", items: without(clipsOf(after), clipsOf(before)) },
    { label: "Lost clips", items: without(clipsOf(before), clipsOf(after)) },
    { label: "Roles", items: roleIs.join() === roleWas.join() ? ["no change"] : without(roleIs, roleWas) },
    { label: "Sword", items: without([swordIs], [swordWas]) },
  ];
}

function clipsOf({ model }: LoadedHero): string[] {
  return without(model.clips.map(({ name }) => name), ROLES.map(roleClipName));
}

function casting({ model }: LoadedHero, role: Role): string {
  const source = model.hero.roles[role];
  return `${roleLabel(role)}: ${source?.borrowed ? "built-in" : source?.clip ?? "none"}`;
}

function without(items: string[], others: string[]): string[] {
  return items.filter((item) => !others.includes(item));
}

function byReason(files: UnusedFile[]): SummaryLine[] {
  const names = files.map(({ path }) => fileName(path));
  const nameOf = ({ path }: UnusedFile): string =>
    names.indexOf(fileName(path)) === names.lastIndexOf(fileName(path))
      ? fileName(path)
      : path.replace(DROP_FOLDER, "");
  return [...new Set(files.map(({ reason }) => reason))].map((label) => ({
    label,
    items: files.filter(({ reason }) => reason === label).map(nameOf),
  }));
}
