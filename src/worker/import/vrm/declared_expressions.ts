// The expressions that a VRM declares, in VRM 1.0's terms whichever its version.
import * as v from "valibot";
import { isObject, openObject } from "../../../protocol/json_file.ts";
import { quote } from "../../../protocol/quote.ts";
import type { Report } from "../gltf/report.ts";
import type { Gltf } from "../gltf/schema.ts";
import { flag, float, floats, list, oneOf, optional, text, whole } from "../gltf/shapes.ts";
import { dig, fault, fromUnityUv, leftOutOnFault, linear, or, parse } from "./json.ts";

const override = or(oneOf("none", "block", "blend"), "none");
const colorType = oneOf("color", "emissionColor", "shadeColor", "matcapColor", "rimColor", "outlineColor");

const EXPRESSION = openObject({
  isBinary: or(flag, false),
  overrideMouth: override,
  overrideBlink: override,
  overrideLookAt: override,
  morphTargetBinds: list(openObject({ node: whole, index: whole, weight: float })),
  materialColorBinds: list(openObject({ material: whole, type: colorType, targetValue: v.array(float) })),
  textureTransformBinds: list(
    openObject({ material: whole, scale: or(floats(2), [1, 1]), offset: or(floats(2), [0, 0]) }),
  ),
});

export type DeclaredExpression = v.InferOutput<typeof EXPRESSION>;
export type ColorType = v.InferOutput<typeof colorType>;

const BLEND_SHAPE_GROUP = openObject({
  name: optional(text),
  presetName: or(text, "unknown"),
  isBinary: or(flag, false),
  binds: list(openObject({ mesh: whole, index: whole, weight: or(float, 100) })),
  materialValues: list(openObject({ materialName: text, propertyName: text, targetValue: floats(4) })),
});

const PRESETS_OF_VRM_0 = new Map(Object.entries({
  neutral: "neutral",
  a: "aa",
  i: "ih",
  u: "ou",
  e: "ee",
  o: "oh",
  blink: "blink",
  blink_l: "blinkLeft",
  blink_r: "blinkRight",
  joy: "happy",
  angry: "angry",
  sorrow: "sad",
  fun: "relaxed",
  lookup: "lookUp",
  lookdown: "lookDown",
  lookleft: "lookLeft",
  lookright: "lookRight",
}));

const COLORS_OF_VRM_0 = new Map<string, ColorType>([
  ["_Color", "color"],
  ["_EmissionColor", "emissionColor"],
  ["_ShadeColor", "shadeColor"],
  ["_RimColor", "rimColor"],
  ["_OutlineColor", "outlineColor"],
]);

/** The presets and then the custom ones, of a VRM 1.0 or a VRM animation. */
export function expressionEntries(extension: unknown): [name: string, json: unknown][] {
  return ["preset", "custom"].map((kind) => dig(extension, "expressions", kind))
    .flatMap((named) => isObject(named) ? Object.entries(named) : []);
}

/** By name. */
export function readDeclaredExpressions(
  gltf: Gltf,
  json: unknown,
  report: Report,
): Map<string, DeclaredExpression> {
  const declared = new Map<string, DeclaredExpression>();
  const add = (known: unknown, read: () => [string, DeclaredExpression]): void =>
    leftOutOnFault(report, `the expression ${quote(known)}`, () => {
      const [name, expression] = read();
      if (declared.has(name)) fault("another has its name");
      declared.set(name, expression);
    });
  const current = dig(json, "extensions", "VRMC_vrm");
  for (const [name, each] of expressionEntries(current)) add(name, () => [name, parse(EXPRESSION, each)]);
  const groups = dig(json, "extensions", "VRM", "blendShapeMaster", "blendShapeGroups");
  if (!current && Array.isArray(groups)) {
    groups.forEach((group, index) => add(dig(group, "name") ?? index, () => fromGroup(gltf, group, report)));
  }
  return declared;
}

function fromGroup(gltf: Gltf, json: unknown, report: Report): [string, DeclaredExpression] {
  const { name: given, presetName, isBinary, binds, materialValues } = parse(BLEND_SHAPE_GROUP, json);
  const name = PRESETS_OF_VRM_0.get(presetName.toLowerCase()) ?? (given || fault("it has no name"));
  const expression = parse(EXPRESSION, { isBinary });
  const miss = (what: string): void => report.warn(`the expression ${quote(name)}: ${what} is left out`);
  for (const { mesh, index, weight } of binds) {
    const nodes = [...gltf.nodes.keys()].filter((node) => gltf.nodes[node].mesh === mesh);
    if (nodes.length === 0) miss(`mesh ${mesh} is on no node, and`);
    report.reserve(gltf.nodes.length);
    for (const node of nodes) expression.morphTargetBinds.push({ node, index, weight: weight / 100 });
  }
  for (const { materialName, propertyName, targetValue: value } of materialValues) {
    const material = gltf.materials.findIndex(({ name }) => name === materialName);
    const type = COLORS_OF_VRM_0.get(propertyName);
    if (material >= 0 && type) {
      const targetValue = type === "emissionColor" ? value : [...linear(value), value[3]];
      expression.materialColorBinds.push({ material, type, targetValue });
    } else if (material >= 0 && propertyName === "_MainTex_ST") {
      expression.textureTransformBinds.push({ material, ...fromUnityUv(value, value.slice(2)) });
    } else miss(`its change to ${quote(propertyName)} of the material ${quote(materialName)}`);
  }
  return [name, expression];
}
