import { times, type Vec3 } from "../../../src/math/expressions.ts";
import { loft } from "../kit/shapes.ts";
import { type Finish, modelGlb } from "./model_writer.ts";
import { chequerMaps } from "./textures.ts";

const CELLS = 10;
const CELL_METRES = 20;
const CHEQUER: Finish = { name: "chequer", maps: chequerMaps, uv: ([x, , z]) => [x / 2, z / 2] };

/** A plain 200 m ground at y = 0, in squares of one metre. */
export function flatGlb(): Promise<Uint8Array> {
  const metres = (cell: number): number => (cell - CELLS / 2) * CELL_METRES;
  const rows = times(CELLS + 1, (x) => times(CELLS + 1, (z): Vec3 => [metres(x), 0, metres(z)]));
  return modelGlb("flat", [{
    name: "ground",
    pieces: [{ finish: CHEQUER, mesh: loft(rows, { open: true }) }],
  }]);
}
