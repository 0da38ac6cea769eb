// Making heroes in memory, and measuring them.
import { assert, assertLess } from "@std/assert";
import { type quat, vec3 } from "gl-matrix";
import { type Role, roleClipName } from "../../../../src/protocol/hero.ts";
import type { HeroOverrides } from "../../../../src/protocol/hero_file.ts";
import { Poser } from "../../../../src/worker/kernel/poser.ts";
import { memoryFiles } from "../../../../src/worker/import/files.ts";
import { loadModel } from "../../../../src/worker/import/load_model.ts";
import { evenTimes } from "../../../../src/worker/import/hero/clips/bake.ts";
import { type Hero, makeHero } from "../../../../src/worker/import/hero/make_hero.ts";
import { extent, level, mean, median, middle, minus, positionOf } from "../../../../src/math/expressions.ts";
import { RADIANS } from "../../../../src/math/angles.ts";
import { fleshOf } from "../../../../src/worker/import/hero/rig/flesh.ts";
import type { Globals } from "../../../../src/worker/import/hero/rig/rig.ts";
import type { Channel, Clip, Model } from "../../../../src/worker/model/model.ts";
import { knightAssets } from "../../../../tools/assets/knight/mod.ts";
import type { Dummy } from "./dummy.ts";

let knight: Promise<Model> | undefined;

/** The built-in hero, straight from its generator. */
export function builtInHero(): Promise<Model> {
  return knight ??= knightAssets().then((assets) => loadModel(memoryFiles(assets), "hero.glb"));
}

interface HeroOptions {
  borrow?: boolean;
  clipFiles?: Model[];
  sword?: Model;
  overrides?: HeroOverrides;
}

export function heroOf(
  model: Model,
  { borrow, clipFiles = [], sword, overrides }: HeroOptions = {},
): Promise<Hero> {
  const library = borrow ? builtInHero : () => Promise.resolve(null);
  return makeHero({
    model,
    clipFiles,
    sword: sword ?? null,
    library,
    overrides: { ...overrides, file: "hero.json" },
  });
}

export function roleClip({ model }: Hero, role: Role): Clip {
  const clip = model.clips.find(({ name }) => name === roleClipName(role));
  assert(clip, `there is no clip for ${role}`);
  return clip;
}

/** What `read` makes of a role's clip at evenly spaced times, both ends included. */
export function watch<Value>(
  hero: Hero,
  role: Role,
  intervals: number,
  read: (at: (bone: string) => vec3, global: Globals, time: number) => Value,
): Value[] {
  const clip = roleClip(hero, role);
  const poser = new Poser(hero.model);
  const global: Globals = (node) => poser.global([], node);
  const values = evenTimes([0, clip.end], intervals).map((time) => {
    poser.pose(clip, time);
    return read((bone) => positionOf(global(hero.info.humanoid![bone])), global, time);
  });
  poser.dispose();
  return values;
}

/** How much a toe's speed varies while it is within 1 cm of its lowest, as a share of that speed. */
export function toeSlide(hero: Hero, role: Role): number {
  const toes = watch(hero, role, 120, (at) => at("leftToes"));
  const [lowest] = extent(toes.map((toe) => toe[1]));
  const steps = toes.slice(1).flatMap((toe, index) =>
    toe[1] < lowest + 0.01 ? [vec3.length(level(minus(toe, toes[index])))] : []
  );
  return median(steps.map((step) => Math.abs(step / median(steps) - 1)));
}

/** Metres above the ground of the lowest point of the mesh, at its lowest in a role. */
export function lowestIn(hero: Hero, role: Role): number {
  const heights = watch(
    hero,
    role,
    24,
    (_, global) => fleshOf(hero.model, global, 4000).map(({ position }) => position[1]),
  );
  return extent(heights.flat())[0];
}

/** Degrees by which the line from the thighs to the head leans forward in a role, on average. */
export function leanOf(hero: Hero, role: Role): number {
  const [, y, z] = mean(
    watch(hero, role, 12, (at) =>
      minus(
        at("head"),
        middle(at("leftUpperLeg"), at("rightUpperLeg")),
      )),
  );
  return Math.atan2(z, y) / RADIANS;
}

export function assertNear(actual: vec3, expected: vec3, metres: number, note = ""): void {
  assertLess(
    vec3.distance(actual, expected),
    metres,
    `${note} [${[...actual]}] should be [${[...expected]}]`,
  );
}

export interface Key {
  /** Local rotations, and offsets from the rest pose, by bone. */
  turns?: Record<string, quat>;
  moves?: Record<string, vec3>;
}

/** A clip for a dummy with plain axes, keyed 30 times a second from frame `first` to frame `last`. */
export function clipOf(
  { bones, nodes }: Dummy,
  name: string,
  [first, last]: [number, number],
  keyAt: (seconds: number) => Key,
): Clip {
  const times = Float32Array.from(evenTimes([first / 30, last / 30], Math.max(last - first, 1)));
  const keys = Array.from(times, (time) => keyAt(time - times[0]));
  const channel = (bone: string, path: Channel["path"], value: (key: Key) => Iterable<number>): Channel => {
    const values = Float32Array.from(keys.flatMap((key) => [...value(key)]));
    return { node: bones[bone], path, interpolation: "LINEAR", times, values };
  };
  const channels = [
    ...Object.keys(keys[0].turns ?? {}).map((bone) => channel(bone, "rotation", ({ turns }) => turns![bone])),
    ...Object.keys(keys[0].moves ?? {}).map((bone) =>
      channel(
        bone,
        "translation",
        ({ moves }) => vec3.add([], [...nodes[bones[bone]].translation], moves![bone]),
      )
    ),
  ];
  return { name, start: times[0], end: times.at(-1)!, channels };
}
