import { round } from "../../kit/glb.ts";
import type { Vec3 } from "../../kit/math.ts";
import { mapVertices } from "../../kit/mesh.ts";
import { modelGlb } from "../model_writer.ts";
import { buildings } from "./buildings.ts";
import { type Scenery, weather } from "./finishes.ts";
import { markers } from "./markers.ts";
import { bakeOcclusion } from "./occlusion.ts";
import { trees, undergrowth } from "./planting.ts";
import { landscape, paving } from "./terrain.ts";

/** Steps in a metre, and in the square root of a colour channel. Coarse numbers gzip far better. */
const POSITION_STEPS = 128;
const COLOR_STEPS = 56;

function coarsen(piece: Scenery): Scenery {
  const each = (
    [x, y, z]: Vec3,
    change: (value: number) => number,
  ): Vec3 => [change(x), change(y), change(z)];
  const mesh = mapVertices(piece.mesh, ({ position, color }) => ({
    position: each(position, (value) => round(value, POSITION_STEPS)),
    color: each(color, (value) => round(Math.sqrt(value), COLOR_STEPS) ** 2),
  }));
  return { ...piece, mesh };
}

/** The ruined keep in its valley. */
export function keepGlb(): Promise<Uint8Array> {
  const bulk = [...buildings(), ...landscape(), ...trees()];
  const scenery = bakeOcclusion([...bulk, ...paving(), ...undergrowth()].map(weather), bulk).map(coarsen);
  return modelGlb("keep", [
    { name: "keep", pieces: scenery.filter(({ decor }) => !decor) },
    { name: "decor", pieces: scenery.filter(({ decor }) => decor) },
    ...markers(),
  ]);
}
