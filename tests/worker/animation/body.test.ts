// The kernel's procedural body, on a stick figure that holds its rest pose.
import { assert, assertAlmostEquals, assertEquals, assertLess } from "@std/assert";
import { mat4, vec3 } from "gl-matrix";
import type { Humanoid } from "../../../src/protocol/hero.ts";
import { FOOTFALLS } from "../../../src/protocol/pose_layout.ts";
import { BODY, HEADER } from "../../../src/protocol/request_layout.ts";
import { CompiledGraph } from "../../../src/worker/animation/compiled_graph.ts";
import { Playback } from "../../../src/worker/animation/playback.ts";
import { PosableModel } from "../../../src/worker/animation/posable_model.ts";
import { packSkeleton } from "../../../src/worker/kernel/pack_skeleton.ts";
import type { Anatomy, Leg } from "../../../src/worker/model/ready_model.ts";

const [HIPS, SPINE, HEAD, HIP, KNEE, ANKLE, TOE] = [0, 1, 2, 3, 4, 5, 6];
const SHIN = Math.hypot(0.4, 0.1);

function figure() {
  const legNodes = (x: number, first: number) => [
    { parent: HIPS, translation: [x, 0, 0] },
    { parent: first, translation: [0, -0.4, 0.1] },
    { parent: first + 1, translation: [0, -0.4, -0.1] },
    { parent: first + 2, translation: [0, -0.1, 0.15] },
  ];
  const nodes = [
    { parent: -1, translation: [0, 0.9, 0] },
    { parent: HIPS, translation: [0, 0.2, 0] },
    { parent: SPINE, translation: [0, 0.5, 0] },
    ...legNodes(0.1, HIP),
    ...legNodes(-0.1, HIP + 4),
  ].map((node) => ({ ...node, name: "", rotation: [0, 0, 0, 1], scale: [1, 1, 1] }));
  const palette = { nodes: new Uint32Array(), inverseBinds: new Float32Array(), reaches: new Float32Array() };
  const leg = (hip: number): Leg => ({
    hip,
    knee: hip + 1,
    ankle: hip + 2,
    toe: hip + 3,
    toeHeight: 0,
    ankleHeight: 0.1,
    hinge: Float64Array.of(1, 0, 0),
  });
  const humanoid = { spine: SPINE, head: HEAD, leftToes: TOE, rightToes: TOE + 4 } as unknown as Humanoid;
  const anatomy: Anatomy = { humanoid, legs: [leg(HIP), leg(HIP + 4)], legLength: 2 * SHIN };
  const model = new PosableModel({
    skeleton: packSkeleton({ nodes, palette }),
    clips: [],
    anatomy,
    sockets: null,
  });
  const plan = {
    model: 0,
    dampings: [],
    layers: [],
    bones: [],
    slotCount: 1,
    weightCount: 0,
    procedural: true,
    chains: false,
  };
  const playback = new Playback(new CompiledGraph(model, plan)), { skeleton } = model;

  const header = new Float64Array(HEADER.length + BODY.length), record = header.subarray(HEADER.length);
  let footfalls = 0;
  header[HEADER.seconds] = 1 / 60;
  record[BODY.grounded] = 1;
  return {
    header,
    record,
    run(frames: number) {
      for (; frames > 0; frames--) footfalls = playback.pose(header, 0)[FOOTFALLS];
    },
    global: (node: number) => skeleton.readGlobal(mat4.create(), node) as Float32Array,
    at: (node: number) => mat4.getTranslation([], skeleton.readGlobal(mat4.create(), node)),
    footfalls: () => footfalls,
  };
}

Deno.test("a foot is set on its own ground, by a knee that bends forward and bones that keep their length", () => {
  const { record, run, at } = figure();
  record[BODY.ground] = 0.2;
  run(90);
  assertLess(vec3.distance(at(TOE), [0.1, 0.2, 0.15]), 1e-3);
  assertLess(vec3.distance(at(TOE + 4), [-0.1, 0, 0.15]), 1e-3);
  assertAlmostEquals(vec3.distance(at(HIP), at(KNEE)), SHIN, 1e-5);
  assertAlmostEquals(vec3.distance(at(KNEE), at(ANKLE)), SHIN, 1e-5);
  assertAlmostEquals(at(KNEE)[2], Math.sqrt(SHIN ** 2 - 0.3 ** 2), 2e-3);
});

Deno.test("a planted toe stays on its spot as the body moves off, until it must step", () => {
  const { header, run, at, footfalls } = figure();
  run(30);
  header[HEADER.move + 2] = 0.005;
  run(20);
  assertLess(vec3.distance(at(TOE), [0.1, 0, 0.15 - 20 * 0.005]), 1e-3);
  assertEquals(footfalls(), 1);
  run(50);
  assertEquals(footfalls(), 2);
});

Deno.test("the head turns to a point, by no more than 60 degrees", () => {
  for (const [degrees, expected] of [[30, 30], [-80, -60], [170, 0]]) {
    const { record, run, global } = figure(), radians = degrees * Math.PI / 180;
    record[BODY.look] = 1;
    record.set([10 * Math.sin(radians), 1.6, 10 * Math.cos(radians)], BODY.lookAt);
    run(120);
    assertAlmostEquals(Math.atan2(global(HEAD)[8], global(HEAD)[10]) * 180 / Math.PI, expected, 0.1);
  }
});

Deno.test("absurd numbers leave nothing infinite, and a body recovers from them", () => {
  for (const seconds of [0, 1e-30, 1e-5, 1 / 60, 1e17]) {
    const { record, header, run, global, at } = figure();
    run(5);
    record.fill(1e17, BODY.ground);
    header.set([1e17, -1e17, 1e17, 1e17, 0, seconds], HEADER.move);
    run(3);
    assert([HEAD, KNEE, TOE].every((node) => global(node).every(Number.isFinite)), `in ${seconds} s`);
    record.fill(0, BODY.ground);
    header.set([0, 0, 0, 0, 0, 0.1], HEADER.move);
    run(100);
    assertLess(vec3.distance(at(HEAD), [0, 1.6, 0]), 0.1, `after ${seconds} s`);
  }
});
