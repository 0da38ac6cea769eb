// The named points that the rules read. docs/game.md says what each name means.
import type { Vec3 } from "../../../../src/math/expressions.ts";
import { BASE } from "../../../../src/game/quest/fixtures.ts";
import type { NodePlan } from "../model_writer.ts";
import { FLOOR } from "./buildings.ts";

const { dais, terrace, wall } = FLOOR;

function marker(name: string, at: Vec3, yaw = 0): NodePlan {
  return { name, at, turn: [0, yaw, 0] };
}

/** Each guard's post, and the other end of its patrol. The first `swordsmen` are so, and the rest are robots. */
function guards(site: string, swordsmen: number, beats: [Vec3, Vec3][]): NodePlan[] {
  return beats.flatMap(([post, end], index) => [
    marker(`${index < swordsmen ? "swordsman" : "robot"}.${site}.${index + 1}`, post, 180),
    marker(`patrol.${site}.${index + 1}`, end),
  ]);
}

function banners(site: string, poles: [...Vec3, number][]): NodePlan[] {
  return poles.map(([x, y, z, yaw], index) => marker(`banner.${site}.${index + 1}`, [x, y, z], yaw));
}

export function markers(): NodePlan[] {
  return [
    marker("spawn", [0, 0, -51]),
    marker("dummy", [-3.4, 0, -43], 150),
    ...guards("courtyard", 1, [[[3, 0, -5], [-4, 0, -3]]]),

    marker("beacon.rampart", [27.5, wall, 9.5]),
    marker("gap.1", [28, wall, -7.5]),
    marker("gap.2", [28, wall, -1.5]),
    ...guards("wall", 0, [[[29, wall, -18], [23, wall, -19]]]),
    ...guards("rampart", 1, [[[23, wall, 7], [24, wall, 3.5]], [[31, wall, 5], [31, wall, 11]]]),
    ...banners("rampart", [
      [14, 0, -6.6, -90],
      [24.6, wall, -11.8, 180],
      [31.6, wall, 1, 180],
      [20.2, wall, 12.4, -120],
      [32.4, wall, 12.4, -135],
    ]),

    marker("beacon.tower", [-27.5, wall, 9.5]),
    marker("ferry.1", [-27.5, wall, -10.25]),
    marker("ferry.2", [-27.5, wall, -1.25]),
    marker("dock.1", [-27.5, wall, -13.2]),
    marker("dock.2", [-27.5, wall, 2]),
    ...guards("tower", 2, [[[-30.5, wall, 7], [-29, wall, 5]], [[-24.5, wall, 8.5], [-25, wall, 5]]]),
    ...banners("tower", [[-13.4, 0, -16.4, 90], [-31, wall, -12.8, 180], [-31.3, wall, 10.8, 135], [
      -23.7,
      wall,
      10.8,
      160,
    ]]),

    marker("beacon.chapel", [-24, dais, 35]),
    ...guards("chapel", 2, [[[-21, 0, 30], [-20, 0, 26.5]], [[-27, 0, 26], [-28, 0, 31]], [[-28.5, 0, 36], [
      -28.5,
      0,
      32.5,
    ]]]),
    ...banners("chapel", [[-14.6, 0, 17.6, 180], [-27.6, 0, 38.2, 180], [-20.4, 0, 38.2, 180]]),

    marker("base", [0, terrace, 27], 180),
    ...guards("base", 0, [-1, 1].map((side) => [[1.05 * side, terrace, 23.4], [2.4 * side, terrace, 17]])),
    marker("champion.core", [0, terrace + BASE.coreAt[1], 31.2], 180),
    ...banners("base", [[-3.7, 0, -28.2, 180], [3.7, 0, -28.2, 180], [-5.2, terrace, 14.8, 180], [
      5.2,
      terrace,
      14.8,
      180,
    ]]),
  ];
}
