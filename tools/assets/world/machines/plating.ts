// What the machines are made of. Their UVs point into the rows of one small mask.
import { round } from "../../kit/glb.ts";
import { scaled, smoothstep, type Vec3 } from "../../../../src/math/expressions.ts";
import { rgb } from "../../kit/color.ts";
import { cos } from "../../kit/degrees.ts";
import { type Mesh, paint, place, type Placement, smooth } from "../../kit/mesh.ts";
import { lathe, loft, type Point } from "../../kit/shapes.ts";
import type { Solid } from "../../../../src/game/quest/fixtures.ts";
import type { Finish, Piece } from "../model_writer.ts";
import { MASK_ROW } from "../textures.ts";

export const IRON = rgb(0x3b3e4a);
export const STEEL = rgb(0x858c9c);
export const IVORY = rgb(0xe2dac6);
export const BRASS = rgb(0xd9a441);

const plain = (): Point => [0.5, MASK_ROW.plain];
const METAL: Finish = { name: "metal", metallic: 0.25, roughness: 0.5, uv: plain };
const ENAMEL: Finish = { name: "enamel", roughness: 0.4, uv: () => [0.5, MASK_ROW.faction] };
const LAMP: Finish = { name: "lamp", unlit: true, faceted: true, uv: plain };

/** Undersides are darker, which stands in for occlusion on parts that move. */
function shaded(mesh: Mesh, color: Vec3): Mesh {
  return paint(
    smooth(mesh, 42),
    ({ normal }) => scaled(color, 0.62 + 0.38 * round(smoothstep(-1, 0.4, normal[1]), 4)),
  );
}

export function metal(mesh: Mesh, color: Vec3, placement: Placement = {}): Piece {
  return { finish: METAL, mesh: shaded(place(mesh, placement), color) };
}

/** Paint that takes the faction's colour through the mask. */
export function enamel(mesh: Mesh, placement: Placement = {}): Piece {
  return { finish: ENAMEL, mesh: shaded(place(mesh, placement), [1, 1, 1]) };
}

export function lamp(mesh: Mesh, color: Vec3, placement: Placement = {}): Piece {
  return { finish: LAMP, mesh: paint(place(mesh, placement), color) };
}

/** A surface that shows the scrolling back. `uv` gives tiles along the flow, and from 0 to 1 across it. */
export function energy(mesh: Mesh, uv: (position: Vec3, normal: Vec3) => Point): Piece {
  const inRow = (position: Vec3, normal: Vec3): Point => {
    const [along, across] = uv(position, normal);
    return [along, MASK_ROW.energy * (0.2 + 1.6 * across)];
  };
  return { finish: { name: "energy", color: [0.6, 0.05, 0.02], uv: inRow }, mesh };
}

export function moved(pieces: readonly Piece[], placement: Placement): Piece[] {
  return pieces.map((piece) => ({ ...piece, mesh: place(piece.mesh, placement) }));
}

/** The pieces and their mirror image across x = 0. */
export function paired(pieces: readonly Piece[]): Piece[] {
  return [...pieces, ...moved(pieces, { scale: [-1, 1, 1] })];
}

/** A closed cylinder about the Y axis, centred on the origin, with bevelled rims. */
export function puck(radius: number, length: number, sides = 10): Mesh {
  const [end, bevel] = [length / 2, Math.min(radius, length) * 0.2];
  return lathe([[0, -end], [radius - bevel, -end], [radius, bevel - end], [radius, end - bevel], [
    radius - bevel,
    end,
  ], [0, end]], sides);
}

/** Like `lathe` with eight sides, but with flats facing the axes, and radii measured to them. */
export function eightSided(profile: readonly Point[]): Mesh {
  return place(lathe(profile.map(([radius, y]) => [radius / cos(22.5), y]), 8), { turn: [0, 22.5, 0] });
}

export function solidMesh({ outline, bottom, top }: Solid): Mesh {
  return loft([bottom, top].map((y) => outline.map(([x, z]): Vec3 => [x, y, z])), { caps: true });
}
