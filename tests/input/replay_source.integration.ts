import { assertAlmostEquals, assertEquals, assertLess } from "@std/assert";
import * as fc from "fast-check";
import { idleIntent, type Intent, STEP_SECONDS } from "../../src/character/intent.ts";
import { record } from "../../src/input/recorder.ts";
import { formatReplay, parseReplay, type ReplayStep } from "../../src/input/replay.ts";
import { replaySource } from "../../src/input/replay_source.ts";

function play(steps: ReplayStep[]): Intent[] {
  const source = replaySource({ version: 1, tuning: "default", steps });
  const intents: Intent[] = [];
  while (!source.finished) intents.push(structuredClone(source.next()));
  assertEquals(source.next(), idleIntent());
  return intents;
}

function countPresses(held: (boolean | undefined)[]): number {
  return held.filter((now, index) => now && !held[index - 1]).length;
}

function recordAll(intents: Intent[]): string {
  const remaining = intents.values();
  const recorder = record({ next: () => remaining.next().value! }, "default");
  intents.forEach(() => recorder.next());
  return formatReplay(recorder.replay());
}

Deno.test("a step is held for its time, with its turn spread evenly", () => {
  const intents = play([{ seconds: 0.5, move: [0, 1], look: [90, -30] }, { seconds: 0.25, jump: true }]);
  assertEquals(intents, [
    ...Array(60).fill({ ...idleIntent(), move: [0, 1], look: [1.5, -0.5] }),
    ...Array(30).fill({ ...idleIntent(), jump: true }),
  ]);
});

Deno.test("a move longer than 1 keeps its direction at full speed", () => {
  assertEquals(play([{ seconds: 0.01, move: [3, 4] }])[0].move, [0.6, 0.8]);
});

Deno.test("a last step shorter than a fixed step is counted in the length", () => {
  const steps = [{ seconds: 1 }, { seconds: 0.001, jump: true }];
  assertEquals(replaySource({ version: 1, tuning: "default", steps }).steps, 121);
  assertEquals(play(steps)[120].jump, true);
});

Deno.test("whatever the durations, the time, the turn and the presses all add up", async () => {
  const step = fc.record({
    seconds: fc.oneof(
      fc.double({ min: 1e-5, max: 0.01, noNaN: true }),
      fc.nat(200).map((n) => (n + 1) / 1000),
    ),
    look: fc.tuple(fc.integer({ min: -180, max: 180 }), fc.constant<number>(0)),
    jump: fc.boolean(),
  });
  const addsUp = fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
    const intents = play(steps);
    const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
    const length = replaySource({ version: 1, tuning: "default", steps }).steps * STEP_SECONDS;
    assertAlmostEquals(length, sum(steps.map(({ seconds }) => seconds)), 1.5 * STEP_SECONDS);
    assertAlmostEquals(sum(intents.map(({ look }) => look[0])), sum(steps.map(({ look }) => look[0])), 1e-9);
    assertEquals(countPresses(intents.map(({ jump }) => jump)), countPresses(steps.map(({ jump }) => jump)));
  });
  await fc.assert(addsUp, { seed: 1, numRuns: 200 });
});

Deno.test("a saved recording plays back to the identical intents", async () => {
  const axis = fc.integer({ min: -707, max: 707 }).map((n) => n / 1000);
  const pair = fc.oneof(fc.constant<[number, number]>([0, 0]), fc.tuple(axis, axis));
  const held = fc.boolean();
  const intent = fc.record(
    {
      move: pair,
      look: pair,
      sprint: held,
      jump: held,
      draw: held,
      attack: held,
      dodge: held,
      guard: held,
      heavy: held,
      lock: held,
    },
    { noNullPrototype: true },
  );
  const runs = fc.array(fc.tuple(intent, fc.integer({ min: 1, max: 12 })), { maxLength: 200, size: "max" });
  const playsBack = fc.asyncProperty(runs, async (runs) => {
    const intents = runs.flatMap(([intent, ticks]) => Array<Intent>(ticks).fill(intent));
    assertEquals(play((await parseReplay(recordAll(intents), "saved.json")).steps), intents);
  });
  await fc.assert(playsBack, { seed: 2, numRuns: 30 });
});

Deno.test("a minute of steady running is saved as one step", async () => {
  const text = recordAll(Array(7200).fill({ ...idleIntent(), move: [0, 1], sprint: true }));
  assertEquals((await parseReplay(text, "saved.json")).steps, [{ seconds: 60, move: [0, 1], sprint: true }]);
  assertLess(text.length, 100);
});
