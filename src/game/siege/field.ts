// The field's measures, which its model is built to, and where an army of any size forms up on it. The ground is level.

/** Metres. The walls are to the north, which is +Z, and their gate is at x = 0. */
export const FIELD = { halfWidth: 72, south: -112, wall: 48, gateWidth: 7, gateDepth: 5 } as const;

/** An army is so many wings side by side, each of so many companies one behind another. */
export const WINGS = 3, LINES = 3;
/** Metres between ranks, and between files, which leave room for the enemy's to run down. */
export const RANK_SPACING = 1.3, FILE_SPACING = 1.8;

const MOST_FILES = 24;
/** A company is about this many times as wide as it is deep. */
const BREADTH = 3.5;
/** Metres: the lanes between wings and between lines, and the open ground between the armies. */
const WING_GAP = 3, LINE_GAP = 5, OPEN_GROUND = 32;
const NARROWEST_WING = 16;
/** The z of the banners, and of the back of the enemy's last line. */
export const BANNER_Z = FIELD.wall - 8;
const ENEMY_REAR = BANNER_Z - 7;

export interface Layout {
  /** Soldiers in a rank. */
  readonly files: number;
  /** Metres from a company's front rank to its last. */
  readonly depth: number;
  /** Metres from the middle of one wing to the next, and from one line's front to the next's. */
  readonly wingPitch: number;
  readonly linePitch: number;
  /** The z of each side's front rank. */
  readonly fronts: readonly [ours: number, theirs: number];
}

export function layOut(size: number): Layout {
  const company = Math.ceil(size / (WINGS * LINES));
  const files = Math.min(Math.round(Math.sqrt(company * BREADTH)), MOST_FILES);
  const depth = (Math.ceil(company / files) - 1) * RANK_SPACING, linePitch = depth + LINE_GAP;
  const theirs = ENEMY_REAR - depth - (LINES - 1) * linePitch;
  const wingPitch = Math.max(files * FILE_SPACING + WING_GAP, NARROWEST_WING);
  return { files, depth, wingPitch, linePitch, fronts: [theirs - OPEN_GROUND, theirs] };
}

/** Wing 0 is on the left of one who faces the walls. */
export function wingX({ wingPitch }: Layout, wing: number): number {
  return ((WINGS - 1) / 2 - wing) * wingPitch;
}
