// A baked take as a glTF animation.
import { evaluateLayeredProperty } from "@babylonjs/loaders/FBX/interpreter/animation.js";
import type { FBXBlendShapeChannelData } from "@babylonjs/loaders/FBX/interpreter/blendShapes.js";
import { groupBy } from "../../group_by.ts";
import type { Track } from "../gltf/writer.ts";
import type { Take } from "./bake.ts";
import { weightOf } from "./blend_shapes.ts";
import type { Conversion } from "./conversion.ts";
import { nodeTransforms } from "./nodes.ts";

const PATHS = ["translation", "rotation", "scale"] as const;

/** `shapes` are the blend shapes of each node that has some. */
export function writeClip(
  { writer, scene, layout, report }: Omit<Conversion, "files">,
  take: Take,
  shapes: Map<number, FBXBlendShapeChannelData[]>,
): void {
  const { stack, frames, moved } = take;
  const { nodes } = writer.json;
  report.reserve(frames.length * nodes.length * 10 * Float32Array.BYTES_PER_ELEMENT);
  const times = writer.accessor(Float32Array.from(frames, ({ time }) => time), 1);
  const ends = writer.accessor(Float32Array.of(frames[0].time, frames.at(-1)!.time), 1);
  const tracks = nodes.flatMap((rest, node) =>
    PATHS.map((path) => ({ node, path, times, values: new Float32Array(frames.length * rest[path]!.length) }))
  );
  frames.forEach(({ locals }, key) => {
    const transforms = nodeTransforms(scene, layout, locals);
    for (const { node, path, values } of tracks) {
      const value = transforms[node][path];
      values.set(value, key * value.length);
    }
  });

  // A bone that is keyed keeps its turn even if that is its rest's, since another rig may rest otherwise.
  const keyed = new Set([...moved].map((model) => layout.nodes[model]));
  const needed = tracks.flatMap(({ node, path, values }): Track[] => {
    const rest = nodes[node][path]!;
    const first = values.subarray(0, rest.length);
    if (values.some((value, at) => value !== first[at % rest.length])) return [{ node, path, times, values }];
    const isAtRest = first.every((value, at) => value === Math.fround(rest[at]));
    if (isAtRest && !(path === "rotation" && keyed.has(node))) return [];
    return [{ node, path, times: ends, values: Float32Array.of(...first, ...first) }];
  });

  const curvesOf = groupBy(stack.curveNodes, ({ targetModelId }) => targetModelId);
  for (const [node, channels] of shapes) {
    if (!channels.some(({ id }) => curvesOf.has(id))) continue;
    report.reserve(frames.length * channels.length * Float32Array.BYTES_PER_ELEMENT);
    const values = new Float32Array(frames.length * channels.length);
    channels.forEach((channel, target) => {
      const sources = curvesOf.get(channel.id)?.map(({ layerIndex, curves }) => ({ layerIndex, curves })) ??
        [];
      const names = [sources[0]?.curves[0].channel];
      frames.forEach(({ time }, key) => {
        const [percent] = evaluateLayeredProperty(
          sources,
          stack.layers,
          names,
          [channel.deformPercent],
          time,
        );
        values[key * channels.length + target] = weightOf(channel, percent);
      });
    });
    needed.push({ node, path: "weights", times, values });
  }
  writer.clip(stack.name, needed);
}
