// A weapon that was joined to the body's mesh and weighted to the hand has no node to be hidden by. It is still a
// surface of its own, which reaches further than a hand does.
import { vec3 } from "gl-matrix";
import type { Geometry, MeshPart } from "../../../../protocol/appearance.ts";
import type { Humanoid } from "../../../../protocol/hero.ts";
import { range } from "../../../../math/expressions.ts";
import type { Model } from "../../../model/model.ts";
import { SIDES } from "../names.ts";
import type { Figure } from "../rig/figure.ts";
import { paletteIn, skinVertex } from "../rig/flesh.ts";
import { handReach } from "../rig/held_props.ts";

/** In a hand's reaches: a piece that goes past the first is a weapon, and so is one that starts past the second. */
const WEAPON = { end: 1.3, start: 0.7 };

/** The model without such weapons, and the meshes that had them. */
export function withoutHeldIslands(
  model: Model,
  figure: Figure,
  humanoid: Humanoid,
): { model: Model; meshes: number[] } {
  const { tree, positions, globals, flesh } = figure;
  const reach = handReach(figure, humanoid);
  const palette = paletteIn(model, (node) => globals[node]);
  const hands = SIDES.map((side) => humanoid[`${side}Hand`]);
  /** In reaches from the wrist, or NaN if it is not on a hand. */
  const outOf = ({ node, position }: { node: number; position: vec3 }): number => {
    const hand = hands.find((hand) => tree.holds(hand, node));
    return hand === undefined ? NaN : vec3.distance(position, positions[hand]) / reach;
  };
  const armed = new Set(
    flesh.filter((point) => point.part.skinned && outOf(point) > WEAPON.end).map(({ part }) => part),
  );
  if (armed.size === 0) return { model, meshes: [] };

  const geometries = [...model.appearance.geometries];
  const meshes: number[] = [];
  const parts = model.appearance.parts.flatMap((part): MeshPart[] => {
    if (!armed.has(part)) return [part];
    const geometry = geometries[part.geometry];
    const islands = islandsOf(geometry);
    const spans = new Map<number, [number, number]>();
    islands.forEach((island, vertex) => {
      const out = outOf(skinVertex(model, palette, part, vertex));
      const [start, end] = spans.get(island) ?? [out, out];
      spans.set(island, [Math.min(start, out), Math.max(end, out)]);
    });
    const indices = geometry.indices.filter((vertex) => {
      const [start, end] = spans.get(islands[vertex])!;
      return !(end > WEAPON.end || start > WEAPON.start);
    });
    if (indices.length === geometry.indices.length) return [part];
    meshes.push(part.node);
    return indices.length > 0
      ? [{ ...part, geometry: geometries.push({ ...geometry, indices, simplified: [] }) - 1 }]
      : [];
  });
  return { model: { ...model, appearance: { ...model.appearance, geometries, parts } }, meshes };
}

/** For each vertex, one that stands for all that it is joined to. Vertices in one place are joined. */
function islandsOf({ positions, indices }: Geometry): number[] {
  const leaders = range(positions.length / 3);
  function leaderOf(vertex: number): number {
    while (leaders[vertex] !== vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
    return vertex;
  }
  const join = (a: number, b: number): void => void (leaders[leaderOf(a)] = leaderOf(b));
  const places = new Map<string, number>();
  for (const vertex of leaders.keys()) {
    const place = positions.subarray(3 * vertex, 3 * vertex + 3).join();
    join(vertex, places.get(place) ?? vertex);
    places.set(place, vertex);
  }
  indices.forEach((vertex, at) => join(vertex, indices[at - at % 3]));
  return leaders.map((_, vertex) => leaderOf(vertex));
}
