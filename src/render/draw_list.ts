// Culls a frame's instances, chooses each one's detail, and packs them into runs that are drawn together.
import { type Batch, BOX, INSTANCE } from "./frame.ts";
import { shadowsSphere, type ShadowView } from "./shadow_view.ts";
import { seesSphere, type View } from "./view.ts";

/** The error that each level of detail allows, as a fraction of a mesh's size. */
export const DETAIL_ERRORS: readonly number[] = [0, 0.004, 0.01, 0.032, 0.09];

/** Instances of one model that lie side by side in `DrawList.instances` and share their draw calls. */
export interface Run<Model> {
  model: Model;
  first: number;
  count: number;
  /** An index into `DETAIL_ERRORS`. */
  detail: number;
  /** Their world matrices turn triangles inside out. */
  mirrored: boolean;
  /** They are not on the shadow map of moving things. */
  scenery: boolean;
}

export interface DrawList<Model> {
  /** Laid out as `INSTANCE` says, in eye-relative space. */
  instances: Float32Array;
  count: number;
  /** What the camera sees, and what casts shadows on each map. */
  readonly seen: Run<Model>[];
  readonly moving: Run<Model>[];
  readonly scenery: Run<Model>[];
}

/** How the instances of one batch are chosen. */
export interface Selection {
  view: View;
  /** The map that they cast shadows on, if it is drawn this frame. */
  shadow: ShadowView | null;
  culling: boolean;
  /** In pixels. At 0 every instance has full detail. */
  detailTolerance: number;
  /** The finest level of detail that moving things cast their shadows with. */
  casterDetail: number;
  /** Metres beyond which instances no larger than `SMALL_RADIUS` are not seen. */
  smallThingRange: number;
}

const SMALL_RADIUS = 1.75;

// An instance's bin is its group (detail and mirroring) and then its use. With the uses in this order, a
// group's seen instances are one run and its casters another, and an instance that is both is stored once.
const SEEN_ONLY = 0;
const BOTH = 1;
const CASTS_ONLY = 2;
const USES = 3;
const GROUPS = DETAIL_ERRORS.length * 2;
const CULLED = GROUPS * USES;

const binCounts = new Int32Array(CULLED + 1);
const binCursors = new Int32Array(CULLED);
let bins = new Uint8Array(0);

export function createDrawList<Model>(): DrawList<Model> {
  return { instances: new Float32Array(0), count: 0, seen: [], moving: [], scenery: [] };
}

/** Empties the list and makes room for every instance of `batches`. */
export function resetDrawList<Model>(list: DrawList<Model>, batches: readonly Batch[]): void {
  list.count =
    list.seen.length =
    list.moving.length =
    list.scenery.length =
      0;
  const total = batches.reduce((sum, batch) => sum + batch.count, 0);
  if (list.instances.length < total * INSTANCE.floats) {
    list.instances = new Float32Array(total * 2 * INSTANCE.floats);
  }
  if (bins.length < total) bins = new Uint8Array(total * 2);
}

export function addBatch<Model>(
  list: DrawList<Model>,
  model: Model,
  batch: Batch,
  selection: Selection,
): void {
  binCounts.fill(0);
  if (batch.seenFromAfar) selection = { ...selection, smallThingRange: Infinity };
  for (let i = 0; i < batch.count; i++) {
    binCounts[bins[i] = chooseBin(batch, i, selection)]++;
  }
  for (let bin = 0; bin < CULLED; bin++) {
    binCursors[bin] = list.count;
    list.count += binCounts[bin];
  }
  const addRun = (runs: Run<Model>[], group: number, firstUse: number, detail: number): void => {
    const bin = group * USES + firstUse;
    const count = binCounts[bin] + binCounts[bin + 1];
    if (count === 0) return;
    const mirrored = group % 2 === 1;
    runs.push({ model, first: binCursors[bin], count, detail, mirrored, scenery: !!batch.scenery });
  };
  for (let group = 0; group < GROUPS; group++) {
    addRun(list.seen, group, SEEN_ONLY, group >> 1);
    // The scenery's map outlives this view, so it cannot use detail that was chosen for it.
    if (batch.scenery) addRun(list.scenery, group, BOTH, 0);
    else addRun(list.moving, group, BOTH, Math.max(group >> 1, selection.casterDetail));
  }
  copyIntoBins(list.instances, batch, selection.view);
}

function chooseBin({ instances, boxes }: Batch, index: number, selection: Selection): number {
  const { view, shadow, culling, detailTolerance, smallThingRange } = selection;
  const at = index * INSTANCE.floats,
    middle = index * BOX.floats + BOX.middle,
    half = index * BOX.floats + BOX.half;
  const xx = instances[at], xy = instances[at + 1], xz = instances[at + 2];
  const yx = instances[at + 4], yy = instances[at + 5], yz = instances[at + 6];
  const zx = instances[at + 8], zy = instances[at + 9], zz = instances[at + 10];
  const mirrored = xx * (yy * zz - yz * zy) - xy * (yx * zz - yz * zx) + xz * (yx * zy - yy * zx) < 0 ? 1 : 0;
  if (!culling && detailTolerance === 0) return mirrored * USES + (shadow ? BOTH : SEEN_ONLY);

  // A sphere round the posed box, in eye-relative space. It holds under any scale or shear.
  const midX = boxes[middle], midY = boxes[middle + 1], midZ = boxes[middle + 2];
  const halfX = boxes[half], halfY = boxes[half + 1], halfZ = boxes[half + 2];
  const x = xx * midX + xy * midY + xz * midZ + instances[at + 3] - view.origin[0];
  const y = yx * midX + yy * midY + yz * midZ + instances[at + 7] - view.origin[1];
  const z = zx * midX + zy * midY + zz * midZ + instances[at + 11] - view.origin[2];
  const reachX = Math.abs(xx * halfX) + Math.abs(xy * halfY) + Math.abs(xz * halfZ);
  const reachY = Math.abs(yx * halfX) + Math.abs(yy * halfY) + Math.abs(yz * halfZ);
  const reachZ = Math.abs(zx * halfX) + Math.abs(zy * halfY) + Math.abs(zz * halfZ);
  const radius = Math.sqrt(reachX * reachX + reachY * reachY + reachZ * reachZ);

  const distance = Math.sqrt(x * x + y * y + z * z) - radius;
  const isLargeEnough = distance <= smallThingRange || radius > SMALL_RADIUS;
  const isSeen = !culling || (isLargeEnough && seesSphere(view, x, y, z, radius));
  const casts = shadow !== null && (!culling || shadowsSphere(shadow, x, y, z, radius));
  if (!isSeen && !casts) return CULLED;

  const size = 2 * Math.max(reachX, reachY, reachZ);
  const allowedError = detailTolerance * distance / (size * view.focalLength);
  let detail = 0;
  while (detail + 1 < DETAIL_ERRORS.length && DETAIL_ERRORS[detail + 1] <= allowedError) detail++;
  return (detail * 2 + mirrored) * USES + (isSeen ? (casts ? BOTH : SEEN_ONLY) : CASTS_ONLY);
}

function copyIntoBins(out: Float32Array, { instances, count }: Batch, { origin }: View): void {
  const { floats } = INSTANCE;
  for (let i = 0; i < count; i++) {
    if (bins[i] === CULLED) continue;
    const from = i * floats;
    const to = binCursors[bins[i]]++ * floats;
    for (let field = 0; field < floats; field++) out[to + field] = instances[from + field];
    out[to + 3] -= origin[0];
    out[to + 7] -= origin[1];
    out[to + 11] -= origin[2];
  }
}
