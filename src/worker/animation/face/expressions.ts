// VRM's expressions: how they override one another, and what they then add to a face.
import { clamp } from "../../../math/scalars.ts";
import { type Face, PROCEDURAL_PRESETS } from "../../model/face.ts";

/** For each row of `PROCEDURAL_PRESETS`: how much of it is overridden. */
const overridden = new Float64Array(PROCEDURAL_PRESETS.length);

/** The face starts at `start` in `floats`. Its expressions' weights become those that show, and their binds are added. */
export function applyExpressions(floats: Float32Array, start: number, { weights, expressions }: Face): void {
  const first = start + weights.length - expressions.length;
  overridden.fill(0);
  for (let index = 0; index < expressions.length; index++) {
    const { isBinary, group, overrides } = expressions[index];
    const asked = floats[first + index];
    const weight = floats[first + index] = isBinary ? Number(asked > 0.5) : clamp(asked, 0, 1);
    for (let row = 0; weight > 0 && row < overrides.length; row++) {
      if (row !== group && overrides[row] !== "none") {
        overridden[row] += overrides[row] === "block" ? 1 : weight;
      }
    }
  }
  for (let index = 0; index < expressions.length; index++) {
    const { isBinary, group, binds } = expressions[index];
    const lost = group < 0 ? 0 : overridden[group];
    const weight = floats[first + index] *= isBinary && lost > 0 ? 0 : Math.max(1 - lost, 0);
    for (let bind = 0; weight > 0 && bind < binds.length; bind++) {
      floats[start + binds[bind].at] += weight * binds[bind].amount;
    }
  }
}
