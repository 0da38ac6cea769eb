// The shapes and clip lengths of the quest's models. The asset generator builds them from these numbers, so
// what blocks, carries or hits the hero is what is drawn. Metres and seconds, in each model's own space.

/** A convex outline of `[x, z]` corners, running from +Z toward +X, between two heights. */
export interface Solid {
  outline: readonly (readonly [number, number])[];
  bottom: number;
  top: number;
}

function slab(west: number, east: number, south: number, north: number, bottom: number, top: number): Solid {
  return { outline: [[west, north], [east, north], [east, south], [west, south]], bottom, top };
}

/** `half` reaches the middle of the four main sides, and `cut` is taken off each corner. */
function octagon(z: number, half: number, cut: number, bottom: number, top: number): Solid {
  const side = half - cut;
  const east = [[side, half], [half, side], [half, -side], [side, -half]] as const;
  return {
    outline: [1, -1].flatMap((sign) => east.map(([x, dz]) => [sign * x, z + sign * dz] as const)),
    bottom,
    top,
  };
}

const DECK = 7;
const TOWER_Z = -6;

/** A walled yard with its doors toward +Z, and a tower behind it. */
export const BASE = {
  tower: octagon(TOWER_Z, 5, 2.9, 0, DECK),
  walls: [
    slab(-5, -4.2, -3.9, 5.2, 0, 3.2),
    slab(4.2, 5, -3.9, 5.2, 0, 3.2),
    slab(-5, -1.9, 5.2, 6.2, 0, 3.6),
    slab(1.9, 5, 5.2, 6.2, 0, 3.6),
  ],
  /** Under the radar. */
  mast: octagon(-9.6, 0.55, 0.32, DECK, DECK + 3),
  /** The door on the +X side, about the middle of the doorway. The other is the same door, turned round. */
  door: slab(0, 1.9, -0.2, 0.2, 0, 3.2),
  doorAt: [0, 0, 5.7],
  doorTravel: 1.8,
  /** The lift is a piston, so nobody can stand under it. */
  lift: slab(-1.6, 1.6, -1.6, 1.6, -DECK, 0),
  liftAt: [0, 0.12, 0.6],
  liftTravel: DECK - 0.12,
  coreAt: [0, DECK, TOWER_Z],
} as const;

export const FERRY = octagon(0, 1.72, 0.5, -0.45, 0);

/** Of the round things that stand in a character's way. The camera passes through them. */
export const RADII = { robot: 0.62, dummy: 0.35, brazier: 0.66, core: 0.72, banner: 0.1 };

/** The ring on the floor around a beacon. */
export const BEACON_RING = 1.75;

/** The length of each clip that the robot's parts share. */
export const ROBOT_CLIPS = { idle: 2, walk: 1, windUp: 0.8, strike: 0.9, hit: 0.5, collapse: 1.1 };

/** The speed at which the walk keeps its feet planted. The left foot lands at its start, and the right halfway. */
export const ROBOT_WALK_SPEED = 1.4;

/** When, in the strike, the hammer lands. */
export const ROBOT_IMPACT = 0.135;

export const PROP_CLIPS = { wobble: 0.9, kindle: 0.6, shutDown: 1.2 };
