// What the keep is made of. Each finish is one primitive of the level, or of its decor.
import { mixed, scaled, smoothstep, stretched, unit, type Vec3 } from "../../../../src/math/expressions.ts";
import { rgb } from "../../kit/color.ts";
import { mapVertices, type Mesh, paint, place, type Placement } from "../../kit/mesh.ts";
import type { Finish, Piece } from "../model_writer.ts";
import { noise } from "../noise.ts";
import { flagstoneMaps, masonryMaps, mottleMaps } from "../textures.ts";

/** Normals that rise more than this belong to floors. */
const FLOOR_RISE = 0.7;

/** Maps floors from above and walls from in front, with a tile every `metres`. */
function projected(metres: number): Finish["uv"] {
  return ([x, y, z], normal) => {
    if (Math.abs(normal[1]) > FLOOR_RISE) return [x / metres, z / metres];
    const [right, , along] = unit([normal[2], 0, -normal[0]]);
    return [(x * right + z * along) / metres, -y / metres];
  };
}

const MASONRY: Finish = { name: "masonry", maps: masonryMaps, uv: projected(4) };
const FLAGSTONES: Finish = { name: "flagstones", maps: flagstoneMaps, uv: projected(3.2) };
export const TURF: Finish = {
  name: "turf",
  maps: mottleMaps,
  uv: ([x, , z]) => [x / 5, z / 5],
  roughness: 1,
};
const FACETS: Finish = { name: "facets", faceted: true };
export const BLADES: Finish = { name: "blades", roughness: 1 };
export const WATER: Finish = { name: "water", roughness: 0.12, opacity: 0.8 };

export const COLORS = {
  wall: rgb(0xd3bf9f),
  coolWall: rgb(0xb3ada4),
  floor: rgb(0xc4b59e),
  dressed: rgb(0xcfc0a4),
  moss: rgb(0x7f9150),
  rock: rgb(0xa3967f),
  wood: rgb(0x8a5f3a),
  darkWood: rgb(0x58402e),
  iron: rgb(0x45474f),
  roof: rgb(0x4d6684),
  shadow: rgb(0x1d1a20),
};

/** A piece of the level. Decor is drawn, but nothing collides with it. */
export interface Scenery extends Piece {
  decor?: boolean;
}

export function placed(scenery: readonly Scenery[], placement: Placement): Scenery[] {
  return scenery.map((piece) => ({ ...piece, mesh: place(piece.mesh, placement) }));
}

export function asDecor(scenery: readonly Scenery[]): Scenery[] {
  return scenery.map((piece) => ({ ...piece, decor: true }));
}

export function faceted(mesh: Mesh, color: Parameters<typeof paint>[1]): Scenery[] {
  return [{ finish: FACETS, mesh: paint(mesh, color) }];
}

/** Flagstones where a mesh faces up, and masonry elsewhere. */
export function stone(mesh: Mesh): Scenery[] {
  const sorted = Map.groupBy(mesh, ([{ normal }]) => normal[1] > FLOOR_RISE ? FLAGSTONES : MASONRY);
  return [...sorted].map(([finish, triangles]) => ({ finish, mesh: triangles }));
}

function stoneColor(finish: Finish, [x, y, z]: Vec3): Vec3 {
  const patch = (size: number, seed: number): number => noise((x + y) / size, (z - y) / size, seed);
  const clean = finish === MASONRY ? COLORS.wall : COLORS.floor;
  const damp = finish === MASONRY ? smoothstep(2, 0, y) * 0.55 : 0;
  const aged = mixed(clean, COLORS.coolWall, smoothstep(-0.3, 0.8, patch(7, 1)));
  return scaled(
    mixed(aged, COLORS.moss, 0.7 * smoothstep(0.3, 1.2, damp + patch(3.1, 2))),
    1 + 0.1 * patch(2.3, 3),
  );
}

/** Gives stone its colour, patchy and mossy. That depends on where it stands, so it is done last. */
export function weather(piece: Scenery): Scenery {
  if (piece.finish !== MASONRY && piece.finish !== FLAGSTONES) return piece;
  const tinted = mapVertices(piece.mesh, ({ position, color }) => ({
    color: stretched(color, stoneColor(piece.finish, position)),
  }));
  return { ...piece, mesh: tinted };
}
