import { mat4 } from "gl-matrix";
import type { Socket } from "../../../../protocol/hero.ts";
import { inverse, positionOf, product, turnOf } from "../../../../math/expressions.ts";
import { Pose } from "../rig/pose.ts";
import type { Globals, Rig } from "../rig/rig.ts";

/** The socket on `node` that is at `grip` when the node is at `global`. */
export function socketAt(node: number, global: mat4, grip: mat4): Socket {
  return { node, offset: [...product(inverse(global), grip)] };
}

export function gripOf({ node, offset }: Socket, global: Globals): mat4 {
  return product(global(node), offset);
}

/** The socket that a rig's author marked with a node named `socket.back` or `socket.hand`. */
export function authoredSocket({ tree }: Rig, name: "back" | "hand"): Socket | undefined {
  const node = tree.nodes.findIndex((node) =>
    node.name.toLowerCase().replace(/[ _-]/, ".") === `socket.${name}`
  );
  if (node < 0) return undefined;
  const global = new Pose(tree).global(node);
  return socketAt(node, global, mat4.fromRotationTranslation([], turnOf(global), positionOf(global)));
}
