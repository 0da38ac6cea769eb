// Real files, stepped alike here and by three-vrm.
import { assert, assertEquals } from "@std/assert";
import { join } from "node:path";
import { mat4, quat, vec3 } from "gl-matrix";
import { loadWithThreeVrm, type VrmCharacter } from "../../../../bench/vrm_side.ts";
import { range, times } from "../../../../src/math/expressions.ts";
import { seededRandom } from "../../../../src/math/random.ts";
import { diskFiles } from "../../../../tools/disk_files.ts";
import { advance, localRuntime } from "../../../support/local_worker.ts";
import { PROJECT_ROOT, testWith, WILD } from "../../../support/requirements.ts";
import { scratchFolder } from "../../../support/scratch_folder.ts";
import { assertClose, GltfBuilder, type Json } from "../../import/gltf/gltf_builder.ts";

const FRAME = 1 / 60;
/** A chain that starts inside a collider is thrown out, which stretches three-vrm's by 1.5 cm for five frames. */
const SETTLING_FRAMES = 6;

/** Metres a second to the left, up and ahead, and radians a second: he stands, sprints, turns, hops and stops. */
function script(time: number): number[] {
  const speed = 6 * Math.min(Math.max(Math.min(time - 0.5, 4 - time) * 5, 0), 1);
  return [
    time > 1 && time < 1.5 ? 1 : 0,
    time > 3 && time < 3.6 ? 3 - 10 * (time - 3) : 0,
    speed,
    time > 2 && time < 2.5 ? 5 : 0,
  ];
}

/**
 * three-vrm measures a joint's length to where its child was before the joints above it swung, so the later joints of a
 * chain stretch and shrink. The specification's lengths are fixed.
 */
function keepLengths(joints: VrmCharacter["joints"]): void {
  for (const joint of joints) {
    const update = joint.update.bind(joint);
    joint.update = (seconds) => {
      joint.child?.matrixWorld.multiplyMatrices(joint.bone.matrixWorld, joint.child.matrix);
      update(seconds);
    };
  }
}

/** Metres: the furthest that a tail is from three-vrm's, and the furthest that one swings from its pose. */
async function compare(path: string, steady: boolean): Promise<{ apart: number; swung: number }> {
  const runtime = localRuntime(diskFiles), model = await runtime.load(path);
  const [ours, still] = [true, false].map((chains) => runtime.spawn(model, { chains }));
  const theirs = await loadWithThreeVrm(path), { scene, nodes } = theirs;
  const joints = model.rigging!.chains.flatMap(({ joints }) => joints);
  assertEquals(joints.length, theirs.joints.length);
  if (steady) keepLengths(theirs.joints);
  await advance(runtime, 0);

  let apart = 0, swung = 0;
  for (let frame = 0; frame < 6 / FRAME; frame++) {
    const [x, y, z, turn] = script(frame * FRAME).map((rate) => rate * FRAME);
    ours.move(x, y, z, turn);
    await advance(runtime, FRAME);
    scene.rotateY(turn).translateX(x).translateY(y).translateZ(z).updateMatrixWorld();
    theirs.update(FRAME);
    scene.updateMatrixWorld();
    const toModel = scene.matrixWorld.clone().invert();
    for (const { node, tail } of joints) {
      const [own, posed, other] = [
        ours.boneMatrix(mat4.create(), node)!,
        still.boneMatrix(mat4.create(), node)!,
        toModel.clone().multiply(nodes[node].matrixWorld).elements,
      ].map((matrix) => vec3.transformMat4([], tail, matrix));
      if (steady || frame >= SETTLING_FRAMES) apart = Math.max(apart, vec3.distance(own, other));
      swung = Math.max(swung, vec3.distance(own, posed));
    }
  }
  return { apart, swung };
}

for (
  const path of [
    join(WILD, "vrm/Godette_vrm_v4.vrm"),
    join(WILD, "vrm/swing_springbone_stiffness_0p2.vrm"),
    join(WILD, "vrm/springbone_collider_sphere_x0p02_r0p05.vrm"),
    join(PROJECT_ROOT, "assets/hero.glb"),
  ]
) {
  testWith(["wild"], `${path.split(/[\\/]/).at(-1)} swings within 1 cm of three-vrm`, async () => {
    const { apart, swung } = await compare(path, false), steady = await compare(path, true);
    assert(swung > 0.05, `it swung only ${swung} m`);
    assert(apart < 0.01, `${apart} m apart`);
    assert(steady.apart < 1e-4, `${steady.apart} m apart, with three-vrm's lengths kept`);
  });
}

Deno.test("roll, aim and rotation constraints turn their nodes as three-vrm's do", async () => {
  const random = seededRandom(3);
  const anyTurn = (): number[] => [...quat.normalize([], times(4, () => random() - 0.5))];
  const file = new GltfBuilder();
  const add = (constraint?: Json, children: number[] = []): number =>
    file.add("nodes", {
      children,
      translation: times(3, () => random() - 0.5),
      rotation: anyTurn(),
      extensions: constraint && { VRMC_node_constraint: { specVersion: "1.0", constraint } },
    });
  const source = add(), rolled = add({ roll: { source, rollAxis: "Y", weight: 0.6 } }, [add()]);
  const copied = add({ rotation: { source: rolled } });
  const aimed = add({ aim: { source, aimAxis: "NegativeZ", weight: 0.8 } }, [add()]);
  const halved = add({ rotation: { source, weight: 0.5 } });
  file.json.scenes = [{ nodes: [add(undefined, [source, rolled, copied]), add(undefined, [aimed, halved])] }];
  file.json.extensionsUsed = ["VRMC_node_constraint"];
  const turns = times(6, anyTurn);
  file.clip("turn", { node: source, path: "rotation" }, range(6), turns.flat());
  using folder = scratchFolder({ "constrained.glb": file.glb() });

  const path = join(folder.path, "constrained.glb"), runtime = localRuntime(diskFiles);
  const ours = runtime.spawn(await runtime.load(path)), theirs = await loadWithThreeVrm(path);
  for (const [time, turn] of turns.entries()) {
    ours.play("turn", { time, loop: false });
    await advance(runtime, 0);
    theirs.nodes[source].quaternion.fromArray(turn);
    theirs.update(0);
    theirs.scene.updateMatrixWorld();
    theirs.nodes.forEach(({ matrixWorld }, node) =>
      assertClose(ours.boneMatrix(mat4.create(), node)!, matrixWorld.elements, 1e-4)
    );
  }
});
