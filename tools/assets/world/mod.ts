import { flatGlb } from "./flat.ts";

/** The levels and everything in them, by path under assets/. */
export async function worldAssets(): Promise<Record<string, Uint8Array>> {
  return { "flat.glb": await flatGlb() };
}
