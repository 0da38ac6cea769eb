// The robots' base: a walled yard, and an eight-sided tower with a lift up its face. Its doors are toward +Z.
import { BASE, PROP_CLIPS } from "../../../../src/game/quest/fixtures.ts";
import { scaled, smoothstep, times, type Vec3 } from "../../../../src/math/expressions.ts";
import { rgb } from "../../kit/color.ts";
import { sin } from "../../kit/degrees.ts";
import { flip } from "../../kit/mesh.ts";
import { box, lathe, prism, sphere } from "../../kit/shapes.ts";
import { modelGlb, type Piece } from "../model_writer.ts";
import {
  BRASS,
  eightSided,
  enamel,
  energy,
  IRON,
  IVORY,
  lamp,
  metal,
  moved,
  paired,
  puck,
  solidMesh,
  STEEL,
} from "./plating.ts";

const PLATE = rgb(0x666c7c);
const AMBER = rgb(0xffb63a);
const [, DECK, TOWER_Z] = BASE.coreAt;
const RADIUS = 5;
const BAND = { y: 5.3, height: 1 };
const MAST_Z = -9.6;

/** Copies of pieces that were built on the tower's front, for each of the listed sides. */
function around(pieces: Piece[], sides: number[], offset = 0): Piece[] {
  return sides.flatMap((side) => moved(pieces, { turn: [0, 45 * (side + offset), 0] }));
}

function tower(): Piece[] {
  const all = times(8, (side) => side);
  const rib = [
    metal(box([0.5, DECK + 0.3, 0.5], 0.1), IRON, { at: [0, DECK / 2 + 0.15, 5.35] }),
    metal(lathe([[0.24, 0], [0.2, 0.5], [0, 1.3]], 6), IVORY, {
      turn: [14, 0, 0],
      at: [0, DECK + 0.25, 5.35],
    }),
  ];
  const panel = [
    enamel(prism([[-1.3, 1.9], [0, 1.2], [1.3, 1.9], [1.3, 4.2], [-1.3, 4.2]], 0.14), { at: [0, 0, RADIUS] }),
    ...times(3, (vent) => metal(box([1.5, 0.14, 0.1]), IRON, { at: [0, 2.9 + 0.35 * vent, RADIUS + 0.08] })),
  ];
  const hoop = (y: number, high: number): Piece[] =>
    around([metal(box([4, high, 0.3]), IVORY, { at: [0, y, RADIUS - 0.02] })], all.slice(1));
  return moved([
    ...around(rib, all, 0.5),
    ...around(panel, all.slice(1)),
    ...hoop(DECK - 0.3, 0.7),
    ...hoop(0.35, 0.7),
    ...hoop(BAND.y - 0.65, 0.25),
    ...paired([metal(box([0.25, DECK - 0.02, 0.06]), BRASS, { at: [1.1, DECK / 2, RADIUS] })]),
    enamel(eightSided([[2.5, DECK + 0.012], [1.9, DECK + 0.012]])),
    metal(eightSided([[4.3, DECK + 0.012], [4.15, DECK + 0.012]]), IRON),
    ...around([metal(box([0.1, 0.024, 1.65]), IRON, { at: [0, DECK, 3.33] })], all),
  ], { at: [0, 0, TOWER_Z] });
}

function yard(): Piece[] {
  return paired([
    metal(box([1.05, 0.35, 9.2], 0.08), IVORY, { at: [4.6, 3.05, 0.7] }),
    metal(box([3.2, 0.4, 1.2], 0.08), IVORY, { at: [3.47, 3.42, 5.7] }),
    metal(box([3.1, 0.5, 1.16]), IRON, { at: [3.5, 0.25, 5.7] }),
    enamel(box([1.7, 1.9, 1.14], 0.06), { at: [3.55, 1.85, 5.7] }),
    metal(box([0.5, 4.3, 1.3], 0.1), IRON, { at: [2.13, 2.15, 5.7] }),
    metal(box([0.7, 3.9, 1.3], 0.1), IRON, { at: [4.85, 1.95, 5.7] }),
    metal(lathe([[0.28, 0], [0.22, 0.4], [0, 1.1]], 6), IVORY, { at: [4.85, 3.9, 5.7] }),
    lamp(sphere(0.24, 8), AMBER, { at: [2.13, 4.45, 5.7] }),
    ...[-1, 2.6].map((z) => enamel(box([0.92, 1.5, 2.5], 0.05), { at: [4.6, 1.75, z] })),
    metal(box([1, 3, 0.4]), IRON, { at: [4.6, 1.5, 0.8] }),
  ]);
}

function hullGlb(): Promise<Uint8Array> {
  const pieces = [
    ...[BASE.tower, ...BASE.walls].map((solid) => metal(solidMesh(solid), PLATE)),
    metal(solidMesh(BASE.mast), IRON),
    metal(puck(0.75, 0.3, 8), BRASS, { at: [0, BASE.mast.top, MAST_Z] }),
    ...tower(),
    ...yard(),
  ];
  return modelGlb("hull", [{
    name: "hull",
    children: [
      { name: "plating", pieces, grid: 128 },
      { name: "leftDoor", at: BASE.doorAt },
      { name: "rightDoor", at: BASE.doorAt, turn: [0, 180, 0] },
      { name: "lift", at: BASE.liftAt },
      { name: "band", at: [0, BAND.y, TOWER_Z] },
      { name: "core", at: BASE.coreAt },
      { name: "mast", at: [0, BASE.mast.top, MAST_Z] },
    ],
  }]);
}

function doorGlb(): Promise<Uint8Array> {
  const pieces = [
    metal(solidMesh(BASE.door), STEEL),
    enamel(prism([[0.02, 0.7], [1.15, 1.7], [0.02, 2.7]], 0.5)),
    metal(prism([[0.01, 1.3], [0.45, 1.7], [0.01, 2.1]], 0.58), BRASS),
    ...[0.22, 3.05].map((y) => metal(box([1.88, 0.34, 0.5]), IRON, { at: [0.95, y, 0] })),
  ];
  return modelGlb("door", [{ name: "door", pieces }]);
}

function liftGlb(): Promise<Uint8Array> {
  const chevron = paired([metal(box([0.9, 0.02, 0.22]), BRASS, { turn: [0, -35, 0], at: [0.32, 0.002, 0] })]);
  const pieces = [
    metal(solidMesh({ ...BASE.lift, top: -0.3 }), STEEL, { scale: [0.97, 1, 0.97] }),
    metal(solidMesh({ ...BASE.lift, bottom: -0.3 }), IRON),
    ...times(6, (hoop) => enamel(box([3.2, 0.3, 3.2]), { at: [0, -1.2 - hoop, 0] })),
    ...times(
      4,
      (side) => moved([lamp(box([2.8, 0.02, 0.1]), AMBER, { at: [0, 0, 1.4] })], { turn: [0, 90 * side, 0] }),
    ).flat(),
    ...[-0.45, 0.35].flatMap((z) => moved(chevron, { at: [0, 0, z] })),
  ];
  return modelGlb("lift", [{ name: "lift", pieces }]);
}

function radarGlb(): Promise<Uint8Array> {
  const bowl = lathe([[0, 0], [0.9, 0.12], [1.7, 0.45], [2.2, 0.85]], 14);
  const dish = [
    metal(bowl, PLATE),
    metal(flip(bowl), STEEL),
    ...times(
      6,
      (rib) =>
        moved([metal(box([0.1, 0.1, 2.1]), IRON, { turn: [-20, 0, 0], at: [0, 0.42, 1.05] })], {
          turn: [0, 60 * rib, 0],
        }),
    ).flat(),
    enamel(lathe([[2.1, 0.72], [2.32, 0.84], [2.2, 0.98], [1.85, 0.62]], 14)),
    metal(lathe([[0.16, 0], [0.05, 1.6]], 6), IRON),
    lamp(sphere(0.24, 8), AMBER, { at: [0, 1.7, 0] }),
  ];
  const pieces = [
    metal(lathe([[0.5, 0], [0.25, 1.9], [0, 2]], 8), IRON),
    ...moved(dish, { scale: [1.35, 1, 0.75], turn: [62, 0, 0], at: [0, 2, 0.2] }),
  ];
  return modelGlb("radar", [{ name: "dish", pieces }], [
    { name: "turn", seconds: 6, pose: (phase) => ({ dish: { turn: [0, 360 * phase, 0] } }) },
  ]);
}

function bandGlb(): Promise<Uint8Array> {
  const half = BAND.height / 2;
  const flow = (
    [x, y, z]: Vec3,
    normal: Vec3,
  ): [number, number] => [(x * normal[2] - z * normal[0]) / 2, (half - y) / BAND.height];
  const pieces = [energy(eightSided([[RADIUS + 0.05, -half], [RADIUS + 0.05, half]]), flow)];
  return modelGlb("band", [{ name: "band", pieces }], [
    { name: "on", seconds: 0.1, pose: () => ({ band: { scale: 1 } }) },
    // It narrows to nothing, and draws back into the tower.
    {
      name: "shutDown",
      seconds: PROP_CLIPS.shutDown,
      pose: (phase) => ({
        band: { scale: [1 - 0.02 * phase ** 4, 1 - 0.99 * phase, 1 - 0.02 * phase ** 4] },
      }),
    },
  ]);
}

function coreGlb(): Promise<Uint8Array> {
  const claw = [metal(prism([[0.35, 0.6], [0.6, 0.6], [0.72, 1.15], [0.58, 1.6]], 0.14), IVORY)];
  const cradle = [
    metal(eightSided([[0.75, 0], [0.6, 0.25], [0.45, 0.5], [0.6, 0.7], [0, 0.7]]), IRON),
    ...around(claw, [1, 3, 5, 7]),
  ];
  const facets = lathe([[0, -1.1], [0.62, 0], [0, 1.2]], 6);
  const crystal = facets.map((facet, index) =>
    lamp([facet], scaled(rgb(0xff5a24), 0.45 + 0.55 * (index * 5 % 6) / 5))
  );
  return modelGlb("core", [{
    name: "cradle",
    pieces: cradle,
    children: [{ name: "crystal", at: [0, 1.95, 0], pieces: crystal }],
  }], [
    {
      name: "on",
      seconds: 3,
      pose: (phase) => ({ crystal: { turn: [0, 360 * phase, 0], scale: 1 + 0.07 * sin(1080 * phase) } }),
    },
    {
      name: "shutDown",
      seconds: PROP_CLIPS.shutDown,
      pose: (phase) => ({
        crystal: {
          turn: [0, 900 * phase, 0],
          scale: 0.01 + (1 + 1.6 * phase) * smoothstep(0.7, 0.45, phase),
        },
      }),
    },
  ]);
}

const COMPOSITE = `// The robots' base. The rules move its doors and its lift.
Hull {
    Id=1
    Model=hull.glb
    TextureMask=mask
}
LeftDoor {
    Id=2
    Model=door.glb
    TextureMask=mask
    Link=Hull,leftDoor
}
RightDoor {
    Id=3
    Model=door.glb
    TextureMask=mask
    Link=Hull,rightDoor
}
Lift {
    Id=4
    Model=lift.glb
    TextureMask=mask
    Link=Hull,lift
}
Radar {
    Id=5
    Model=radar.glb
    TextureMask=mask
    Link=Hull,mast
}
Band {
    Id=6
    Model=band.glb
    TextureMask=mask
    TextureBack=energy
    TextureBackScroll=-0.0006,0
    Link=Hull,band
}
Core {
    Id=7
    Model=core.glb
    Link=Hull,core
}
`;

export async function baseFiles(): Promise<Record<string, Uint8Array | string>> {
  return {
    "base.cvo": COMPOSITE,
    "hull.glb": await hullGlb(),
    "door.glb": await doorGlb(),
    "lift.glb": await liftGlb(),
    "radar.glb": await radarGlb(),
    "band.glb": await bandGlb(),
    "core.glb": await coreGlb(),
  };
}
