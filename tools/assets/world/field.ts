// The siege's field: level ground before a castle's walls, in a valley like the keep's but wider.
import { FIELD } from "../../../src/game/siege/field.ts";
import { mixed, plus, smoothstep, stretched, times, type Vec3 } from "../../../src/math/expressions.ts";
import { round } from "../kit/glb.ts";
import { paint, polygon, smooth } from "../kit/mesh.ts";
import { loft } from "../kit/shapes.ts";
import { asDecor, COLORS, faceted, placed, type Scenery, TURF } from "./keep/finishes.ts";
import { barrel, crate, fence, pavilion } from "./keep/furniture.ts";
import { archway, battlement, block, cornice } from "./keep/masonry.ts";
import { levelGlb } from "./keep/mod.ts";
import { boulder, broadleaf, bush, farPine, ivy, LEAVES, pine, tuft } from "./keep/nature.ts";
import { GRASS, highGround, landAt, VALLEY_RADIUS } from "./keep/terrain.ts";
import { battlementedTower, roofedTower } from "./keep/towers.ts";
import { hash, jitter, noise, pick } from "./noise.ts";

/** What makes the keep's valley this one. Any wider, its peaks would pass the 512 m that a position can hold. */
const VALLEY = { scale: [1.9, 1.6, 1.9] as Vec3, at: [0, 0, -22] as Vec3 };
const TURF_CELL = 4;
const WALL = { height: 8, thickness: 3, end: 116, gate: 7 };
const TOWERS_X = [28, 52, 78];

/** The point of the valley at a bearing and a radius of the keep's. */
function inValley(bearing: number, radius: number): Vec3 {
  return plus(stretched(landAt(bearing, radius), VALLEY.scale), VALLEY.at);
}

/** From 0 to 1: how bare the ground is worn, by the road and where armies have met before. */
function wear(x: number, z: number): number {
  const road = smoothstep(6, 1, Math.abs(x + 0.04 * (FIELD.wall - z) * noise(z / 30, 0, 3)));
  const trampled = smoothstep(30, 6, Math.abs(z + 6)) * smoothstep(70, 35, Math.abs(x));
  return Math.max(0.85 * road, trampled * smoothstep(-0.6, 0.7, noise(x / 9, z / 9, 21)) * 0.7);
}

function turf(): Scenery[] {
  const color = ({ position: [x, , z] }: { position: Vec3 }): Vec3 => {
    const dryness = smoothstep(-0.7, 0.9, noise(x / 17, z / 17, 6) + 0.5 * noise(x / 6, z / 6, 7));
    return mixed(mixed(GRASS.lush, GRASS.dry, dryness), GRASS.dirt, wear(x, z));
  };
  const columns = 2 * WALL.end / TURF_CELL + 1, rows = 50;
  const floor = times(
    columns,
    (column) =>
      times(rows, (row): Vec3 => [column * TURF_CELL - WALL.end, 0, 60 - (rows - 1 - row) * TURF_CELL]),
  );
  // The bank rises through the floor's edge.
  const bank = [VALLEY_RADIUS, 61, 56].map((radius) =>
    times(72, (sector) => plus(inValley(5 * sector, radius), [0, radius < 57 ? -0.2 : 0, 0]))
  );
  return [loft(floor, { open: true }), loft(bank)].map((mesh) => ({
    finish: TURF,
    mesh: paint(smooth(mesh), color),
  }));
}

/** The way in is dark, and ends where nobody can see. */
function gatehouse(): Scenery[] {
  const { wall, gateWidth, gateDepth } = FIELD,
    half = gateWidth / 2,
    top = WALL.height + 3,
    back = wall + gateDepth;
  const arch = {
    width: gateWidth,
    height: 6.5,
    rise: 2.6,
    pier: WALL.gate - half,
    thickness: gateDepth,
    top,
  };
  const dark = polygon([[half, 0, back - 2.4], [-half, 0, back - 2.4], [-half, 7, back - 2.4], [
    half,
    7,
    back - 2.4,
  ]]);
  return [
    ...placed(archway(arch), { at: [0, 0, wall + gateDepth / 2] }),
    ...faceted(dark, COLORS.shadow),
    ...battlement([-WALL.gate, wall + 0.3], [WALL.gate, wall + 0.3], top),
    ...[-1, 1].flatMap((side) =>
      placed(battlementedTower(3.4, 15), { at: [side * (WALL.gate + 2), 0, wall + 2.6] })
    ),
  ];
}

function curtain(side: number): Scenery[] {
  const [west, east] = [side * WALL.gate, side * WALL.end].sort((a, b) => a - b), { wall } = FIELD;
  const area = [west, east, wall, wall + WALL.thickness] as const;
  return [
    ...block(area, 0, WALL.height),
    ...cornice(area, WALL.height),
    ...battlement([west, wall + 0.35], [east, wall + 0.35], WALL.height),
    ...TOWERS_X.flatMap((x, index) =>
      placed((index % 2 ? battlementedTower : roofedTower)(3.6, 12.5), { at: [side * x, 0, wall + 2.8] })
    ),
  ];
}

/** What shows over the walls. */
function citadel(): Scenery[] {
  const towers = [[0, 80, 6.5, 29], [-13, 71, 3.6, 21], [13, 71, 3.6, 23], [-36, 66, 4, 17], [
    41,
    68,
    4.4,
    18,
  ]];
  return asDecor([
    ...block([-13, 13, 71, 84], 0, 16),
    ...battlement([-13, 71.3], [13, 71.3], 16),
    ...towers.flatMap(([x, z, radius, height]) => placed(roofedTower(radius, height), { at: [x, 0, z] })),
  ]);
}

/** The besiegers' tents, along both edges of the field. */
function camp(): Scenery[] {
  return [-1, 1].flatMap((side) =>
    times(5, (tent) => {
      const at: Vec3 = [side * (FIELD.halfWidth + 4 + 5 * hash(tent, side)), 0, -22 - 10 * tent];
      return [
        ...placed(pavilion(), { scale: 1.3, turn: [0, -90 * side, 0], at }),
        ...placed(tent % 2 ? crate() : barrel(), { at: plus(at, [0, 0, 4.4]) }),
        ...tent % 3
          ? []
          : placed(fence(3), { turn: [0, 90, 0], at: [side * (FIELD.halfWidth + 1), 0, at[2] - 3] }),
      ];
    }).flat()
  );
}

function woods(): Scenery[] {
  const spot = (index: number, count: number, near: number, far: number): Vec3 =>
    inValley(360 * (index + 0.6 * jitter(index, count)) / count, near + (far - near) * hash(index, near));
  const isClear = ([x, , z]: Vec3): boolean =>
    z < FIELD.wall - 5 && (Math.abs(x) > FIELD.halfWidth + 13 || z < FIELD.south - 4);
  const edge = times(64, (index) => spot(index, 64, 44, 56)).filter(isClear);
  return [
    ...edge.map((at, index) =>
      index % 3 ? pine(at, 1.7 + 0.4 * jitter(index)) : broadleaf(at, 1.7, pick(Object.values(LEAVES), index))
    ),
    ...times(130, (index) => farPine(spot(index, 130, 68, 125), 2.4 + 0.8 * jitter(index))),
    ...[-63, -41, -19, 17, 38, 66].map((x, index) =>
      (index % 2 ? bush : boulder)([x, 0, FIELD.wall - 0.4], 0.9 + 0.3 * hash(x))
    ),
  ].flat();
}

function undergrowth(): Scenery[] {
  const tufts = times(
    700,
    (index): Vec3 => [round(46 * jitter(index, 1), 8), 0, round(4 + 42 * jitter(index, 2), 8)],
  )
    .filter(([x, , z], index) => hash(index) > 0.3 + 1.5 * wear(x, z));
  const vines = [-44, -18, 20, 36, 61].map((x) => ivy([x, 0, FIELD.wall], 180, 3.4, 4 + 2 * hash(x)));
  return [...tufts.map(tuft), ...vines].flat();
}

export function fieldGlb(): Promise<Uint8Array> {
  const castle = [...gatehouse(), ...curtain(-1), ...curtain(1), ...citadel()];
  const land = [...turf(), ...placed(highGround(), VALLEY), ...woods()];
  return levelGlb("field", [...castle, ...land, ...camp()], undergrowth(), []);
}
