// A pot-bellied boiler on bird's legs, with one eye, a hammer and a saw. It faces +Z, so its left is +X.
import { RADIANS } from "../../../../src/math/angles.ts";
import { vec3 } from "gl-matrix";
import {
  cross,
  LEFT,
  minus,
  mixed,
  plus,
  scaled,
  times,
  turnToAxes,
  unit,
  type Vec3,
} from "../../../../src/math/expressions.ts";
import { rgb } from "../../kit/color.ts";
import { place } from "../../kit/mesh.ts";
import { box, lathe, loft, prism, sphere } from "../../kit/shapes.ts";
import { modelGlb, type NodePlan, type Piece, type Pose } from "../model_writer.ts";
import { BRASS, enamel, energy, IRON, IVORY, lamp, metal, moved, paired, puck, STEEL } from "./plating.ts";
import { restPose, robotClips, type Stance } from "./robot_stances.ts";

const HIP = { x: 0.3, y: 0.76 };
const BONE = 0.4;
const ANKLE_HEIGHT = 0.15;
const STANCE_WIDTH = 0.34;
const SIDES = [["left", 1], ["right", -1]] as const;
/** Lays a shape that was turned about Y along X, or along Z. */
const ACROSS: Vec3 = [0, 0, 90];
const AHEAD: Vec3 = [90, 0, 0];

/** The nodes start in the ready stance, so the model looks right with no clip playing. */
function partGlb(name: string, roots: NodePlan[], share: (stance: Stance) => Pose): Promise<Uint8Array> {
  const rest = restPose(share);
  const posed = (plan: NodePlan): NodePlan => ({
    ...plan,
    ...rest[plan.name],
    children: plan.children?.map(posed),
  });
  return modelGlb(name, roots.map(posed), robotClips(share));
}

/** The legs' nodes are siblings, so that a planted foot does not depend on how joints interpolate. */
function chassisPose(stance: Stance): Pose {
  const pelvis: Vec3 = [stance.sway, HIP.y - stance.crouch, stance.lunge];
  const pose: Pose = { pelvis: { at: pelvis } };
  for (const [side, sign] of SIDES) {
    const hip = plus(pelvis, [sign * HIP.x, 0, 0]);
    const ankle: Vec3 = [sign * STANCE_WIDTH, ANKLE_HEIGHT + stance[`${side}Lift`], stance[`${side}Step`]];
    const bend = Math.sqrt(Math.max(0, BONE ** 2 - vec3.distance(hip, ankle) ** 2 / 4));
    const knee = plus(mixed(hip, ankle, 0.5), scaled(unit(cross(minus(hip, ankle), LEFT)), bend));
    pose[`${side}Thigh`] = { at: hip, turn: turnToAxes(LEFT, minus(hip, knee)) };
    pose[`${side}Shin`] = { at: knee, turn: turnToAxes(LEFT, minus(knee, ankle)) };
    pose[`${side}Ankle`] = { at: ankle, turn: [90 * stance[`${side}Lift`], 0, 0] };
  }
  return pose;
}

function chassisGlb(): Promise<Uint8Array> {
  const thigh = [
    metal(puck(0.15, 0.2), IRON, { turn: ACROSS }),
    metal(lathe([[0.07, -BONE], [0.135, -0.14], [0.12, 0]], 8), IVORY),
  ];
  const shin = [
    metal(puck(0.105, 0.2, 8), BRASS, { turn: ACROSS }),
    metal(lathe([[0.045, -BONE], [0.045, -0.24], [0.085, -0.22], [0.075, 0]], 6), IRON),
  ];
  const toe = place(prism([[0, 0], [0.34, 0], [0.2, 0.1], [0, 0.15]], 0.12), { turn: [0, -90, 0] });
  const foot = [
    metal(lathe([[0.16, -ANKLE_HEIGHT], [0.15, -0.04], [0.08, 0.05], [0, 0.06]], 8), IRON),
    ...[-24, 24, 180].map((yaw) =>
      metal(toe, STEEL, {
        turn: [0, yaw, 0],
        scale: [1, 1, yaw === 180 ? 0.7 : 1],
        at: [0, -ANKLE_HEIGHT, 0],
      })
    ),
  ];
  const pelvis = [metal(lathe([[0, -0.17], [0.2, -0.1], [0.27, 0.05], [0.2, 0.16]], 8), IRON)];
  return partGlb("chassis", [
    { name: "pelvis", pieces: pelvis, children: [{ name: "waist", at: [0, 0.08, 0] }] },
    ...SIDES.flatMap(([side]): NodePlan[] => [
      { name: `${side}Thigh`, pieces: thigh },
      { name: `${side}Shin`, pieces: shin },
      {
        name: `${side}Ankle`,
        pieces: foot,
        children: [{ name: `${side}Foot`, at: [0, -ANKLE_HEIGHT, 0.05] }],
      },
    ]),
  ], chassisPose);
}

function boiler(): Piece[] {
  const furnace = place(lathe([[0.2, 0], [0, 0]], 10), { turn: AHEAD, at: [0, 0.3, 0.475] });
  return [
    metal(lathe([[0.18, 0], [0.36, 0.1], [0.46, 0.27], [0.48, 0.42]], 14), IVORY),
    metal(lathe([[0.47, 0.4], [0.505, 0.42], [0.505, 0.47], [0.47, 0.49]], 14), IRON),
    enamel(lathe([[0.485, 0.48], [0.44, 0.62], [0.3, 0.74], [0, 0.78]], 14)),
    metal(lathe([[0.25, -0.16], [0.25, 0.02], [0.2, 0.04], [0.19, -0.01]], 10), BRASS, {
      turn: AHEAD,
      at: [0, 0.3, 0.48],
    }),
    energy(furnace, ([x, y]) => [y * 2.5, 0.5 + x * 2.4]),
    ...[-0.1, 0, 0.1].map((x) => metal(box([0.035, 0.38, 0.03]), IRON, { at: [x, 0.3, 0.495] })),
    ...paired([
      metal(lathe([[0.075, 0], [0.075, 0.42], [0.115, 0.52], [0.08, 0.52], [0, 0.4]], 8), IRON, {
        turn: [-14, 0, -10],
        at: [0.18, 0.45, -0.36],
      }),
    ]),
  ];
}

function hullGlb(): Promise<Uint8Array> {
  const arm = [
    enamel(lathe([[0, -0.07], [0.235, -0.07], [0.22, 0.06], [0.13, 0.17], [0, 0.2]], 10), {
      turn: [0, 0, -22],
      at: [0.04, 0.02, 0],
    }),
    metal(lathe([[0.06, 0], [0, 0.2]], 6), IVORY, { turn: [0, 0, -32], at: [0.12, 0.18, 0] }),
    metal(lathe([[0.065, -0.34], [0.085, 0]], 6), IRON),
  ];
  const arms = SIDES.map(([side, sign]): NodePlan => ({
    name: `${side}Arm`,
    at: [0.57 * sign, 0.52, 0],
    pieces: moved(arm, { scale: [sign, 1, 1] }),
    children: [{ name: `${side}Mount`, at: [0, -0.36, 0] }],
  }));
  const children = [{ name: "neck", at: [0, 0.72, 0.13] } as const, ...arms];
  return partGlb("hull", [{ name: "boiler", pieces: boiler(), children }], (stance) => ({
    boiler: { turn: [stance.pitch, stance.yaw, stance.roll] },
    leftArm: { turn: [stance.sawArm, 0, stance.spread] },
    leftMount: { turn: [stance.sawElbow, 0, 0] },
    rightArm: { turn: [stance.hammerArm, 0, -stance.spread] },
    rightMount: { turn: [stance.hammerElbow, 0, 0] },
  }));
}

function headGlb(): Promise<Uint8Array> {
  const horn = loft(
    [[0.17, 0.17, 0.06, -80], [0.31, 0.21, 0.052, -50], [0.37, 0.32, 0.032, -10], [0.35, 0.45, 0, 10]].map(
      ([x, y, radius, lean]) =>
        times(6, (side) => {
          const [around, tilt] = [side * Math.PI / 3, lean * RADIANS];
          const out = radius * Math.sin(around);
          return [x + out * Math.cos(tilt), y + out * Math.sin(tilt), radius * Math.cos(around)];
        }),
    ),
  );
  const skull = [
    metal(lathe([[0.07, -0.4], [0.07, 0]], 6), BRASS),
    metal(lathe([[0, -0.02], [0.23, -0.02], [0.25, 0.1], [0.21, 0.22], [0.11, 0.3], [0, 0.32]], 12), IRON),
    metal(puck(0.125, 0.12), STEEL, { turn: AHEAD, at: [0, 0.14, 0.2] }),
    ...paired([
      metal(horn, IVORY),
      // Brows that meet low in the middle make the one eye scowl.
      metal(box([0.22, 0.065, 0.17]), IRON, { turn: [0, 14, 24], at: [0.09, 0.25, 0.225] }),
    ]),
  ];
  const eye = [
    lamp(sphere(0.088, 10), rgb(0xffc23a), { scale: [1, 1, 0.5] }),
    lamp(sphere(0.04, 6), rgb(0xffffff), { at: [0, 0, 0.02] }),
  ];
  return partGlb("head", [{
    name: "skull",
    pieces: skull,
    children: [{ name: "eye", at: [0, 0.14, 0.255], pieces: eye }],
  }], (stance) => ({
    skull: { at: [0, stance.sprung, 0], turn: [stance.nod, stance.glance, 0] },
    eye: { scale: stance.glare },
  }));
}

function forearm(): Piece[] {
  return [
    metal(puck(0.1, 0.2, 8), BRASS, { turn: ACROSS }),
    metal(lathe([[0.07, 0], [0.125, 0.14], [0.135, 0.32], [0, 0.34]], 8), IVORY, { turn: AHEAD }),
  ];
}

function hammerGlb(): Promise<Uint8Array> {
  const pieces = [
    ...forearm(),
    metal(lathe([[0.045, 0.3], [0.045, 0.7]], 6), IRON, { turn: AHEAD }),
    enamel(puck(0.17, 0.36), { at: [0, 0, 0.78] }),
    ...[-0.21, 0.21].map((y) => metal(puck(0.215, 0.15), STEEL, { at: [0, y, 0.78] })),
  ];
  return modelGlb("hammer", [{
    name: "hammer",
    pieces,
    children: [{ name: "face", at: [0, -0.285, 0.78] }],
  }]);
}

function sawGlb(): Promise<Uint8Array> {
  const teeth = 10;
  const tooth = prism([[-0.07, 0.2], [0.07, 0.2], [0.08, 0.33]], 0.02);
  const blade = [
    metal(lathe([[0, -0.02], [0.24, -0.01], [0.24, 0.01], [0, 0.02]], teeth), STEEL, { turn: ACROSS }),
    ...times(
      teeth,
      (index) => metal(place(tooth, { turn: [0, 0, 360 * index / teeth] }), IVORY, { turn: [0, -90, 0] }),
    ),
  ];
  const arm = [
    ...forearm(),
    ...paired([metal(box([0.03, 0.1, 0.34]), IRON, { at: [0.05, 0, 0.47] })]),
    metal(puck(0.075, 0.17, 8), BRASS, { turn: ACROSS, at: [0, 0, 0.62] }),
  ];
  return modelGlb("saw", [{
    name: "saw",
    pieces: arm,
    children: [{ name: "blade", at: [0, 0, 0.62], pieces: blade }],
  }], [
    { name: "spin", seconds: 0.8, pose: (phase) => ({ blade: { turn: [360 * phase, 0, 0] } }) },
  ]);
}

const COMPOSITE =
  `// The walker that guards the beacons. Green in the mask shows its faction's colour, and red the furnace.
Chassis {
    Id=1
    Model=chassis.glb
}
Hull {
    Id=2
    Model=hull.glb
    TextureMask=mask
    TextureBack=energy
    TextureBackScroll=-0.0012,0
    Link=Chassis,waist
}
Head {
    Id=3
    Model=head.glb
    Link=Hull,neck
}
Hammer {
    Id=4
    Model=hammer.glb
    TextureMask=mask
    Link=Hull,rightMount
}
Saw {
    Id=5
    Model=saw.glb
    Link=Hull,leftMount
}
`;

export async function robotFiles(): Promise<Record<string, Uint8Array | string>> {
  return {
    "robot.cvo": COMPOSITE,
    "chassis.glb": await chassisGlb(),
    "hull.glb": await hullGlb(),
    "head.glb": await headGlb(),
    "hammer.glb": await hammerGlb(),
    "saw.glb": await sawGlb(),
  };
}
