// The `secondaryAnimation` of VRM 0.x, where all that is below a listed bone swings.
import { mat4 } from "gl-matrix";
import * as v from "valibot";
import { scaled, turned, undone, unit } from "../../../math/expressions.ts";
import type { Vec3 } from "../../../math/vector.ts";
import { openObject } from "../../../protocol/json_file.ts";
import { list, optional, whole } from "../gltf/shapes.ts";
import { dragSetting, labelOf, LARGEST, type RiggingReader, setting } from "./rigging_reader.ts";

/** Metres that a joint with no child reaches on. */
const LAST_LENGTH = 0.07;

const coordinate = setting(0, -LARGEST);
const xyz = optional(openObject({ x: coordinate, y: coordinate, z: coordinate }));
const items = list(v.unknown());

export function readSecondaryAnimation(json: unknown, reader: RiggingReader): void {
  const lists = openObject({ colliderGroups: items, boneGroups: items });
  reader.attempt("secondaryAnimation", lists, json, ({ colliderGroups, boneGroups }) => {
    const groups = colliderGroups.map((json, index) =>
      readColliders(`collider group ${index}`, json, reader)
    );
    boneGroups.forEach((json, index) =>
      readChains(labelOf("chain group", index, json, "comment"), json, groups, reader)
    );
  });
}

function readColliders(name: string, json: unknown, reader: RiggingReader): number[] | null {
  const group = openObject({ node: reader.nodeIndex, colliders: items });
  const sphere = openObject({ offset: xyz, radius: setting(0) });
  return reader.attempt(
    name,
    group,
    json,
    ({ node, colliders }) =>
      colliders.flatMap((json, index) =>
        reader.attempt(`collider ${index} of ${name}`, sphere, json, ({ offset, radius }) => {
          // These are in Unity's axes, unlike the nodes.
          const start: Vec3 = offset ? [offset.x, offset.y, -offset.z] : [0, 0, 0];
          return reader.colliders.push({ node, shape: "capsule", start, end: start, radius }) - 1;
        }) ?? []
      ),
  );
}

function readChains(name: string, json: unknown, groups: (number[] | null)[], reader: RiggingReader): void {
  const group = openObject({
    bones: items,
    // So the specification spells it.
    stiffiness: setting(1),
    dragForce: dragSetting(0.4),
    gravityPower: setting(0, -LARGEST),
    gravityDir: xyz,
    hitRadius: setting(0),
    colliderGroups: list(whole),
    center: optional(v.lazy((node) => node === -1 ? v.number() : reader.nodeIndex)),
  });
  reader.attempt(name, group, json, (group) => {
    const { stiffiness: stiffness, dragForce: drag, gravityPower: gravity, hitRadius: radius, center = -1 } =
      group;
    const { x, y, z } = group.gravityDir ?? { x: 0, y: -1, z: 0 };
    const settings = { stiffness, drag, gravity, radius, down: [x, y, z] as Vec3 };
    const colliders = reader.gather(name, "collider group", group.colliderGroups, groups);
    group.bones.forEach((bone, index) =>
      reader.attempt(`chain ${index} of ${name}`, reader.nodeIndex, bone, (root) => {
        const joints = reader.rest.tree.subtree(root).map((node) => ({
          node,
          tail: tailOf(node, reader),
          ...settings,
        }));
        reader.addChain({ joints, colliders, center });
      })
    );
  });
}

/** Its first child as the file lists them, or else a little further the way that it came. */
function tailOf(node: number, { nodes, rest, fileNodes }: RiggingReader): Vec3 {
  const child = fileNodes[node].children.find((child) => nodes[child].parent === node);
  if (child !== undefined) return [...nodes[child].translation] as Vec3;
  const [scale] = mat4.getScaling([], rest.global(node));
  const onward = turned(unit(nodes[node].translation), undone(nodes[node].rotation));
  return scaled(onward, scale > 0 ? LAST_LENGTH / scale : 0);
}
