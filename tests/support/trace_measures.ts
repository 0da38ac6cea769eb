// What a trace says about feet and pops.
import { vec3 } from "gl-matrix";
import type { ReplayStep } from "../../src/input/replay.ts";
import { sum } from "../../src/math/expressions.ts";
import { seededRandom } from "../../src/math/random.ts";
import type { Snapshot } from "../../src/game/snapshot.ts";

/** A toe this many metres above its lowest, or fewer, is on the ground. */
const CONTACT = 0.01;
const SKIMMING = 0.05;

const toeOf = (frame: Snapshot, side: string) => frame.bones[`${side}Toes`] ?? frame.bones[`${side}Foot`];
const levelDistance = (a: number[], b: number[]) => Math.hypot(a[0] - b[0], a[2] - b[2]);

/** Each unbroken run of frames in which a toe is on the ground. */
export function contacts(frames: Snapshot[]) {
  return ["left", "right"].flatMap((side) => {
    const lowest = Math.min(...frames.map((frame) => toeOf(frame, side)[1]));
    const runs: { t: number; toe: number[]; speed: number }[][] = [];
    let wasDown = false;
    frames.forEach((frame, index) => {
      const toe = toeOf(frame, side);
      const isDown = toe[1] <= lowest + CONTACT && index > 0;
      if (isDown && !wasDown) runs.push([]);
      wasDown = isDown;
      if (!isDown) return;
      const before = frames[index - 1];
      runs.at(-1)!.push({
        t: frame.t,
        toe,
        speed: levelDistance(toe, toeOf(before, side)) / (frame.t - before.t),
      });
    });
    return runs;
  });
}

export function bodySpeed(frames: Snapshot[]): number {
  return levelDistance(frames.at(-1)!.position, frames[0].position) / (frames.at(-1)!.t - frames[0].t);
}

/** The median speed of a toe on the ground, over the body's. */
export function slide(frames: Snapshot[]): number {
  const speeds = contacts(frames).flat().map(({ speed }) => speed).sort((a, b) => a - b);
  return speeds[speeds.length >> 1] / bodySpeed(frames);
}

/** The toes' travel near the ground, over the body's. It counts in full at a toe's lowest, and not at all from 5 cm up. */
export function skim(frames: Snapshot[]): number {
  const travel = (place: (frame: Snapshot) => number[], weight = (_height: number) => 1) =>
    sum(
      frames.slice(1).map((frame, before) =>
        levelDistance(place(frame), place(frames[before])) * weight(place(frame)[1])
      ),
    );
  const toes = ["left", "right"].map((side) => {
    const lowest = Math.min(...frames.map((frame) => toeOf(frame, side)[1]));
    return travel(
      (frame) => toeOf(frame, side),
      (height) => Math.max(2 - 2 ** ((height - lowest) / SKIMMING), 0),
    );
  });
  return sum(toes) / travel(({ position }) => position);
}

/** The furthest that a toe gets, in one contact, from where that contact began. */
export function worstDrift(frames: Snapshot[]) {
  return contacts(frames)
    .flatMap((run) => run.map(({ t, toe }) => ({ t, metres: levelDistance(toe, run[0].toe) })))
    .reduce((worst, drift) => drift.metres > worst.metres ? drift : worst);
}

export function stepsPerMinute(frames: Snapshot[]): number {
  const starts = contacts(frames).map((run) => run[0].t).filter((t) => t > frames[1].t).sort((a, b) => a - b);
  return 60 * (starts.length - 1) / (starts.at(-1)! - starts[0]);
}

/** The largest second difference of a bone's offset from the hero's position. */
export function worstPop(frames: Snapshot[]) {
  let worst = { metres: 0, bone: "", t: 0 };
  for (let index = 2; index < frames.length; index++) {
    for (const bone in frames[index].bones) {
      const [a, b, c] = [2, 1, 0].map((back) =>
        vec3.subtract([], frames[index - back].bones[bone], frames[index - back].position)
      );
      const metres = vec3.length(vec3.scaleAndAdd([], vec3.add([], a, c), b, -2));
      if (metres > worst.metres) worst = { metres, bone, t: frames[index].t };
    }
  }
  return worst;
}

/** Input that changes every 50 to 350 ms. Without `actions` it only moves and looks. */
export function randomSteps(seed: number, seconds: number, actions = true): ReplayStep[] {
  const random = seededRandom(seed);
  const sometimes = (chance: number) => random() < chance;
  const steps: ReplayStep[] = [];
  for (let total = 0; total < seconds; total += steps.at(-1)!.seconds) {
    const angle = random() * 2 * Math.PI;
    const push = sometimes(0.25) ? 0 : sometimes(0.6) ? 1 : random();
    steps.push({
      seconds: 0.05 + 0.3 * random(),
      move: [push * Math.sin(angle), push * Math.cos(angle)],
      look: [sometimes(0.4) ? 120 * (random() - 0.5) : 0, 0],
      sprint: sometimes(0.3),
      ...actions &&
        { jump: sometimes(0.12), draw: sometimes(0.12), attack: sometimes(0.15), dodge: sometimes(0.08) },
    });
  }
  return steps;
}
