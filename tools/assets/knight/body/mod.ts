import type { Part } from "../../kit/glb.ts";
import { arms } from "./arms.ts";
import { helm } from "./helm.ts";
import { legs } from "./legs.ts";
import { shaded } from "./shading.ts";
import { skirt } from "./skirt.ts";
import { bySurface } from "./tailoring.ts";
import { torso } from "./torso.ts";

/** The skinned knight at rest: one part for each surface. */
export function body(): Part[] {
  return shaded(bySurface([helm(), torso(), skirt(), arms(), legs()].flat()));
}
