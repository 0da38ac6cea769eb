// Trees, rocks and grass. Each is varied by where it stands.
import { round } from "../../kit/glb.ts";
import {
  mixed,
  ORIGIN,
  plus,
  scaled,
  smoothstep,
  times,
  UP,
  type Vec3,
} from "../../../../src/math/expressions.ts";
import { rgb } from "../../kit/color.ts";
import { cos, sin } from "../../kit/degrees.ts";
import { mapVertices, type Mesh, paint, place, polygon } from "../../kit/mesh.ts";
import { lathe, loft, ring } from "../../kit/shapes.ts";
import { snapped } from "../model_writer.ts";
import { hash, jitter, pick } from "../noise.ts";
import { asDecor, BLADES, COLORS, faceted, placed, type Scenery } from "./finishes.ts";
import { grassColor } from "./terrain.ts";

const GREEN = rgb(0x5f9038);
export const LEAVES = { green: GREEN, gold: rgb(0xe0a93a), amber: rgb(0xd4722e), lime: rgb(0x93ad3e) };
const NEEDLES = [rgb(0x35664a), rgb(0x3f7548), rgb(0x4c7c44)];
const PETALS = [rgb(0xfff6dd), rgb(0xffd24a), rgb(0xb59cf0)];

/** Steps in a metre: nothing that grows needs to be more exact. */
const ROUGH_STEPS = 16;

/** An irregular ball of radius about 1. */
function lump(sides: number, key: number): Mesh {
  const rows = [-90, -35, 5, 48, 90].map((latitude, row) =>
    times(sides, (side): Vec3 => {
      const bearing = 360 * (side + row / 2) / sides;
      const reach = 1 + 0.16 * jitter(key, row, Math.abs(latitude) === 90 ? 0 : side);
      return scaled([cos(latitude) * sin(bearing), sin(latitude), cos(latitude) * cos(bearing)], reach);
    })
  );
  return loft(rows);
}

function foliage(at: Vec3, size: Vec3, color: Vec3, sides = 6): Scenery[] {
  const lit = ({ position }: { position: Vec3 }): Vec3 => scaled(color, 1 + 0.3 * position[1]);
  return asDecor(placed(faceted(lump(sides, hash(...at) * 99), lit), { scale: size, at }));
}

function planted(scenery: Scenery[], at: Vec3, size: number): Scenery[] {
  return placed(scenery, { scale: size, turn: [0, 180 * jitter(...at), 0], at })
    .map((piece) => piece.finish === BLADES ? piece : { ...piece, mesh: snapped(piece.mesh, ROUGH_STEPS) });
}

export function broadleaf(at: Vec3, size: number, leaves: Vec3): Scenery[] {
  const trunk = [[0.5, -0.4], [0.3, 0.45], [0.23, 2], [0.28, 3.8]]
    .map(([radius, y]) => ring(y, radius, radius, 6).map((point) => plus(point, [0.03 * y * y, 0, 0])));
  const boughs = times(4, (bough) => {
    const [bearing, radius] = [90 * bough + 20 * jitter(bough, ...at), 1.3 + 0.25 * jitter(...at, bough)];
    const center: Vec3 = [0.4 + 1.4 * sin(bearing), 4.2 + 0.5 * jitter(bough, at[0]), 1.4 * cos(bearing)];
    return foliage(center, [radius, radius * 0.8, radius], scaled(leaves, 0.9 + 0.15 * jitter(bough, at[2])));
  });
  const top = foliage([0.4, 5.3, 0], [1.8, 1.45, 1.8], leaves, 7);
  return planted([...faceted(loft(trunk), COLORS.darkWood), ...boughs.flat(), ...top], at, size);
}

export function pine(at: Vec3, size: number): Scenery[] {
  const needles = pick(NEEDLES, ...at);
  const tiers = times(3, (tier) => {
    const foot = 1.9 + 1.5 * tier;
    const cone = lathe([[0, foot + 0.3], [1.9 - 0.45 * tier, foot], [0, foot + 3 - 0.2 * tier]], 6);
    const shaded = faceted(cone, ({ position }) => scaled(needles, 0.8 + 0.3 * (position[1] - foot)));
    return placed(shaded, { turn: [0, 30 * tier, 0] });
  });
  const trunk = faceted(lathe([[0.32, -1], [0.18, 2.4]], 4), COLORS.darkWood);
  return planted([...trunk, ...asDecor(tiers.flat())], at, size);
}

/** A pine too far off to need tiers. */
export function farPine(at: Vec3, size: number): Scenery[] {
  const color = ({ position }: { position: Vec3 }): Vec3 =>
    scaled(pick(NEEDLES, ...at), 0.8 + 0.1 * position[1]);
  return asDecor(planted(faceted(lathe([[2, -1], [0, 6]], 5), color), at, size));
}

export function bush(at: Vec3, size: number): Scenery[] {
  const color = mixed(GREEN, LEAVES.lime, hash(...at));
  const side = plus(at, [size * 0.8 * sin(360 * hash(...at)), 0.15, size * 0.8 * cos(360 * hash(...at))]);
  return [
    ...foliage(plus(at, [0, size * 0.3, 0]), [size, size * 0.8, size], color),
    ...foliage(side, [size * 0.65, size * 0.55, size * 0.65], scaled(color, 1.15), 5),
  ];
}

export function boulder(at: Vec3, size: number): Scenery[] {
  const mossy = ({ position }: { position: Vec3 }): Vec3 =>
    mixed(
      scaled(COLORS.rock, 1.1 + 0.2 * jitter(...at)),
      COLORS.moss,
      0.7 * smoothstep(0.6, 1.05, position[1]),
    );
  const rock = placed(faceted(lump(5, hash(...at) * 99), mossy), { scale: [1.2, 0.8, 0.95] });
  return planted(rock, at, size);
}

export function lilyPad(at: Vec3): Scenery[] {
  const leaf = polygon([ORIGIN, ...ring(0, 0.4, 0.4, 8)]);
  const flower = hash(...at) < 0.3 ? faceted(lathe([[0.16, 0], [0, 0.2]], 4), PETALS[0]) : [];
  const pad = [...faceted(leaf, mixed(GREEN, LEAVES.lime, hash(...at, 1))), ...flower];
  return asDecor(placed(pad, { scale: 1 + 0.3 * jitter(...at, 2), turn: [0, 180 * jitter(...at), 0], at }));
}

/** Leaves that climb a wall from `at`. The wall faces `yaw` degrees. */
export function ivy(at: Vec3, yaw: number, width: number, height: number): Scenery[] {
  const leaves = times(round(width * height * 5.5, 1), (leaf) => {
    const roll = (key: number): number => jitter(leaf, key, ...at);
    const up = hash(leaf, ...at) ** 1.4;
    const blade = polygon([[0, 0.2, 0], [-0.19, 0.02, 0.04], [0, -0.24, 0.12], [0.19, 0.02, 0.04]]);
    const center: Vec3 = [
      width / 2 * roll(1) * (1 - 0.75 * up) + 0.3 * sin(400 * up),
      up * height,
      0.05 + 0.03 * roll(2),
    ];
    const color = scaled(mixed(GREEN, LEAVES.lime, up), 0.85 + 0.25 * roll(3));
    return paint(place(blade, { scale: 1.25, turn: [0, 0, 50 * roll(4)], at: center }), color);
  });
  return asDecor(placed(faceted(leaves.flat(), ({ color }) => color), { turn: [0, yaw, 0], at }));
}

/** Three spikes of grass, sometimes in flower. They face up, to be lit like the turf that they grow from. */
export function tuft(at: Vec3): Scenery[] {
  const root = grassColor(at);
  const tip = hash(...at, 1) < 0.2 ? pick(PETALS, ...at) : scaled(mixed(root, LEAVES.lime, 0.5), 1.45);
  const foot = (corner: number): Vec3 => [0.07 * sin(120 * corner), 0, 0.07 * cos(120 * corner)];
  const blades = times(3, (blade) => {
    const top = plus(scaled(foot(blade + 0.5), 2.2), [0, 0.3 + 0.1 * jitter(blade, ...at), 0]);
    return [...polygon([foot(blade), foot(blade + 1), top]), ...polygon([foot(blade + 1), foot(blade), top])];
  });
  const mesh = mapVertices(
    blades.flat(),
    ({ position }) => ({ normal: UP, color: position[1] > 0 ? tip : root }),
  );
  return asDecor(planted([{ finish: BLADES, mesh }], at, 1 + 0.35 * jitter(...at, 2)));
}
