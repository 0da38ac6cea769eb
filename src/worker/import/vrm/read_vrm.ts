// What VRM adds to a model's looks. It is fetched when a file that has any of it comes.
import { openObject } from "../../../protocol/json_file.ts";
import { quote } from "../../../protocol/quote.ts";
import type { Weight } from "../../model/face.ts";
import type { Clip, Model } from "../../model/model.ts";
import type { Report } from "../gltf/report.ts";
import type { Gltf } from "../gltf/schema.ts";
import { indexInto } from "../gltf/shapes.ts";
import { bindExpressions } from "./bind_expressions.ts";
import { expressionEntries, readDeclaredExpressions } from "./declared_expressions.ts";
import { readEyes } from "./eyes.ts";
import { dig, leftOutOnFault, parse } from "./json.ts";

export { withToonMaterials } from "./toon.ts";

/** The model with a VRM's expressions and eyes, or with a VRM animation's keys for expressions. */
export function withVrmFace(model: Model, gltf: Gltf, json: unknown, report: Report): Model {
  const { appearance, declaredHumanoid } = model;
  const declared = readDeclaredExpressions(gltf, json, report);
  const { materials, ...bound } = bindExpressions(
    declared,
    model.face?.weights ?? [],
    appearance.materials,
    report,
  );
  const face = { ...bound, eyes: readEyes(json, declaredHumanoid, report) };
  return {
    ...model,
    ...(face.weights.length > 0 || face.eyes) && { face },
    appearance: { ...appearance, materials },
    clips: withExpressionKeys(model.clips, gltf, dig(json, "extensions", "VRMC_vrm_animation"), report),
  };
}

/** A VRM animation has a node for each expression, and keys its weight as that node's x. */
function withExpressionKeys(
  clips: readonly Clip[],
  gltf: Gltf,
  extension: unknown,
  report: Report,
): readonly Clip[] {
  const shape = openObject({ node: indexInto(gltf, "nodes") });
  const keyed = expressionEntries(extension).flatMap(([name, json]): { node: number; weight: Weight }[] => {
    const found = leftOutOnFault(report, `the expression ${quote(name)}`, () => parse(shape, json));
    return found ? [{ node: found.node, weight: { name, node: -1, nodeName: "", rest: 0 } }] : [];
  });
  const holders = new Set(keyed.map(({ node }) => node));
  return clips.map((clip) => {
    const keys = new Map(
      clip.channels.filter(({ node, path }) => holders.has(node) && path === "translation").map((
        each,
      ) => [each.node, each]),
    );
    if (keys.size === 0) return clip;
    const weights = keyed.filter(({ node }) => keys.has(node)).map(({ node, weight }) => {
      const { interpolation, times, values } = keys.get(node)!;
      report.reserve(values.byteLength / 3);
      return { weight, interpolation, times, values: values.filter((_, at) => at % 3 === 0) };
    });
    const channels = clip.channels.filter((channel) => keys.get(channel.node) !== channel);
    return { ...clip, channels, weights: [...clip.weights ?? [], ...weights] };
  });
}
