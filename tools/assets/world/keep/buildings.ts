// The keep's plan. The gate is to the south (-Z) and the base to the north; from the gate, +X is on the left.
import { times, type Vec3 } from "../../../../src/math/expressions.ts";
import { rgb } from "../../kit/color.ts";
import { paint, polygon } from "../../kit/mesh.ts";
import { asDecor, placed, type Scenery, WATER } from "./finishes.ts";
import { barrel, brokenSpan, column, crate, fence, pavilion, swordMonument, well } from "./furniture.ts";
import {
  archway,
  type Area,
  ashlar,
  battlement,
  block,
  circle,
  cornice,
  drum,
  ramp,
  rubble,
  ruinedWall,
  stairs,
  STEP,
} from "./masonry.ts";
import { battlementedTower, brokenTower, roofedTower } from "./towers.ts";

/** The heights of the floors, each a whole number of steps. */
export const FLOOR = {
  dais: 2 * STEP.rise,
  terrace: 6 * STEP.rise,
  landing: 12 * STEP.rise,
  wall: 24 * STEP.rise,
};

export const PLATFORMS = {
  wall: [18, 34, -24.5, -11],
  landing: [18, 34, -11, 0],
  bastion: [19, 34, 0, 14],
  dock: [-34, -25, -24.5, -12],
  terrace: [-11, 11, 14, 40],
} satisfies Record<string, Area>;

function put(scenery: Scenery[], at: Vec3, yaw = 0): Scenery[] {
  return placed(scenery, { turn: [0, yaw, 0], at });
}

function platform(area: Area, top: number): Scenery[] {
  return [...block(area, 0, top), ...cornice(area, top)];
}

function camp(): Scenery[][] {
  return [
    put(pavilion(), [8.8, 0, -40], -135),
    put(barrel(), [5.8, 0, -37.8]),
    put(crate(), [6.6, 0, -36.7], 20),
    put(fence(3), [-8.2, 0, -45.2], -90),
    put(fence(2), [-8, 0, -38.8], -8),
    put(barrel(), [-7.3, 0, -39.7]),
    put(fence(2), [4.2, 0, -50.5], -75),
  ];
}

function gatehouse(): Scenery[][] {
  return [
    put(archway({ width: 5, height: 4.9, rise: 2.2, pier: 1.2, thickness: 3, top: 6.2 }), [0, 0, -23.5]),
    battlement([-3.7, -24.65], [3.7, -24.65], 6.2),
    put(battlementedTower(2.9, 8), [6.3, 0, -23.5]),
    put(brokenTower(2.9, 6.5, 3.5), [-6.3, 0, -23.5], -60),
    block([8.8, 18, -24.4, -22], 0, 5),
    battlement([9, -24.05], [18, -24.05], 5),
    ruinedWall([-25, -23.2], [-8.8, -23.2], 2.4, [5.5, 5, 3.5, 2.5, 3.5, 5.5]),
    rubble([-14, 0, -26.5], 1.8, 7),
    rubble([-6, 0, -28.3], 1.3, 4),
  ];
}

/** Two flights, a broken bridge over their landing, and the bastion beyond it. */
function ramparts(): Scenery[][] {
  const flight = 12 * STEP.tread;
  return [
    put(stairs(4.4, 12), [18 - flight, 0, -3.2], 90),
    block(PLATFORMS.landing, 0, FLOOR.landing),
    put(stairs(4.4, 12), [20.2, FLOOR.landing, -11 + flight], 180),
    platform(PLATFORMS.wall, FLOOR.wall),
    block([25.5, 30.5, -11, -6.9], FLOOR.landing, FLOOR.wall),
    put(brokenSpan(), [28, FLOOR.wall, -6.2]),
    put(brokenSpan(), [28, FLOOR.wall, -4], 180),
    block([25.5, 30.5, -3.3, 0], FLOOR.landing, FLOOR.wall),
    rubble([32, FLOOR.landing, -5], 0.8, 4),
    platform(PLATFORMS.bastion, FLOOR.wall),
    battlement([18, -24.15], [31, -24.15], FLOOR.wall),
    battlement([33.65, -21.5], [33.65, -11], FLOOR.wall),
    battlement([18.35, -22], [18.35, -14], FLOOR.wall),
    battlement([33.65, -11], [33.65, 0], FLOOR.landing),
    battlement([33.65, 0], [33.65, 13.3], FLOOR.wall),
    battlement([19, 13.65], [34, 13.65], FLOOR.wall),
    battlement([19, 0.35], [25.5, 0.35], FLOOR.wall),
    put(roofedTower(3.4, 9.5), [34, 0, -24.5]),
    put(crate(), [29.5, FLOOR.wall, -22.8], 8),
    put(barrel(), [28.2, FLOOR.wall, -23]),
    put(barrel(), [16.9, 0, -8]),
  ];
}

/** A ramp to a dock, and a pool between that and a tower that only the ferry reaches. */
function cistern(): Scenery[][] {
  const water = polygon([[-33.2, 0.16, 5], [-21.2, 0.16, 5], [-21.2, 0.16, -12], [-33.2, 0.16, -12]]);
  const rim = circle([-27.5, 7], 6.15, 12);
  const kerb = (at: Vec3, yaw: number): Scenery[] => put(ashlar([0.6, 0.3, 1.96], at[0] + at[2]), at, yaw);
  return [
    put(ramp(4.4, 12, FLOOR.wall), [-13, 0, -19.8], -90),
    platform(PLATFORMS.dock, FLOOR.wall),
    battlement([-31, -24.15], [-25, -24.15], FLOOR.wall),
    battlement([-33.65, -21.5], [-33.65, -12], FLOOR.wall),
    put(brokenTower(3.4, 8, 4.5), [-34, 0, -24.5], 200),
    drum([-27.5, 7], 6.5, 0, FLOOR.wall),
    ...[0, 3, 6, 7, 8, 9, 10, 11].map((side) =>
      battlement(rim[side], rim[(side + 1) % 12], FLOOR.wall + side / 1000)
    ),
    ruinedWall([-33.6, -12], [-33.6, 5.5], 1.2, [3.5, 2, 1.5, 2, 3]),
    asDecor([{ finish: WATER, mesh: paint(water, rgb(0x2f8f9c)) }]),
    ...times(9, (index) => kerb([-21.1, 0, -11.3 + 2 * index], 0)),
    ...times(2, (index) => kerb([-22.4 - 1.98 * index, 0, -12.05], 90)),
  ];
}

/** A roofless chapel, entered by the low arch. */
function chapel(): Scenery[][] {
  const window = archway({
    width: 1.8,
    height: 5.2,
    rise: 1.3,
    pier: 1.1,
    thickness: 1.2,
    top: 6.5,
    sill: 2.5,
  });
  const heights = [4.6, 1.5, 4.6, 2.4, 4.6];
  const columns: Vec3[] = [[-31, 0, 25], [-31, 0, 30], [-31, 0, 35.5], [-17, 0, 30.5], [-17, 0, 35.5]];
  return [
    put(archway({ width: 2.8, height: 2.45, rise: 0.75, pier: 2.1, thickness: 2.4, top: 4 }), [-17.5, 0, 20]),
    ruinedWall([-34.6, 20], [-21, 20], 1.2, [6, 4, 3, 4.5]),
    ruinedWall([-14.6, 21.2], [-14.6, 39.4], 1.2, [4, 3, 3.2, 4.5, 6]),
    ...times(3, (bay) => put(window, [-34, 0, 25.5 + 4 * bay], 90)),
    ruinedWall([-34, 20.6], [-34, 23.5], 1.2, [6, 5.5]),
    ruinedWall([-34, 35.5], [-34, 39.4], 1.2, [5.5, 7]),
    ruinedWall([-34.6, 40], [-27, 40], 1.2, [6, 7, 9.5]),
    put(archway({ width: 3.4, height: 8.4, rise: 2.6, pier: 1.3, thickness: 1.2, top: 10, sill: 3 }), [
      -24,
      0,
      40,
    ]),
    ruinedWall([-21, 40], [-14, 40], 1.2, [9, 6, 6]),
    drum([-24, 35], 3.1, 0, FLOOR.dais / 2, 8),
    drum([-24, 35], 2.5, 0, FLOOR.dais, 8),
    ...columns.map((at, index) => put(column(heights[index]), at)),
    rubble([-31, 0, 27.6], 1, 4),
  ];
}

function courtyard(): Scenery[][] {
  return [
    put(well(), [-13.5, 0, -6], 25),
    put(swordMonument(), [13.5, 0, 7.5], 215),
    put(crate(), [11.5, 0, -20.8], 5),
    put(crate(), [12.8, 0, -20.6], -14),
    put(barrel(), [14.1, 0, -21]),
    ...[[-13, 4.4], [-7.5, 1.7], [2, 4.4]].map(([z, height]) => put(column(height), [-8.5, 0, z])),
    ...[[-13, 2.2], [-7.5, 4.4], [2, 2.8]].map(([z, height]) => put(column(height), [8.5, 0, z])),
    rubble([-9.5, 0, -5.5], 1, 3),
  ];
}

/** The terrace that the base has landed on, under the great tower. */
function citadel(): Scenery[][] {
  return [
    platform(PLATFORMS.terrace, FLOOR.terrace),
    put(stairs(8, 6), [0, 0, 14 - 6 * STEP.tread]),
    ...[-1, 1].map((side) => put(ramp(3, 4, FLOOR.terrace), [8.5 * side, 0, 10])),
    put(battlementedTower(7, 19), [0, 0, 47]),
    put(roofedTower(3, 23), [-5.5, 0, 49]),
    put(brokenTower(3.4, 13, 4), [9, 0, 44], -90),
    ruinedWall([-14, 40.8], [-3, 40.8], 1.6, [6, 5, 7]),
    ruinedWall([11, 41], [31, 41], 2, [7, 5.5, 3, 4.5, 6]),
    put(brokenTower(3.6, 9, 5), [33, 0, 40], 60),
    ruinedWall([33, 14], [33, 37], 2, [4, 3, 0, 0, 2.5, 4.5, 6]),
    rubble([33, 0, 23.5], 2.4, 8),
  ];
}

export function buildings(): Scenery[] {
  return [camp, gatehouse, ramparts, cistern, chapel, courtyard, citadel].flatMap((area) => area().flat());
}
