// The dummy, the beacon, the ferry and the banner. Each is a composite, so that the game loads every actor alike.
import { BEACON_RING, FERRY, PROP_CLIPS } from "../../../src/game/quest/fixtures.ts";
import { mixed, scaled, smoothstep, times, type Vec3 } from "../../../src/math/expressions.ts";
import { rgb } from "../kit/color.ts";
import { cos, sin } from "../kit/degrees.ts";
import { flip, type Mesh, paint, place, type Placement, polygon, smooth } from "../kit/mesh.ts";
import { box, lathe, type Point, prism, sphere } from "../kit/shapes.ts";
import { COLORS } from "./keep/finishes.ts";
import { BRASS, eightSided, IRON, IVORY, moved, paired, puck, solidMesh, STEEL } from "./machines/plating.ts";
import { type Finish, modelGlb, type NodePlan, type Piece, type Pose } from "./model_writer.ts";

const FACTION = { color: rgb(0xc8281e), extras: { faction: true } };
const MATTE: Finish = { name: "matte", roughness: 0.75 };
const CLOTH: Finish = { name: "cloth", ...FACTION };
const GLOW: Finish = { name: "glow", unlit: true, ...FACTION };
const HAZE: Finish = { name: "haze", unlit: true, opacity: 0.3, ...FACTION };
const FIRE: Finish = { name: "fire", unlit: true };
const FLAME = { root: rgb(0xffe98a), tip: rgb(0xff6a14) };
const STRAW = rgb(0xe0bd62);
const SACKING = rgb(0xc2a274);

function piece(finish: Finish, mesh: Mesh, placement: Placement = {}): Piece {
  return { finish, mesh: smooth(place(mesh, placement), 42) };
}

function matte(mesh: Mesh, color: Vec3, placement: Placement = {}): Piece {
  return piece(MATTE, paint(mesh, color), placement);
}

function dummyGlb(): Promise<Uint8Array> {
  const target = [0.2, 0.135, 0.065].map((radius, index) =>
    matte(puck(radius, 0.04 + 0.012 * index, 12), index === 1 ? IVORY : FACTION.color, {
      turn: [90, 0, 0],
      at: [0, 1.14, 0.28],
    })
  );
  const body = [
    matte(lathe([[0.06, 0], [0.055, 0.8]], 6), COLORS.wood),
    matte(lathe([[0, 0.6], [0.29, 0.55], [0.17, 0.8]], 9), STRAW),
    matte(lathe([[0.17, 0.78], [0.28, 0.98], [0.3, 1.25], [0.22, 1.42], [0.07, 1.5]], 10), SACKING),
    matte(puck(0.2, 0.06), COLORS.darkWood, { at: [0, 0.8, 0] }),
    matte(sphere(0.17, 10), SACKING, { at: [0, 1.62, 0] }),
    matte(lathe([[0, 1.68], [0.21, 1.68], [0.16, 1.9], [0, 1.9]], 10), STEEL, {
      turn: [0, 0, 2],
      at: [0.06, 0, 0],
    }),
    ...target,
    ...paired([
      matte(lathe([[0.045, 0], [0.045, 0.68], [0, 0.68]], 6), COLORS.wood, {
        turn: [0, 0, -88],
        at: [0, 1.3, 0],
      }),
      matte(lathe([[0.12, 0.2], [0.075, 0.45], [0.14, 0.58], [0, 0.54]], 7), STRAW, {
        turn: [0, 0, -88],
        at: [0, 1.3, 0],
      }),
      matte(box([0.045, 0.045, 0.03]), COLORS.shadow, { turn: [0, 20, 45], at: [0.065, 1.62, 0.155] }),
    ]),
  ];
  const stand = [45, -45].map((yaw, index) =>
    matte(box([0.9, 0.1 + 0.02 * index, 0.15]), COLORS.darkWood, { turn: [0, yaw, 0], at: [0, 0.05, 0] })
  );
  const wobble = (phase: number): Pose => ({
    body: { turn: [-26 * sin(900 * phase) * (1 - phase) ** 2, 30 * sin(720 * phase) * (1 - phase) ** 2, 0] },
  });
  return modelGlb("dummy", [{ name: "stand", pieces: stand, children: [{ name: "body", pieces: body }] }], [
    { name: "idle", seconds: 0.1, pose: () => wobble(0) },
    { name: "wobble", seconds: PROP_CLIPS.wobble, pose: wobble },
  ]);
}

function brazierGlb(): Promise<Uint8Array> {
  const prong = [matte(prism([[0.5, 1.1], [0.64, 1.1], [0.74, 1.45], [0.62, 1.8]], 0.09), BRASS)];
  const pieces = [
    matte(
      eightSided([[0.66, 0], [0.66, 0.18], [0.46, 0.3], [0.36, 0.8], [0.5, 0.92], [0, 0.92]]),
      COLORS.dressed,
    ),
    matte(eightSided([[0.25, 0.92], [0.55, 1.08], [0.64, 1.3], [0.55, 1.3], [0, 1.2]]), IRON),
    ...times(4, (side) => moved(prong, { turn: [0, 45 + 90 * side, 0] })).flat(),
    piece(GLOW, eightSided([[0.435, 0.5], [0.41, 0.62]])),
    piece(GLOW, lathe([[BEACON_RING, 0.025], [BEACON_RING - 0.15, 0.025]], 24)),
    ...times(
      8,
      (ray) =>
        piece(GLOW, polygon([[-0.16, 0.025, 1.85], [0, 0.025, 2.25], [0.16, 0.025, 1.85]]), {
          turn: [0, 45 * ray, 0],
        }),
    ),
  ];
  return modelGlb("brazier", [{ name: "brazier", pieces, children: [{ name: "bowl", at: [0, 1.22, 0] }] }]);
}

/** A thin shaft marks a dark beacon from afar. Once it is lit, fire leaps up and the shaft swells. */
function flameGlb(): Promise<Uint8Array> {
  const tongues = 5;
  const tongue = paint(
    lathe([[0.08, 0], [0.2, 0.22], [0.11, 0.55], [0, 1.05]], 5),
    ({ position }) => mixed(FLAME.root, FLAME.tip, Math.min(1, 1.5 * position[1])),
  );
  const flames = times(tongues, (index): NodePlan => ({
    name: `tongue${index}`,
    at: index ? [0.24 * sin(90 * index), 0, 0.24 * cos(90 * index)] : [0, 0.05, 0],
    turn: [index ? 12 : 0, 90 * index, 0],
    pieces: [{ finish: FIRE, mesh: tongue }],
  }));
  const shaft = [
    piece(HAZE, lathe([[0, 1.9], [0.42, 4], [0.36, 14], [0, 42]], 8)),
    piece(GLOW, lathe([[0, 1.1], [0.07, 3], [0, 34]], 4)),
  ];
  const pose = (heat: number, phase: number): Pose => ({
    shaft: { scale: [0.6 + 0.8 * heat, 1, 0.6 + 0.8 * heat] },
    ember: {
      at: [0, 0.55 + 0.06 * sin(360 * phase), 0],
      turn: [0, 90 * phase, 0],
      scale: Math.max(0.01, 1 - heat),
    },
    ...Object.fromEntries(flames.map(({ name }, index): [string, Placement] => {
      const lick = sin(720 * phase + 137 * index) + 0.5 * sin(1800 * phase + 61 * index);
      const size = 0.01 + heat * (index ? 0.75 : 1.1);
      return [name, { scale: [size, size * (1 + 0.18 * lick), size] }];
    })),
  });
  const ember = [piece(GLOW, lathe([[0, -0.32], [0.22, 0], [0, 0.4]], 4))];
  return modelGlb("flame", [{ name: "shaft", pieces: shaft }, { name: "ember", pieces: ember }, ...flames], [
    { name: "dark", seconds: 1.5, pose: (phase) => pose(0, phase) },
    {
      name: "kindle",
      seconds: PROP_CLIPS.kindle,
      pose: (phase) => pose(smoothstep(0, 0.3, phase) * (1 + 0.9 * sin(180 * phase)), phase),
    },
    { name: "burn", seconds: 1, pose: (phase) => pose(1, phase) },
  ]);
}

function ferryGlb(): Promise<Uint8Array> {
  const deck = [
    matte(solidMesh({ ...FERRY, bottom: -0.2 }), STEEL),
    piece(CLOTH, solidMesh({ ...FERRY, top: -0.2 })),
    ...times(
      7,
      (plank) =>
        matte(box([2.7, 0.03, 0.35]), scaled(COLORS.wood, 1.2 + 0.25 * (plank * 2 % 3)), {
          at: [0, 0, 0.38 * (plank - 3)],
        }),
    ),
    matte(eightSided([[0, -1], [0.5, -0.9], [1.3, -0.45]]), IRON),
    piece(GLOW, eightSided([[0.8, -0.8], [1, -0.68]])),
    ...paired([piece(GLOW, box([0.09, 0.02, 2.3]), { at: [1.53, 0, 0] })]),
  ];
  const rotor = times(
    3,
    (blade) =>
      moved([matte(box([1.3, 0.04, 0.3]), BRASS, { turn: [16, 0, 0], at: [0.7, 0, 0] })], {
        turn: [0, 120 * blade, 0],
      }),
  );
  return modelGlb("ferry", [{
    name: "deck",
    pieces: deck,
    children: [{ name: "rotor", at: [0, -1.05, 0], pieces: rotor.flat() }],
  }], [
    { name: "hover", seconds: 0.7, pose: (phase) => ({ rotor: { turn: [0, 360 * phase, 0] } }) },
  ]);
}

/** The cloth is a chain of stiff panels, which a wave runs down. */
function bannerGlb(): Promise<Uint8Array> {
  const [half, drop, top] = [0.48, 0.7, 4.2];
  const sheet = (outline: Point[], z = 0): Mesh => {
    const front = polygon(outline.map(([x, y]) => [x, y, z]));
    return [...front, ...place(flip(front), { at: [0, 0, -2 * z] })];
  };
  const square = piece(CLOTH, sheet([[-half, -drop], [half, -drop], [half, 0], [-half, 0]]));
  const hems = paired([
    matte(
      sheet([[half - 0.1, -drop], [half - 0.04, -drop], [half - 0.04, 0], [half - 0.1, 0]], 0.008),
      BRASS,
    ),
  ]);
  const device = matte(sheet([[0, -drop], [0.24, -drop / 2], [0, 0], [-0.24, -drop / 2]], 0.008), BRASS);
  const tails = paired([piece(CLOTH, sheet([[0, -0.3], [half, -0.85], [half, 0], [0, 0]]))]);
  const cloth: NodePlan = {
    name: "panel0",
    at: [0, top - 0.3, 0.11],
    pieces: [square, ...hems],
    children: [{
      name: "panel1",
      at: [0, -drop, 0],
      pieces: [square, ...hems, device],
      children: [{ name: "panel2", at: [0, -drop, 0], pieces: tails }],
    }],
  };
  const pole = [
    matte(lathe([[0.2, 0], [0.17, 0.22], [0.06, 0.3]], 6), IRON),
    matte(lathe([[0.06, 0.2], [0.045, top]], 6), COLORS.darkWood),
    matte(lathe([[0.04, top], [0.1, top + 0.1], [0, top + 0.42]], 4), BRASS),
    matte(box([1.2, 0.07, 0.12]), COLORS.darkWood, { at: [0, top - 0.28, 0.08] }),
  ];
  const wave = (phase: number): Pose =>
    Object.fromEntries(
      times(
        3,
        (panel) => [`panel${panel}`, { turn: [-5 + (3 + 5 * panel) * sin(360 * phase - 70 * panel), 0, 0] }],
      ),
    );
  return modelGlb("banner", [{ name: "pole", pieces: pole, children: [cloth] }], [{
    name: "wave",
    seconds: 2.2,
    pose: wave,
  }]);
}

function onePart(name: string): string {
  return `${name} {\n    Model=${name.toLowerCase()}.glb\n}\n`;
}

export async function propFiles(): Promise<Record<string, Uint8Array | string>> {
  return {
    "dummy.cvo": onePart("Dummy"),
    "dummy.glb": await dummyGlb(),
    "beacon.cvo": `${onePart("Brazier")}Flame {\n    Model=flame.glb\n    Link=Brazier,bowl\n}\n`,
    "brazier.glb": await brazierGlb(),
    "flame.glb": await flameGlb(),
    "ferry.cvo": onePart("Ferry"),
    "ferry.glb": await ferryGlb(),
    "banner.cvo": onePart("Banner"),
    "banner.glb": await bannerGlb(),
  };
}
