// The knight's clips for others to borrow, without what only he needs.
import type { Accessor, Document, Node, Primitive } from "@gltf-transform/core";
import { best } from "../../../src/math/expressions.ts";
import { addAccessor, writeGlb } from "../kit/glb.ts";
import { readWithoutChains } from "./chains.ts";

/** No humanoid borrows the motion of his cloth, his plume or his plates. */
const HIS_OWN = /plume|Flap|Hem|Pauldron/;

/** A vertex, and the index of the joint that moves it most. */
interface Point {
  position: number[];
  joint: number;
}

function pointsOf(primitive: Primitive): Point[] {
  const [positions, joints] = ["POSITION", "JOINTS_0"].map((name) => primitive.getAttribute(name)!);
  return Array.from({ length: positions.getCount() }, (_, vertex) => ({
    position: positions.getElement(vertex, []),
    joint: joints.getElement<number[]>(vertex, [])[0],
  }));
}

/** An importer measures a rig's soles, heels and height from its mesh. These three triangles measure as his does. */
function standIn(document: Document, points: Point[], joints: Node[]): Primitive {
  const corners = [/^left(Foot|Toes)$/, /^right(Foot|Toes)$/, /^head$/].flatMap((name, part) => {
    const own = points.filter(({ joint }) => name.test(joints[joint].getName()));
    const furthest = (axis: number, sign: number): Point =>
      best(own, ({ position }) => sign * position[axis])!;
    return [furthest(2, -1), furthest(2, 1), furthest(1, part < 2 ? -1 : 1)];
  });
  const bytes = (values: number[]) => addAccessor(document, "VEC4", new Uint8Array(values));
  return document.createPrimitive()
    .setAttribute(
      "POSITION",
      addAccessor(document, "VEC3", new Float32Array(corners.flatMap(({ position }) => position))),
    )
    .setAttribute("JOINTS_0", bytes(corners.flatMap(({ joint }) => [joint, 0, 0, 0])))
    .setAttribute("WEIGHTS_0", bytes(corners.flatMap(() => [255, 0, 0, 0])).setNormalized(true));
}

/** From the bytes of hero.glb. */
export async function clipLibrary(hero: Uint8Array): Promise<Uint8Array> {
  const document = await readWithoutChains(hero);
  const root = document.getRoot(), [mesh] = root.listMeshes();
  const primitives = mesh.listPrimitives();
  mesh.addPrimitive(standIn(document, primitives.flatMap(pointsOf), root.listSkins()[0].listJoints()));
  for (const unwanted of [...primitives, ...root.listMaterials()]) unwanted.dispose();

  // Tracks with the same keys, such as a grip that two clips hold, are stored once.
  const known = new Map<string, Accessor>();
  const shared = (accessor: Accessor): Accessor => {
    const key = `${accessor.getType()} ${accessor.getArray()}`;
    return known.get(key) ?? known.set(key, accessor).get(key)!;
  };
  for (const channel of root.listAnimations().flatMap((animation) => animation.listChannels())) {
    const sampler = channel.getSampler()!;
    if (HIS_OWN.test(channel.getTargetNode()!.getName())) {
      sampler.dispose();
      channel.dispose();
    } else sampler.setInput(shared(sampler.getInput()!)).setOutput(shared(sampler.getOutput()!));
  }
  for (const accessor of root.listAccessors()) {
    if (accessor.listParents().every((parent) => parent === root)) accessor.dispose();
  }
  return writeGlb(document);
}
