import { groupBy } from "../../group_by.ts";
import type { Weight } from "../../model/face.ts";
import type { Channel, Clip, WeightChannel } from "../../model/model.ts";
import { quote } from "../../../protocol/quote.ts";
import { type Accessors, allFinite } from "./accessors.ts";
import { label, type Report } from "./report.ts";
import type { Gltf, GltfAnimation } from "./schema.ts";

/** Seconds. Past this, a 32-bit time cannot tell one frame from the next. */
const MAX_KEY_TIME = 1e6;
/** How far from 1 a rotation key's squared length may be and stay as it is stored. */
const UNIT_TOLERANCE = 1e-3;

const PATHS: readonly string[] = ["translation", "rotation", "scale"] satisfies Channel["path"][];

interface Timeline {
  times: Float32Array;
  /** For keys that are out of order in the file, where each one is. */
  order: number[] | null;
}

/** Checks and converts each accessor once, however many channels use it. */
class KeyReader {
  readonly #timelines = new Map<number, Timeline>();
  readonly #values = new Map<string, Float32Array>();

  constructor(private readonly accessors: Accessors, private readonly report: Report) {}

  timeline(input: number, clip: string): Timeline {
    let timeline = this.#timelines.get(input);
    if (!timeline) this.#timelines.set(input, timeline = this.#readTimeline(input, clip));
    return timeline;
  }

  values(
    sampler: GltfAnimation["samplers"][number],
    path: Channel["path"],
    clip: string,
    describe: () => string,
  ): Float32Array {
    const { times, order } = this.timeline(sampler.input, clip);
    const width = path === "rotation" ? 4 : 3;
    const stride = sampler.interpolation === "CUBICSPLINE" ? 3 * width : width;
    const key = `${sampler.output} ${sampler.input} ${stride}`;
    const known = this.#values.get(key);
    if (known) return known;

    const length = times.length * stride;
    const stored = this.accessors.floats(sampler.output);
    if (this.accessors.components(sampler.output) !== width || stored.length < length) {
      const found = `${stored.length} in groups of ${this.accessors.components(sampler.output)}`;
      this.report.refuse(
        `${clip}: the ${describe()} needs ${length} numbers in groups of ${width}, and has ${found}`,
      );
    }
    this.report.reserve(length * Float32Array.BYTES_PER_ELEMENT);
    let values = stored;
    if (stored.length > length) {
      this.report.warn(
        `${clip} has more values than its keys and their interpolation need, and the rest are left out`,
      );
      values = stored.subarray(0, length);
    }
    if (!allFinite(values)) {
      this.report.refuse(`${clip}: the ${describe()} has a key that is NaN or infinite`);
    }
    if (order) values = values.map((_, at) => stored[order[Math.floor(at / stride)] * stride + at % stride]);
    if (path === "rotation") values = withUnitRotations(values, stride);
    this.#values.set(key, values);
    return values;
  }

  /** A channel for each of a node's `targets`, or why there can be none. */
  weights(
    { input, output, interpolation = "LINEAR" }: GltfAnimation["samplers"][number],
    targets: readonly Weight[],
    clip: string,
  ): WeightChannel[] | string {
    if (targets.length === 0) return "it has no morph targets in the scene";
    const { times, order } = this.timeline(input, clip);
    const stride = interpolation === "CUBICSPLINE" ? 3 : 1, length = times.length * stride;
    const stored = this.accessors.floats(output);
    if (stored.length !== length * targets.length) {
      return `its ${targets.length} morph targets need ${
        length * targets.length
      } numbers, and have ${stored.length}`;
    }
    if (!allFinite(stored)) return "a key is NaN or infinite";
    this.report.reserve(stored.byteLength);
    const rowOf = (at: number): number => order ? order[Math.floor(at / stride)] * stride + at % stride : at;
    return targets.map((weight, target) => {
      const values = new Float32Array(length).map((_, at) => stored[rowOf(at) * targets.length + target]);
      return { weight, interpolation, times, values };
    });
  }

  #readTimeline(input: number, clip: string): Timeline {
    if (this.accessors.components(input) !== 1) {
      this.report.refuse(`${clip}: its key times, accessor ${input}, are not SCALAR`);
    }
    const times = this.accessors.floats(input);
    let sorted = true;
    for (let key = 0; key < times.length; key++) {
      if (!(Math.abs(times[key]) <= MAX_KEY_TIME)) {
        this.report.refuse(`${clip}: expected a key time of at most ${MAX_KEY_TIME} s, found ${times[key]}`);
      }
      if (key > 0 && times[key] < times[key - 1]) sorted = false;
    }
    if (sorted) return { times, order: null };
    this.report.warn(`${clip} has keys out of order, which are sorted by time`);
    return { times: times.toSorted(), order: [...times.keys()].sort((a, b) => times[a] - times[b]) };
  }
}

/** Copies only if a key needs mending. A key of no length becomes the identity. */
function withUnitRotations(values: Float32Array, stride: number): Float32Array {
  let mended = values;
  for (let at = stride === 4 ? 0 : 4; at < values.length; at += stride) {
    const squared = values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2 + values[at + 3] ** 2;
    if (Math.abs(squared - 1) <= UNIT_TOLERANCE) continue;
    if (mended === values) mended = values.slice();
    if (squared === 0) mended[at + 3] = 1;
    else for (let part = at; part < at + 4; part++) mended[part] /= Math.sqrt(squared);
  }
  return mended;
}

/** A name that an earlier clip has gains a number, and never one that a later clip has. */
function uniqueNames(animations: GltfAnimation[]): string[] {
  const wanted = animations.map(({ name }, index) => name || `animation_${index}`);
  const reserved = new Set(wanted);
  const lastNumbers = new Map<string, number>();
  return wanted.map((name) => {
    let number = (lastNumbers.get(name) ?? 0) + 1;
    while (number > 1 && reserved.has(`${name} (${number})`)) number++;
    lastNumbers.set(name, number);
    return number === 1 ? name : `${name} (${number})`;
  });
}

export function readClips(
  gltf: Gltf,
  weights: readonly Weight[],
  accessors: Accessors,
  report: Report,
): Clip[] {
  const targetsOf = groupBy(weights, ({ node }) => node);
  const keys = new KeyReader(accessors, report);
  return uniqueNames(gltf.animations).map((name, index) => {
    const clip = `clip ${quote(name)}`;
    const { channels: definitions, samplers } = gltf.animations[index];
    const channels = new Map<number, Channel>();
    const morphed = new Map<number, WeightChannel[]>();
    let start = Infinity;
    let end = -Infinity;
    for (const { sampler: samplerIndex, target } of definitions) {
      const sampler = samplers[samplerIndex] ??
        report.refuse(
          `${clip}: sampler index ${samplerIndex} is out of range: it has ${samplers.length} samplers`,
        );
      const { times } = keys.timeline(sampler.input, clip);
      const { node } = target;
      if (node === undefined || times.length === 0) continue;
      // A channel that we cannot play still counts towards the clip's length.
      start = Math.min(start, times[0]);
      end = Math.max(end, times[times.length - 1]);
      if (target.path === "weights") {
        const read = keys.weights(sampler, targetsOf.get(node) ?? [], clip);
        const owner = label("node", node, gltf.nodes[node].name);
        if (typeof read === "string") report.warn(`${clip}: the weights of ${owner} are left out: ${read}`);
        else morphed.set(node, read);
        continue;
      }
      if (!PATHS.includes(target.path)) {
        report.warn(`${clip} animates ${quote(target.path)}, which is not supported`);
        continue;
      }
      const path = target.path as Channel["path"];
      const values = keys.values(
        sampler,
        path,
        clip,
        () => `${path} of ${label("node", node, gltf.nodes[node].name)}`,
      );
      const interpolation = sampler.interpolation ?? "LINEAR";
      channels.set(node * PATHS.length + PATHS.indexOf(path), { node, path, interpolation, times, values });
    }
    if (start > end) return { name, start: 0, end: 0, channels: [] };
    const read = { name, start, end, channels: [...channels.values()] };
    return morphed.size > 0 ? { ...read, weights: [...morphed.values()].flat() } : read;
  });
}
