// From the expressions that a VRM declares to what each adds to the floats of a face.
import type { Material } from "../../../protocol/appearance.ts";
import { CHANGE, changeAt } from "../../../protocol/pose_layout.ts";
import { quote } from "../../../protocol/quote.ts";
import { groupBy } from "../../group_by.ts";
import { type Expression, type Face, PROCEDURAL_PRESETS, type Weight } from "../../model/face.ts";
import { MAX_WEIGHTS } from "../limits.ts";
import type { Report } from "../gltf/report.ts";
import type { ColorType, DeclaredExpression } from "./declared_expressions.ts";

/** For each colour: its field in a `CHANGE`, and its value in a material that has it. */
const COLORS: Record<ColorType, [field: number, (material: Material) => number[] | undefined]> = {
  color: [CHANGE.baseColor, ({ baseColor }) => baseColor],
  emissionColor: [CHANGE.emissive, ({ emissive, unlit, toon }) => unlit && !toon ? undefined : emissive],
  shadeColor: [CHANGE.shade, ({ toon }) => toon?.shade],
  matcapColor: [CHANGE.matcap, ({ toon }) => toon?.matcap],
  rimColor: [CHANGE.rim, ({ toon }) => toon?.rim],
  outlineColor: [CHANGE.outline, ({ toon }) => toon?.outline],
};

/** Also gives the materials, with a `change` on each that an expression changes. */
export function bindExpressions(
  declared: Map<string, DeclaredExpression>,
  targets: readonly Weight[],
  materials: Material[],
  report: Report,
): Omit<Face, "eyes"> & { materials: Material[] } {
  const weights = [
    ...targets,
    ...[...declared.keys()].map((name) => ({ name, node: -1, nodeName: "", rest: 0 })),
  ];
  if (weights.length > MAX_WEIGHTS) {
    const limit = MAX_WEIGHTS.toLocaleString("en");
    report.refuse(`too large: ${weights.length} morph targets and expressions, and the limit is ${limit}`);
  }
  const targetsOf = groupBy(targets.keys(), (index) => targets[index].node);
  const changes = new Map<number, number>();

  const expressions = [...declared].map(([name, expression]): Expression => {
    const binds: Expression["binds"][number][] = [];
    const miss = (what: string): void => report.warn(`the expression ${quote(name)}: there is no ${what}`);
    const change = (material: number, field: number, amounts: number[]): void => {
      if (!changes.has(material)) changes.set(material, changes.size);
      const first = changeAt(weights.length, changes.get(material)!) + field;
      amounts.forEach((amount, axis) => binds.push({ at: first + axis, amount }));
    };
    for (const { node, index, weight } of expression.morphTargetBinds) {
      const at = targetsOf.get(node)?.[index];
      if (at === undefined) miss(`morph target ${index} on node ${node}`);
      else binds.push({ at, amount: weight });
    }
    for (const { material, type, targetValue } of expression.materialColorBinds) {
      const [field, colorOf] = COLORS[type];
      const own = materials[material] && colorOf(materials[material]);
      if (own) change(material, field, own.map((value, axis) => (targetValue[axis] ?? value) - value));
      else miss(`${type} in material ${material}`);
    }
    for (const { material, scale, offset } of expression.textureTransformBinds) {
      // `uvFade` follows `uv`.
      if (material in materials) change(material, CHANGE.uv, [...scale, ...offset, 1]);
      else miss(`material ${material}`);
    }
    const { isBinary, overrideMouth, overrideBlink, overrideLookAt } = expression;
    const group = PROCEDURAL_PRESETS.findIndex((presets) => presets.includes(name));
    return { isBinary, group, overrides: [overrideMouth, overrideBlink, overrideLookAt], binds };
  });
  return {
    weights,
    expressions,
    changeCount: changes.size,
    materials: materials.map((material, index) =>
      changes.has(index) ? { ...material, change: changes.get(index) } : material
    ),
  };
}
