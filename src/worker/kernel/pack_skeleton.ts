import { orderNodes } from "../model/hierarchy.ts";
import type { Model } from "../model/model.ts";
import type { PackedSkeleton } from "../model/ready_model.ts";
import { placeNodes } from "./places.ts";
import { LANES, PATHS, setLocal, zeroPose } from "./pose.ts";
import { greatestScales } from "./scales.ts";

/** Bounds hold only for the `clips` that are given. */
export function packSkeleton(
  { nodes, palette, clips = [] }: Pick<Model, "nodes" | "palette"> & Partial<Pick<Model, "clips">>,
): PackedSkeleton {
  const hierarchy = orderNodes(nodes);
  const places = placeNodes(nodes, hierarchy.order, clips);
  const rest = zeroPose(Math.ceil(nodes.length / LANES));
  for (const [node, place] of places.entries()) {
    for (const path of PATHS) setLocal(rest, place, path, nodes[node][path]);
  }
  return {
    nodes,
    palette,
    hierarchy,
    places,
    rest,
    scales: greatestScales(nodes, hierarchy.order, clips).global,
  };
}
