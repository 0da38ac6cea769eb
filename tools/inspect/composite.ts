import { groupBy } from "../../src/worker/group_by.ts";
import { mat4 } from "gl-matrix";
import type { Composite } from "../../src/worker/import/composite/load_composite.ts";
import { positionOf, product, turnOf } from "../../src/math/expressions.ts";
import { Pose } from "../../src/worker/import/hero/rig/pose.ts";
import { Tree } from "../../src/worker/import/hero/rig/tree.ts";
import { point, section } from "./text.ts";

interface PartFindings {
  name: string;
  id: number | null;
  model: string;
  /** Index into the parts. */
  parent: number | null;
  /** The node of the parent's model that it hangs on. */
  point: string | null;
  clip: string | null;
  /** At rest in the composite's space, column-major. */
  matrix: number[];
}

export interface CompositeFindings {
  file: string;
  parts: PartFindings[];
  warnings: string[];
}

export function compositeFindings({ info, models }: Composite): CompositeFindings {
  const rests = models.map(({ nodes }) => new Pose(new Tree(nodes)));
  const parts: PartFindings[] = [];
  for (const index of info.parentsFirst) {
    const { name, id, modelName, clip, link } = info.parts[index];
    parts[index] = {
      name,
      id,
      model: modelName,
      parent: null,
      point: null,
      clip,
      matrix: [...mat4.create()],
    };
    if (!link) continue;
    const rest = rests[info.parts[link.parent].model];
    const global = rest.global(link.node);
    const unscaled = mat4.fromRotationTranslation([], turnOf(global), positionOf(global));
    Object.assign(parts[index], {
      parent: link.parent,
      point: rest.tree.nodes[link.node].name || `${link.node}`,
      matrix: [...product(parts[link.parent].matrix, unscaled)],
    });
  }
  return { file: info.file, parts, warnings: info.warnings };
}

export function describeComposite({ file, parts, warnings }: CompositeFindings): string[] {
  const children = groupBy(parts.keys(), (index) => parts[index].parent);
  const rows = (parent: number | null, depth: number): string[][] =>
    (children.get(parent) ?? []).flatMap((index) => {
      const part = parts[index];
      const row = [
        "  ".repeat(depth) + (part.name || "(unnamed)"),
        part.id === null ? "" : `id ${part.id}`,
        part.model,
        part.point === null ? "" : `on ${part.point}`,
        `at ${point(part.matrix)}`,
        part.clip === null ? "" : `plays ${part.clip}`,
      ];
      return [row, ...rows(index, depth + 1)];
    });
  return [
    file,
    ...section("Parts", rows(null, 0)),
    ...section("Warnings", warnings.map((warning) => [warning])),
  ];
}
