// A file's own chains, colliders and constraints. A fault in one is a warning that names it, and the rest are kept.
import type { Rigging } from "../../../protocol/chains.ts";
import { isObject } from "../../../protocol/json_file.ts";
import type { ModelNode } from "../../model/model.ts";
import type { Gltf } from "../gltf/schema.ts";
import type { Warnings } from "../warnings.ts";
import { readConstraints } from "./node_constraints.ts";
import { RiggingReader } from "./rigging_reader.ts";
import { readSecondaryAnimation } from "./vrm0_chains.ts";
import { readSpringBones } from "./vrm1_chains.ts";

/** `json` is the document as it came, since `gltf` has forgotten any extension that was out of shape. */
export function readRigging(
  json: unknown,
  gltf: Gltf,
  nodes: readonly ModelNode[],
  warnings: Warnings,
): Rigging | undefined {
  const root = isObject(json) ? json : {};
  const { VRMC_springBone: current, VRM: old } = isObject(root.extensions) ? root.extensions : {};
  const reader = new RiggingReader(nodes, warnings, gltf.nodes);
  if (current) readSpringBones(current, reader);
  else if (isObject(old) && old.secondaryAnimation) readSecondaryAnimation(old.secondaryAnimation, reader);
  const { chains, colliders } = reader, constraints = readConstraints(reader);
  return chains.length + constraints.length > 0 ? { chains, colliders, constraints } : undefined;
}
