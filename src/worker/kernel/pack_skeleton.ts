import { orderNodes } from "../model/hierarchy.ts";
import type { Model } from "../model/model.ts";
import type { PackedSkeleton } from "../model/ready_model.ts";
import { findFineNodes } from "./fine_nodes.ts";
import { measureLevers } from "./levers.ts";
import { placeNodes } from "./places.ts";
import { LANES, PATHS, poseIndex, setLocal, weightPlace, zeroPose } from "./pose.ts";

/** Bounds hold only for the `clips` that are given. */
export function packSkeleton(
  { nodes, palette, face, clips = [] }:
    & Pick<Model, "nodes" | "palette" | "face">
    & Partial<Pick<Model, "clips">>,
): PackedSkeleton {
  const hierarchy = orderNodes(nodes);
  const levers = measureLevers({ nodes, palette }, hierarchy.order, clips);
  const isFine = findFineNodes({ nodes, palette }, hierarchy.order, clips, levers);
  const { places, coarseCount } = placeNodes(nodes, hierarchy.order, clips, isFine);
  const weights = face?.weights ?? [];
  const rest = zeroPose(Math.ceil(weightPlace(nodes.length, weights.length) / LANES));
  weights.forEach((weight, index) =>
    rest[poseIndex(weightPlace(nodes.length, index), "weight")] = weight.rest
  );
  for (const [node, place] of places.entries()) {
    for (const path of PATHS) setLocal(rest, place, path, nodes[node][path]);
  }
  return {
    nodes,
    palette,
    hierarchy,
    places,
    isFine,
    coarseCount,
    weights,
    rest,
    scales: levers.unit,
  };
}
