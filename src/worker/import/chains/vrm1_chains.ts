// VRMC_springBone, with the planes and hollows of VRMC_springBone_extended_collider.
import * as v from "valibot";
import { inverse, plus, transformed, unit } from "../../../math/expressions.ts";
import type { Vec3 } from "../../../math/vector.ts";
import type { ChainJoint } from "../../../protocol/chains.ts";
import { openObject } from "../../../protocol/json_file.ts";
import { flag, lenient, list, optional, whole } from "../gltf/shapes.ts";
import {
  dragSetting,
  fault,
  labelOf,
  LARGEST,
  point,
  type RiggingReader,
  setting,
} from "./rigging_reader.ts";

const pointOr = (fallback: Vec3) => v.nullish(point, () => [...fallback]);
const round = { offset: pointOr([0, 0, 0]), radius: setting(0), inside: lenient(flag) };
const shape = openObject({
  sphere: optional(openObject(round)),
  capsule: optional(openObject({ ...round, tail: pointOr([0, 0, 0]) })),
  plane: optional(openObject({ offset: round.offset, normal: pointOr([0, 0, 1]) })),
});

const items = list(v.unknown());

export function readSpringBones(json: unknown, reader: RiggingReader): void {
  const lists = openObject({ colliders: items, colliderGroups: items, springs: items });
  reader.attempt("VRMC_springBone", lists, json, ({ colliders, colliderGroups, springs }) => {
    const kept = colliders.map((json, index) => readCollider(labelOf("collider", index, json), json, reader));
    const groups = colliderGroups.map((json, index) => {
      const name = labelOf("collider group", index, json);
      const group = openObject({ colliders: list(whole) });
      return reader.attempt(
        name,
        group,
        json,
        ({ colliders }) => reader.gather(name, "collider", colliders, kept),
      );
    });
    springs.forEach((json, index) => readChain(labelOf("chain", index, json), json, groups, reader));
  });
}

/** Gives its index, as a group of one. */
function readCollider(name: string, json: unknown, reader: RiggingReader): number[] | null {
  const collider = openObject({
    node: reader.nodeIndex,
    shape: optional(shape),
    extensions: optional(openObject({ VRMC_springBone_extended_collider: optional(openObject({ shape })) })),
  });
  return reader.attempt(name, collider, json, ({ node, shape, extensions }) => {
    const { sphere, capsule, plane } = extensions?.VRMC_springBone_extended_collider?.shape ?? shape ?? {};
    const { offset: start } = sphere ?? capsule ?? plane ?? fault("it is not a sphere, a capsule or a plane");
    const solid = sphere ?? capsule;
    const made = solid
      ? {
        shape: solid.inside ? "hollow" : "capsule",
        end: capsule?.tail ?? start,
        radius: solid.radius,
      } as const
      : { shape: "plane", end: plus(start, unit(plane!.normal)), radius: 0 } as const;
    return [reader.colliders.push({ node, start, ...made }) - 1];
  });
}

function readChain(name: string, json: unknown, groups: (number[] | null)[], reader: RiggingReader): void {
  const chain = openObject({
    joints: list(openObject({
      node: reader.nodeIndex,
      stiffness: setting(1),
      dragForce: dragSetting(0.5),
      gravityPower: setting(0, -LARGEST),
      gravityDir: pointOr([0, -1, 0]),
      hitRadius: setting(0),
    })),
    colliderGroups: list(whole),
    center: optional(reader.nodeIndex),
  });
  reader.attempt(name, chain, json, ({ joints, colliderGroups, center = -1 }) => {
    const { rest } = reader;
    if (joints.length < 2) fault(`expected two joints or more, found ${joints.length}`);
    // The last is only the end of the one before it.
    const swung = joints.slice(0, -1).map((joint, index): ChainJoint => {
      const { node, stiffness, dragForce: drag, gravityPower: gravity, gravityDir: down, hitRadius: radius } =
        joint;
      const next = joints[index + 1].node;
      if (next === node || !rest.tree.holds(node, next)) {
        fault(`${reader.describe(next)} is not below ${reader.describe(node)}`);
      }
      const tail = transformed(rest.position(next), inverse(rest.global(node))) as Vec3;
      return { node, tail, stiffness, drag, gravity, down, radius };
    });
    reader.addChain({
      joints: swung,
      colliders: reader.gather(name, "collider group", colliderGroups, groups),
      center,
    });
  });
}
