// A file with one chain, built in code: four nodes that hang 20 cm apart below `body`.
import { mat4 } from "gl-matrix";
import { positionOf } from "../../../../src/math/expressions.ts";
import type { Instance } from "../../../../src/mod.ts";
import { GltfBuilder, type Json } from "../../import/gltf/gltf_builder.ts";

export const STRAND = ["first", "second", "third", "tip"];

export const jointsOf = (settings: Json = {}, nodes = [1, 2, 3, 4]): Json[] =>
  nodes.map((node) => ({ node, stiffness: 0.5, dragForce: 0.2, gravityPower: 0.2, ...settings }));

/** `extension` goes over a VRMC_springBone that has the chain alone. */
export function strandFile(extension: Json = {}): GltfBuilder {
  const file = new GltfBuilder();
  file.add("nodes", { name: "body", children: [1] });
  STRAND.forEach((name, index) =>
    file.add("nodes", { name, translation: [0, -0.2, 0], children: index < 3 ? [index + 2] : [] })
  );
  file.json.extensionsUsed = ["VRMC_springBone"];
  file.json.extensions = {
    VRMC_springBone: { specVersion: "1.0", springs: [{ joints: jointsOf() }], ...extension },
  };
  return file;
}

export const placeOf = (instance: Instance, node: string | number = "tip") =>
  positionOf(instance.boneMatrix(mat4.create(), node)!);
