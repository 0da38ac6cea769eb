// The pattern of the clouds: value noise that tiles.

export const CLOUDS_SIZE = 256;

/** Cells across the tile, and how much each such octave counts. The weights sum to 1. */
const OCTAVES = [[7, 0.5], [15, 0.27], [31, 0.15], [67, 0.08]] as const;

/** One byte of density for each texel. */
export function cloudDensities(): Uint8Array {
  const densities = new Float32Array(CLOUDS_SIZE * CLOUDS_SIZE);
  for (const [cells, weight] of OCTAVES) {
    const corners = Float32Array.from(
      { length: cells * cells },
      (_, i) => 255 * weight * hash(i + cells ** 3),
    );
    const spans = Array.from({ length: CLOUDS_SIZE }, (_, texel) => {
      const at = texel * cells / CLOUDS_SIZE, from = Math.floor(at), t = at - from;
      return { from, to: (from + 1) % cells, share: t * t * (3 - 2 * t) };
    });
    let texel = 0;
    for (const y of spans) {
      for (const x of spans) {
        const above = mix(corners[y.from * cells + x.from], corners[y.from * cells + x.to], x.share);
        const below = mix(corners[y.to * cells + x.from], corners[y.to * cells + x.to], x.share);
        densities[texel++] += mix(above, below, y.share);
      }
    }
  }
  return new Uint8Array(densities);
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** From 0 to 1. */
function hash(seed: number): number {
  const once = Math.imul(seed ^ (seed >>> 7), 0x2c1b3c6d);
  return (Math.imul(once ^ (once >>> 15), 0x297a2d39) >>> 0) / 2 ** 32;
}
