// VRMC_node_constraint.
import type { Vec3 } from "../../../math/vector.ts";
import type { Constraint } from "../../../protocol/chains.ts";
import { openObject } from "../../../protocol/json_file.ts";
import { oneOf, optional } from "../gltf/shapes.ts";
import { fault, type RiggingReader, setting } from "./rigging_reader.ts";

const MAX_CONSTRAINTS = 1024;

const ROLL_AXES = ["X", "Y", "Z"];
const AIM_AXES = ROLL_AXES.flatMap((axis) => [`Positive${axis}`, `Negative${axis}`]);

function axisOf(name: string): Vec3 {
  return ROLL_AXES.map((axis) => !name.endsWith(axis) ? 0 : name.startsWith("Negative") ? -1 : 1) as Vec3;
}

export function readConstraints(reader: RiggingReader): Constraint[] {
  const common = { source: reader.nodeIndex, weight: setting(1, 0, 1) };
  const shape = openObject({
    constraint: openObject({
      roll: optional(openObject({ ...common, rollAxis: oneOf(...ROLL_AXES) })),
      aim: optional(openObject({ ...common, aimAxis: oneOf(...AIM_AXES) })),
      rotation: optional(openObject(common)),
    }),
  });
  const constraints: Constraint[] = [];
  reader.fileNodes.forEach(({ extensions }, node) => {
    const json = extensions?.VRMC_node_constraint;
    if (!json) return;
    reader.attempt(nameOf(node, reader), shape, json, ({ constraint: { roll, aim, rotation } }) => {
      const { source, weight } = roll ?? aim ?? rotation ?? fault("it is not a roll, an aim or a rotation");
      if (constraints.length === MAX_CONSTRAINTS) fault(`a model may have ${MAX_CONSTRAINTS} constraints`);
      const kind = roll ? "roll" : aim ? "aim" : "rotation";
      constraints.push({ node, source, kind, weight, axis: axisOf(roll?.rollAxis ?? aim?.aimAxis ?? "") });
    });
  });
  return inOrder(constraints, reader);
}

const nameOf = (node: number, reader: RiggingReader): string => `the constraint of ${reader.describe(node)}`;

/** Each after those that it needs. A roll or a rotation needs only its source's own turn; an aim needs two places. */
function inOrder(constraints: Constraint[], reader: RiggingReader): Constraint[] {
  const needs = ({ kind, node, source }: Constraint, other: Constraint): boolean =>
    other.node === source ||
    (kind === "aim" && other.node !== node &&
      [node, source].some((end) => reader.rest.tree.holds(other.node, end)));
  const waiting = new Map(
    constraints.map((each) => [each, new Set(constraints.filter((other) => needs(each, other)))]),
  );
  const ordered = constraints.filter((each) => waiting.get(each)!.size === 0);
  for (const done of ordered) {
    waiting.delete(done);
    for (const [each, needed] of waiting) if (needed.delete(done) && needed.size === 0) ordered.push(each);
  }
  for (const { node } of waiting.keys()) {
    reader.warnings.warn(`${nameOf(node, reader)} is left out: its sources form a cycle`);
  }
  return ordered;
}
