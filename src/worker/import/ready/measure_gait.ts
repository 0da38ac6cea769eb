// Finds a gait in a looping, in-place clip, by watching its feet.
import { mat4, vec2, vec3 } from "gl-matrix";
import { clamp, mix } from "../../../math/scalars.ts";
import type { RootMotion } from "../../../protocol/hero.ts";
import { median } from "../../../math/expressions.ts";
import type { Poser } from "../../kernel/poser.ts";
import { evenGait, type Gait } from "../../model/gait.ts";
import type { Clip } from "../../model/model.ts";
import type { Anatomy, Leg } from "../../model/ready_model.ts";

const SAMPLES_PER_SECOND = 120;
const MOST_SAMPLES = 2400;
/** In leg lengths above a joint's lowest: where it surely bears weight, and where it may. */
const FLAT = 0.02, LOW = 0.05;
/** A low foot is in contact while its velocity is within this fraction of the ground's. */
const SLIP = 0.45;
/** In leg lengths a second. A clip slower than this goes nowhere. */
const STILL = 0.05;
/** How far the curve may stray from an even pace, since one noisy key must not make the whole hero lurch. */
const SLOWEST = 0.75, FASTEST = 1.3;
/** In leg lengths: how far each foot is from the axis that the hero turns about. */
const STANCE_RADIUS = 0.2;

interface FootSample {
  toe: vec3;
  /** Horizontal: x and z. */
  velocity: vec2;
  /** In leg lengths above their lowest. */
  toeLift: number;
  ankleLift: number;
}

/** `travel` is what was taken out of a travelling clip. Without it, the planted foot gives the distance. */
export function measureGait(poser: Poser, anatomy: Anatomy, clip: Clip, travel: RootMotion | null): Gait {
  const duration = clip.end - clip.start;
  if (duration <= 0) return evenGait(duration);
  const count = clamp(Math.round(duration * SAMPLES_PER_SECOND), 16, MOST_SAMPLES);
  const feet = sampleFeet(poser, anatomy, clip, count);

  const flat = feet.flat().filter(({ toeLift }) => toeLift < FLAT);
  const ground = vec2.fromValues(
    median(flat.map((s) => s.velocity[0])),
    median(flat.map((s) => s.velocity[1])),
  );
  const speed = vec2.length(ground);
  const isStill = speed < STILL * anatomy.legLength;
  if (isStill && !travel) return evenGait(duration);
  const along = isStill ? vec2.fromValues(0, 1) : vec2.scale(vec2.create(), ground, -1 / speed);

  const touching = feet.map((foot) =>
    closeGaps(foot.map(({ toeLift, ankleLift, velocity }) => {
      const keepsPace = isStill || vec2.distance(velocity, ground) < SLIP * speed;
      return (toeLift < LOW || ankleLift < FLAT) && keepsPace;
    }))
  );
  const turnRadius = travel && Math.abs(travel.samples.at(-1)!) > 0.1 ? STANCE_RADIUS * anatomy.legLength : 0;
  const steps = travel ? stepsOfRoot(travel, turnRadius, count) : smooth(feet[0].map((_, at) => {
    const planted = feet.filter((_, side) => touching[side][at]);
    const pace = planted.length > 0
      ? median(planted.map((foot) => -vec2.dot(foot[at].velocity, along)))
      : speed;
    return clamp(pace, SLOWEST * speed, FASTEST * speed) * duration / count;
  }));

  const cycles = countCycles(feet, along, anatomy.legLength);
  const length = steps.reduce((sum, step) => sum + step);
  return {
    cycles,
    period: duration / cycles,
    length: length / cycles,
    heading: Math.atan2(along[0], along[1]),
    turnRadius,
    curve: invert(steps, length, middleOfLongestRun(touching[0])),
    contacts: Uint8Array.from(touching[0], (left, at) => Number(left) | Number(touching[1][at]) << 1),
    swings: [swingArcs(touching[0]), swingArcs(touching[1])],
    stance: touching.flat().filter(Boolean).length / (2 * count),
  };
}

function sampleFeet(poser: Poser, { legs, legLength }: Anatomy, clip: Clip, count: number): FootSample[][] {
  const matrix = mat4.create();
  const position = (node: number): vec3 => mat4.getTranslation([], poser.global(matrix, node));
  const interval = (clip.end - clip.start) / count;
  const frames = Array.from({ length: count }, (_, at) => {
    poser.pose(clip, clip.start + at * interval);
    return legs.map(({ toe, ankle }: Leg) => ({ toe: position(toe), ankleY: position(ankle)[1] }));
  });

  return legs.map(({ ankleHeight }, side) => {
    const path = frames.map((frame) => frame[side]);
    const lowestToe = Math.min(...path.map(({ toe }) => toe[1]));
    return path.map(({ toe, ankleY }, at): FootSample => {
      const next = path[(at + 1) % count].toe;
      return {
        toe,
        velocity: [(next[0] - toe[0]) / interval, (next[2] - toe[2]) / interval],
        toeLift: (toe[1] - lowestToe) / legLength,
        ankleLift: (ankleY - ankleHeight) / legLength,
      };
    });
  });
}

function stepsOfRoot({ samples }: RootMotion, turnRadius: number, count: number): number[] {
  const last = samples.length / 3 - 1;
  return smooth(Array.from({ length: count }, (_, at) => {
    const from = 3 * Math.floor((at + 0.5) / count * last);
    const [x, z, turn] = [0, 1, 2].map((axis) => samples[from + 3 + axis] - samples[from + axis]);
    return Math.max(Math.hypot(x, z) + Math.abs(turn) * turnRadius, 1e-6) * last / count;
  }));
}

/** The sum of the values within `reach` of each, round the loop. */
function sumsAround(values: readonly (number | boolean)[], reach: number): number[] {
  return values.map((_, at) => {
    let sum = 0;
    for (let near = at - reach; near <= at + reach; near++) {
      sum += +values[(near + values.length) % values.length];
    }
    return sum;
  });
}

function smooth(values: number[]): number[] {
  return sumsAround(values, 4).map((sum) => sum / 9);
}

/** A contact that falters for one key is still one contact. */
function closeGaps(touching: boolean[]): boolean[] {
  const widened = sumsAround(touching, 5).map((count) => count > 0);
  return sumsAround(widened, 5).map((count) => count === 11);
}

/** A parabola over each stretch for which a foot is off the ground, round the loop. */
function swingArcs(touching: boolean[]): Float32Array {
  if (!touching.includes(true)) return new Float32Array(touching.length);
  return Float32Array.from(touching, (isDown, at) => {
    let since = 0, until = 0;
    while (!touching.at(at - since)) since++;
    while (!touching[(at + until) % touching.length]) until++;
    return isDown ? 0 : 4 * since * until / (since + until) ** 2;
  });
}

/** How many times the left foot gets well ahead of where it usually is beside the right. */
function countCycles([left, right]: FootSample[][], along: vec2, legLength: number): number {
  const leads = left.map(({ toe }, at) =>
    (toe[0] - right[at].toe[0]) * along[0] + (toe[2] - right[at].toe[2]) * along[1]
  );
  const usual = median(leads);
  const ahead = leads.filter((lead) => Math.abs(lead - usual) > 0.1 * legLength).map((lead) => lead > usual);
  return Math.max(1, ahead.filter((isAhead, at) => isAhead && !ahead.at(at - 1)).length);
}

function middleOfLongestRun(touching: boolean[]): number {
  let longest = 0, middle = 0;
  // Twice round, for a run that crosses the seam.
  for (let at = 0, run = 0; at < 2 * touching.length; at++) {
    run = touching[at % touching.length] ? run + 1 : 0;
    if (run > longest) [longest, middle] = [run, at - (run >> 1)];
  }
  return middle % touching.length;
}

/** From distance at even times to time at even distances, beginning at sample `origin`. */
function invert(steps: number[], length: number, origin: number): Float32Array {
  const count = steps.length;
  const stepAt = (at: number): number => steps[(origin + at) % count];
  let at = 0, covered = 0;
  return Float32Array.from({ length: count + 1 }, (_, index) => {
    const distance = mix(0, length, index / count);
    while (at < count - 1 && covered + stepAt(at) < distance) covered += stepAt(at++);
    return (origin + at + (distance - covered) / stepAt(at)) / count;
  });
}
