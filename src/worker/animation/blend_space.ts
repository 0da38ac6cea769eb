// Lays out a `BlendSpace` of kernel/assembly/playback/blend_space.ts.
import { fraction } from "../../math/scalars.ts";
import type { Arena } from "../kernel/arena.ts";
import type { Address } from "../kernel/kernel.ts";

export interface BlendPoint {
  /** Right and forward. */
  at: readonly [number, number];
  /** Which weight it adds to. Several points may share one. */
  source: number;
}

/** In turns. */
const SAME_DIRECTION = 1e-4;

export function planBlendSpace(points: readonly BlendPoint[], owner: Arena): Address {
  const stops = points.map(({ at, source }) => ({
    radius: Math.hypot(...at),
    direction: fraction(Math.atan2(...at) / (2 * Math.PI) + 1e-9),
    source,
  })).sort((a, b) => a.radius - b.radius);
  const centre = stops.filter(({ radius }) => radius === 0);
  const spokes: { direction: number; stops: typeof stops }[] = [];
  for (const stop of stops.slice(centre.length)) {
    const spoke = spokes.find(({ direction }) => Math.abs(direction - stop.direction) < SAME_DIRECTION);
    if (spoke) spoke.stops.push(stop);
    else spokes.push({ direction: stop.direction, stops: [...centre, stop] });
  }
  if (spokes.length === 0) spokes.push({ direction: 0, stops: centre });

  const addresses = spokes.sort((a, b) => a.direction - b.direction).map(({ direction, stops }) => {
    const list = stops.map(({ radius, source }) => owner.object({ floats: [radius], words: [source] }));
    const angle = 2 * Math.PI * direction;
    return owner.object({
      floats: [direction, Math.sin(angle), Math.cos(angle)],
      words: [owner.words(list), list.length],
    });
  });
  return owner.words([owner.words(addresses), addresses.length]);
}
