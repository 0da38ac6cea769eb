// Takes as keys that straight lines can join. FBX's are layers of curves, one for each Euler angle.
import {
  evaluateLayeredChannel,
  extractAnimations,
  type FBXAnimationStackData,
  type FBXCurveData,
} from "@babylonjs/loaders/FBX/interpreter/animation.js";
import { quat, vec3 } from "gl-matrix";
import { RADIANS } from "../../../math/angles.ts";
import { angleBetween, extent, middle } from "../../../math/expressions.ts";
import { groupBy } from "../../group_by.ts";
import type { Report } from "../gltf/report.ts";
import type { Transform } from "../hero/rig/pose.ts";
import { quote } from "../../../protocol/quote.ts";
import type { Scene } from "./scene.ts";
import { localTransform } from "./transforms.ts";

/** Seconds between keys. Curves with fewer are sampled, and keys that are closer are one. */
const LONGEST_STEP = 1 / 23, SHORTEST_STEP = 1 / 500;
/** A step is halved, at most this often, while a line across it misses the curves by more than the tolerances. */
const MAX_HALVINGS = 3;
const TURN_TOLERANCE = 0.1 * RADIANS;
/** As a share of the vector's length. */
const VECTOR_TOLERANCE = 1e-3;
/** What the objects for one key of a curve take, and those for one model at one time. */
const BYTES_PER_KEY = 128, BYTES_PER_TRANSFORM = 256;

export interface Frame {
  /** Seconds on the file's own axis. */
  time: number;
  /** For every model. One that the take does not move has the same object in each frame. */
  locals: Transform[];
}

export interface Take {
  stack: FBXAnimationStackData;
  frames: Frame[];
  /** Indices of the models that it has curves for. */
  moved: Set<number>;
}

export function restTransforms({ models, unit }: Scene): Transform[] {
  return models.map(({ transform }) => localTransform(transform, transform, unit));
}

/** Every take that has keys. Mixamo's files begin with one that has none. */
export function bakeTakes(scene: Scene, report: Report): Take[] {
  return readStacks(scene, report).flatMap((stack) => {
    const curves = stack.curveNodes.flatMap(({ curves }) => curves);
    if (curves.length === 0) return [];
    const varying = stack.unsupportedCurveNodes.find(({ targetId, propertyName, curves }) =>
      scene.modelIndices.has(targetId!) && propertyName === "Visibility" && curves.some(isVarying)
    );
    if (varying) report.warn(`clip ${quote(stack.name)} animates visibility, which is not supported`);
    return [bake(scene, stack, keyTimes(stack, curves, report), report)];
  });
}

function isVarying({ keys }: FBXCurveData): boolean {
  return keys.some(({ value }) => value !== keys[0].value);
}

/** One stack at a time, with only its connections: the library searches all that it is given for each curve. */
function readStacks({ objects, document }: Scene, report: Report): FBXAnimationStackData[] {
  const options = { rebaseKeyframes: false };
  const stacks = [...objects.objects].filter(([, { name }]) => name === "AnimationStack");
  if (stacks.length === 0) return extractAnimations(objects, document, options);

  const others = new Map([...objects.objects].filter(([, { name }]) => name !== "AnimationStack"));
  const upward = groupBy(objects.connections, ({ childId }) => childId);
  const below = (ids: number[]): number[] =>
    ids.flatMap((id) => objects.childrenOf.get(id)?.map((child) => child.id) ?? []);
  return stacks.flatMap(([id, node]) => {
    const curveNodes = below(below([id]));
    const curves = below(curveNodes);
    for (const curve of curves) {
      const times = others.get(curve)?.children.find(({ name }) => name === "KeyTime")?.properties[0]?.value;
      report.reserve(BYTES_PER_KEY * (times instanceof Float64Array ? times.length : 1));
    }
    const connections = [...new Set([...curveNodes, ...curves])].flatMap((id) => upward.get(id) ?? []);
    const read = extractAnimations(
      { ...objects, objects: others.set(id, node), connections },
      undefined,
      options,
    );
    others.delete(id);
    return read;
  });
}

/** The times of the keys within the take's span, with more wherever they are far apart. */
function keyTimes(stack: FBXAnimationStackData, curves: FBXCurveData[], report: Report): number[] {
  const keyed = new Set<number>();
  for (const { keys } of curves) for (const { time } of keys) keyed.add(time);
  const [first, last] = extent([...keyed]);
  // A span is often the whole of the author's timeline, and says nothing where no curve goes on past its keys.
  const goesOn = curves.some(({ postExtrapolation }) =>
    (postExtrapolation?.mode ?? "constant") !== "constant"
  );
  const span = [Math.max(stack.startTime, first), goesOn ? stack.stopTime : Math.min(stack.stopTime, last)];
  const [start, end] = span[0] < span[1] ? span : [first, last];
  if (!Number.isFinite(end - start)) report.refuse(`clip ${quote(stack.name)} has a key with no finite time`);
  report.reserve((end - start) / LONGEST_STEP * BYTES_PER_TRANSFORM * stack.curveNodes.length);

  const times = [start];
  const inner = [...keyed].filter((time) => time > start && time < end - SHORTEST_STEP).sort((a, b) => a - b);
  for (const time of [...inner, end]) {
    const from = times.at(-1)!;
    if (time - from < SHORTEST_STEP) continue;
    const steps = Math.ceil((time - from) / LONGEST_STEP);
    for (let step = 1; step <= steps; step++) times.push(from + (time - from) * step / steps);
  }
  return times;
}

function bake(scene: Scene, stack: FBXAnimationStackData, times: number[], report: Report): Take {
  const rest = restTransforms(scene);
  const curvesOf = groupBy(
    stack.curveNodes.filter(({ targetModelId }) => scene.modelIndices.has(targetModelId)),
    ({ targetModelId }) => scene.modelIndices.get(targetModelId)!,
  );
  const moved = [...curvesOf.keys()];

  function frameAt(time: number): Frame {
    const locals = [...rest];
    for (const [index, curveNodes] of curvesOf) {
      const { transform } = scene.models[index];
      const value = (type: "T" | "R" | "S", still: [number, number, number]): [number, number, number] =>
        evaluateLayeredChannel(curveNodes, stack.layers, type, still, transform.rotationOrder, time);
      locals[index] = localTransform(transform, {
        translation: value("T", transform.translation),
        rotation: value("R", transform.rotation),
        scale: value("S", transform.scale),
      }, scene.unit);
    }
    return { time, locals };
  }

  const frames = [frameAt(times[0])];
  function advanceTo(to: Frame, halvings: number): void {
    const from = frames.at(-1)!;
    const half = halvings > 0 && frameAt((from.time + to.time) / 2);
    if (half && moved.some((index) => strays(from.locals[index], half.locals[index], to.locals[index]))) {
      advanceTo(half, halvings - 1);
      advanceTo(to, halvings - 1);
    } else {
      report.reserve(moved.length * BYTES_PER_TRANSFORM + rest.length * Float64Array.BYTES_PER_ELEMENT);
      frames.push(to);
    }
  }
  for (const time of times.slice(1)) advanceTo(frameAt(time), MAX_HALVINGS);
  return { stack, frames, moved: new Set(moved) };
}

function strays(from: Transform, half: Transform, to: Transform): boolean {
  const misses = (path: "translation" | "scale"): boolean =>
    vec3.distance(middle(from[path], to[path]), half[path]) >
      VECTOR_TOLERANCE * vec3.length(half[path]) + 1e-6;
  return angleBetween(quat.slerp([], from.rotation, to.rotation, 0.5), half.rotation) > TURN_TOLERANCE ||
    misses("translation") || misses("scale");
}
