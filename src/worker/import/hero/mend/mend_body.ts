// Making a humanoid's tree say what its anatomy does, so that nothing after this need ask how it was exported.
import type { Humanoid } from "../../../../protocol/hero.ts";
import type { Model } from "../../../model/model.ts";
import { heroLine } from "../check/hero_line.ts";
import { listNodes } from "../names.ts";
import { type Figure, figureOf } from "../rig/figure.ts";
import { heldProps } from "../rig/held_props.ts";
import type { Rig } from "../rig/rig.ts";
import { Tree } from "../rig/tree.ts";
import { withoutHeldIslands } from "./held_islands.ts";
import { hide } from "./hide.ts";
import { findLooseParts } from "./loose_parts.ts";
import { boneHangings, rehang, rehungNodes, withWeightsMoved } from "./rehang.ts";
import { skinMesh } from "./skin_mesh.ts";

export interface Mended extends Pick<Rig, "model" | "hidden" | "rehung" | "warnings"> {
  figure: Figure;
}

/** `given` are the nodes that a hero file hides, in place of those that would be guessed. */
export function mendBody(file: Model, humanoid: Humanoid, given?: number[]): Mended {
  const before = figureOf(file);
  const bones = boneHangings(before, humanoid);
  const { hangings, weights, unskinned, strays } = findLooseParts(
    file,
    before,
    new Tree(rehungNodes(file, bones)),
    humanoid,
  );
  const rehung = [...bones, ...hangings];
  const whole = unskinned.reduce(
    (model, node) => skinMesh(model, humanoid, node),
    withWeightsMoved(rehang(file, rehung), weights),
  );
  const figure = whole === file ? before : figureOf(whole);

  // A mesh has no children as far as a hero file goes, so each one below a stray is named.
  const meshes = new Set(file.appearance.parts.map(({ node }) => node));
  const astray = given
    ? []
    : strays.flatMap((top) =>
      meshes.has(top) ? figure.tree.subtree(top).filter((node) => meshes.has(node)) : [top]
    );
  const props = given ? [] : heldProps(figure, humanoid);
  const hidden = given ?? [...astray, ...props];
  const shown = hide(whole, hidden, humanoid.hips);
  const seen = shown === whole ? figure : figureOf(shown);
  const { model, meshes: armed } = given
    ? { model: shown, meshes: [] }
    : withoutHeldIslands(shown, seen, humanoid);
  const about = (nodes: number[], warning: (names: string) => string): string[] =>
    nodes.length > 0 ? [warning(listNodes(file.nodes, nodes))] : [];
  return {
    model,
    figure: model === shown ? seen : figureOf(model),
    hidden,
    rehung: new Set(rehung.map(({ node }) => node)),
    warnings: [
      ...about(
        unskinned,
        (names) => `no bone moves the mesh ${names}, so it was skinned to those nearest to it`,
      ),
      ...about(
        astray,
        (names) => `hid what is no part of its body: ${names}. To show it, ${heroLine({ hide: [] })}`,
      ),
      ...about(props, (names) => `hid what its hands hold, to make room for the sword: ${names}`),
      ...about(
        armed,
        (names) => `hid what its hands hold in the mesh ${names}. To show it, ${heroLine({ hide: [] })}`,
      ),
    ],
  };
}
