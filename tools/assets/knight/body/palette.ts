import type { Surface } from "../../kit/glb.ts";
import type { Vec3 } from "../../../../src/math/expressions.ts";
import { rgb } from "../../kit/color.ts";

const METAL: Surface = { name: "metal", metallic: 0.7, roughness: 0.4 };
/** Less of a mirror than the armour, or a blade that faced the ground would go black. */
const BLADE: Surface = { name: "blade", metallic: 0.35, roughness: 0.3 };
const MATTE: Surface = { name: "leather", roughness: 0.75 };
/** The blue is in the factor, which a faction's colour replaces, so the cloth's vertex colours are greys. */
const FABRIC: Surface = { name: "cloth", color: rgb(0x2459d8), roughness: 0.9, extras: { faction: true } };

/** A vertex colour on one of the surfaces. */
export interface Finish {
  surface: Surface;
  color: Vec3;
}

export const STEEL: Finish = { surface: METAL, color: rgb(0xb9c4d6) };
export const DULL_STEEL: Finish = { surface: METAL, color: rgb(0x747f94) };
export const EDGE: Finish = { surface: BLADE, color: rgb(0xeef3fb) };
export const FULLER: Finish = { surface: BLADE, color: rgb(0xa3b0c6) };
export const GOLD: Finish = { surface: METAL, color: rgb(0xf5b53a) };
export const MAIL: Finish = { surface: MATTE, color: rgb(0x666f82) };
export const HOSE: Finish = { surface: MATTE, color: rgb(0x414659) };
export const LEATHER: Finish = { surface: MATTE, color: rgb(0x70442a) };
export const TAN: Finish = { surface: MATTE, color: rgb(0x9c6a3f) };
export const SOLE: Finish = { surface: MATTE, color: rgb(0x4d3729) };
export const SHADOW: Finish = { surface: MATTE, color: rgb(0x0c0e16) };
export const CLOTH: Finish = { surface: FABRIC, color: [1, 1, 1] };
export const DARK_CLOTH: Finish = { surface: FABRIC, color: [0.5, 0.5, 0.5] };
