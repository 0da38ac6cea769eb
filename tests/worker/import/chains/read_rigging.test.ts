import { assertEquals } from "@std/assert";
import { jointsOf, strandFile } from "../../animation/chains/strand.ts";
import { assertClose, triangleFile } from "../gltf/gltf_builder.ts";

Deno.test("a bad chain or collider is a warning that names it, and the rest load", async () => {
  const sphere = { sphere: { radius: 0.1 } };
  const { rigging, warnings } = await strandFile({
    colliders: [{ node: 9, shape: sphere }, { node: 0, shape: {} }, { node: 0, shape: sphere }],
    colliderGroups: [{ name: "head", colliders: [0, 1, 2, 3] }],
    springs: [
      { name: "upside down", joints: jointsOf({}, [2, 1]) },
      { name: "limp", joints: jointsOf({ stiffness: "very" }) },
      null,
      { name: "good", joints: jointsOf({ dragForce: 3 }, [1, 3, 4]), colliderGroups: [0, 1] },
      { name: "twin", joints: jointsOf({}, [3, 4]) },
      { joints: jointsOf({}, [2]) },
    ],
  }).load();
  assertEquals(warnings, [
    "collider 0 is left out: node: index 9 is out of range: the file has 5 nodes",
    "collider 1 is left out: it is not a sphere, a capsule or a plane",
    'collider group 0 "head" does without collider 3: the file has 3 colliders',
    'chain 0 "upside down" is left out: node 1 "first" is not below node 2 "second"',
    'chain 1 "limp" is left out: joints[0].stiffness: expected a number from 0 to 1000000, found "very"',
    "chain 2 is left out: expected an object in { }, found null",
    'chain 3 "good" does without collider group 1: the file has 1 collider groups',
    'chain 4 "twin" is left out: node 3 "third" is in another chain',
    "chain 5 is left out: expected two joints or more, found 1",
  ]);
  const [{ joints, colliders }, ...others] = rigging!.chains;
  assertEquals([others, colliders, joints.map(({ node, drag }) => [node, drag])], [[], [0], [[1, 1], [
    3,
    1,
  ]]]);
  assertClose(joints[0].tail, [0, -0.4, 0]);
});

Deno.test("in VRM 0.x all below a bone swings, the last joint reaches 7 cm on, and offsets are Unity's", async () => {
  const file = strandFile();
  const secondaryAnimation = {
    colliderGroups: [{ node: 0, colliders: [{ radius: -1 }, { radius: 0.1, offset: { x: 1, y: 2, z: 3 } }] }],
    boneGroups: [{ comment: "hair", bones: [3, -1], stiffiness: 2, center: -1, colliderGroups: [0] }],
  };
  Object.assign(file.json, { extensionsUsed: [], extensions: { VRM: { secondaryAnimation } } });
  const { rigging, warnings } = await file.load();
  const { chains: [{ joints, center, colliders }], colliders: [sphere] } = rigging!;
  assertEquals([joints.map(({ node, stiffness }) => [node, stiffness]), center, colliders], [
    [[3, 2], [4, 2]],
    -1,
    [0],
  ]);
  assertClose([...joints[1].tail, ...sphere.start], [0, -0.07, 0, 1, 2, -3]);
  assertEquals(warnings, [
    "collider 0 of collider group 0 is left out: radius: expected a number from 0 to 1000000, found -1",
    'chain 1 of chain group 0 "hair" is left out: expected a whole number, found -1',
  ]);
});

Deno.test("constraints are put in order, and those in a cycle are named", async () => {
  const file = triangleFile();
  for (const [name, source] of [["late", 2], ["early", 0], ["ping", 4], ["pong", 3], ["lost", 99]]) {
    file.add("nodes", {
      name,
      extensions: { VRMC_node_constraint: { constraint: { rotation: { source } } } },
    });
  }
  const { rigging, warnings } = await file.load();
  assertEquals(rigging!.constraints.map(({ node }) => node), [2, 1]);
  assertEquals(warnings, [
    'the constraint of node 5 "lost" is left out: constraint.rotation.source: index 99 is out of range: the file has 6 nodes',
    'the constraint of node 3 "ping" is left out: its sources form a cycle',
    'the constraint of node 4 "pong" is left out: its sources form a cycle',
  ]);
});

Deno.test("a file with no chains and no constraints has no rigging", async () => {
  assertEquals((await triangleFile().load()).rigging, undefined);
});
