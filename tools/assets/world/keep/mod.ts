import { roundColor } from "../../kit/glb.ts";
import { mapVertices, type Triangle } from "../../kit/mesh.ts";
import { modelGlb, type NodePlan, snapped } from "../model_writer.ts";
import { buildings } from "./buildings.ts";
import { type Scenery, weather } from "./finishes.ts";
import { markers } from "./markers.ts";
import { bakeOcclusion } from "./occlusion.ts";
import { trees, undergrowth } from "./planting.ts";
import { landscape, paving } from "./terrain.ts";

/** Steps in a metre, and in the square root of a colour channel. Coarse numbers gzip far better. */
const POSITION_STEPS = 64;
const COLOR_STEPS = 48;

const SECTORS = 16;
const RING_METRES = 66;
/** A piece with no more triangles than this is kept together. */
const WHOLE_TRIANGLES = 300;

function coarsen(piece: Scenery): Scenery {
  const mesh = mapVertices(piece.mesh, ({ color }) => ({ color: roundColor(color, COLOR_STEPS) }));
  return { ...piece, mesh: snapped(mesh, POSITION_STEPS) };
}

/** The renderer culls runs of consecutive triangles, so neighbours are listed together: by bearing, in rings. */
function byPlace(scenery: Scenery[]): Scenery[] {
  const place = ([{ position: [x, , z] }]: Triangle): number =>
    SECTORS * Math.floor(Math.sqrt(x * x + z * z) / RING_METRES + 0.0137) +
    Math.floor(SECTORS * (Math.atan2(x, z) / (2 * Math.PI) + 1.0137)) % SECTORS;
  return scenery
    .flatMap((piece) => {
      const cuts = piece.mesh.length > WHOLE_TRIANGLES
        ? [...Map.groupBy(piece.mesh, place).values()]
        : [piece.mesh];
      return cuts.map((mesh) => ({ ...piece, mesh }));
    })
    .filter(({ mesh }) => mesh.length > 0)
    .sort((a, b) => place(a.mesh[0]) - place(b.mesh[0]));
}

/** A level, weathered and shaded. Its `bulk` casts shade, and its `trimmings` only take it. */
export function levelGlb(
  name: string,
  bulk: Scenery[],
  trimmings: Scenery[],
  points: NodePlan[],
): Promise<Uint8Array> {
  const scenery = byPlace(bakeOcclusion([...bulk, ...trimmings].map(weather), bulk).map(coarsen));
  return modelGlb(name, [
    { name, grid: POSITION_STEPS, pieces: scenery.filter(({ decor }) => !decor) },
    { name: "decor", grid: POSITION_STEPS, pieces: scenery.filter(({ decor }) => decor) },
    ...points,
  ]);
}

/** The ruined keep in its valley. */
export function keepGlb(): Promise<Uint8Array> {
  return levelGlb(
    "keep",
    [...buildings(), ...landscape(), ...paving(), ...trees()],
    undergrowth(),
    markers(),
  );
}
