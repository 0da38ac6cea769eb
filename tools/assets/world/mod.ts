import { fieldGlb } from "./field.ts";
import { flatGlb } from "./flat.ts";
import { keepGlb } from "./keep/mod.ts";
import { baseFiles } from "./machines/base.ts";
import { robotFiles } from "./machines/robot.ts";
import { propFiles } from "./props.ts";
import { energyBack, machineMask } from "./textures.ts";
import { keepWays } from "./ways.ts";

function inFolder(folder: string, files: Record<string, Uint8Array | string>): Record<string, Uint8Array> {
  return Object.fromEntries(
    Object.entries(files).map(([name, content]) => [
      `${folder}/${name}`,
      typeof content === "string" ? new TextEncoder().encode(content) : content,
    ]),
  );
}

/** The levels and everything in them, by path under assets/. */
export async function worldAssets(): Promise<Record<string, Uint8Array>> {
  const images = { "mask.png": machineMask(), "energy.png": energyBack() };
  const keep = await keepGlb();
  return {
    "flat.glb": await flatGlb(),
    "keep.glb": keep,
    "keep.ways.json": await keepWays(keep),
    "siege/field.glb": await fieldGlb(),
    ...inFolder("robot", { ...await robotFiles(), ...images }),
    ...inFolder("base", { ...await baseFiles(), ...images }),
    ...inFolder("props", await propFiles()),
  };
}
