import { FileError } from "../../../protocol/file_error.ts";
import type { HeroOverrides } from "../../../protocol/hero_file.ts";
import type { Model } from "../../model/model.ts";
import { listNames, parseBoneName } from "./names.ts";

export interface Overrides extends HeroOverrides {
  /** The file to blame for a name that matches nothing. */
  file: string;
}

export function unknownName(
  { file }: Overrides,
  field: string,
  kind: string,
  name: string,
  known: string[],
): FileError {
  return new FileError(
    file,
    `"${field}": there is no ${kind} ${listNames([name])}; there are ${listNames(known)}`,
  );
}

/** The nodes with exactly this name, or else with another spelling of it. There is at least one. */
export function nodesNamed({ nodes }: Model, name: string, overrides: Overrides, field: string): number[] {
  const matching = (key: (name: string) => string): number[] => {
    const wanted = key(name);
    return nodes.flatMap((node, index) => key(node.name) === wanted ? [index] : []);
  };
  const exact = matching((name) => name);
  const found = exact.length > 0 ? exact : matching((name) => parseBoneName(name).key);
  if (found.length === 0) throw unknownName(overrides, field, "node", name, nodes.map((node) => node.name));
  return found;
}
