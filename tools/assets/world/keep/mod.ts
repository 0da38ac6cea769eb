import { round } from "../../kit/glb.ts";
import { mapVertices } from "../../kit/mesh.ts";
import { modelGlb, snapped } from "../model_writer.ts";
import { buildings } from "./buildings.ts";
import { type Scenery, weather } from "./finishes.ts";
import { markers } from "./markers.ts";
import { bakeOcclusion } from "./occlusion.ts";
import { trees, undergrowth } from "./planting.ts";
import { landscape, paving } from "./terrain.ts";

/** Steps in a metre, and in the square root of a colour channel. Coarse numbers gzip far better. */
const POSITION_STEPS = 64;
const COLOR_STEPS = 48;

function coarsen(piece: Scenery): Scenery {
  const level = (value: number): number => round(Math.sqrt(value), COLOR_STEPS) ** 2;
  const mesh = mapVertices(piece.mesh, ({ color: [r, g, b] }) => ({ color: [level(r), level(g), level(b)] }));
  return { ...piece, mesh: snapped(mesh, POSITION_STEPS) };
}

/** The ruined keep in its valley. */
export function keepGlb(): Promise<Uint8Array> {
  const bulk = [...buildings(), ...landscape(), ...trees()];
  const scenery = bakeOcclusion([...bulk, ...paving(), ...undergrowth()].map(weather), bulk).map(coarsen);
  return modelGlb("keep", [
    { name: "keep", grid: POSITION_STEPS, pieces: scenery.filter(({ decor }) => !decor) },
    { name: "decor", grid: POSITION_STEPS, pieces: scenery.filter(({ decor }) => decor) },
    ...markers(),
  ]);
}
