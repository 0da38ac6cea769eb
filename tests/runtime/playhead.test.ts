import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import type { Graph } from "../../src/mod.ts";
import { advance } from "../support/local_worker.ts";
import { loadRig, xOf } from "../support/rigs.ts";

async function playing(clip: string, options = {}) {
  const { runtime, model } = await loadRig();
  const instance = runtime.spawn(model);
  instance.play(clip, options);
  const after = async (seconds: number) => (await advance(runtime, seconds), xOf(instance));
  return { playhead: instance.layer(), after };
}

Deno.test("a loop wraps, and never finishes", async () => {
  const { playhead, after } = await playing("Ramp");
  assertAlmostEquals(await after(4.5), 0.5);
  assertAlmostEquals(playhead.time, 0.5);
  assertEquals(playhead.finished, false);
});

Deno.test("a loop runs from its first key to its last, wherever they are", async () => {
  const { playhead, after } = await playing("Late");
  assertEquals(playhead.duration, 1);
  assertAlmostEquals(await after(0.25), 0.25);
  assertAlmostEquals(await after(1), 0.25);
});

Deno.test("a clip that does not loop holds its last frame, and says that it has finished", async () => {
  const { playhead, after } = await playing("Ramp", { loop: false });
  await after(1.9);
  assertEquals(playhead.finished, false);
  assertEquals(await after(5), 2);
  assertEquals(playhead.finished, true);
});

Deno.test("a loop that is switched off ends the lap that it is on", async () => {
  const { playhead, after } = await playing("Ramp");
  await after(4.5);
  playhead.loop = false;
  assertEquals(playhead.finished, false);
  assertAlmostEquals(await after(0.25), 0.75);
  assertEquals(await after(3), 2);
});

Deno.test("speed, pause and seek each take effect on the next pose", async () => {
  const { playhead, after } = await playing("Ramp", { speed: 2 });
  assertAlmostEquals(await after(0.25), 0.5);
  playhead.paused = true;
  assertAlmostEquals(await after(1), 0.5);
  playhead.seek(1.5);
  assertAlmostEquals(await after(1), 1.5);
  playhead.paused = false;
  playhead.speed = -1;
  assertAlmostEquals(await after(0.25), 1.25);
});

Deno.test("played backwards, a clip starts at its end and finishes at its start", async () => {
  const { playhead, after } = await playing("Ramp", { speed: -1, loop: false });
  assertAlmostEquals(await after(0.5), 1.5);
  assertEquals([await after(9), playhead.finished], [0, true]);
});

Deno.test("a fade may be given as its seconds alone", async () => {
  for (const fade of [0.5, { seconds: 0.5 }]) {
    const { playhead, after } = await playing("Zero");
    await after(0);
    playhead.play("Ten", { fade });
    assertAlmostEquals(await after(0.125), 2.5, 1e-5);
  }
});

Deno.test("instances of one model keep their own poses", async () => {
  const { runtime, model } = await loadRig();
  const [first, second, idle] = [0, 1, 2].map(() => runtime.spawn(model));
  first.play("Ramp");
  second.play("Ramp", { time: 1 });
  await advance(runtime, 0.5);
  assertEquals([xOf(first), xOf(second), xOf(idle)], [0.5, 1.5, 0]);
});

Deno.test("events fire once for each pass and in order, at any step size and in either direction", async () => {
  const events = [{ name: "b", time: 1.3 }, { name: "a", time: 0 }, { name: "c", time: 2 }];
  const graph: Graph = { layers: [{ name: "base", states: { ramp: { clip: "Ramp", events } } }] };
  const cases = [[true, 1, "abcabca"], [false, 1, "abc"], [false, -1, "cba"], [true, -1, "cbacbac"]] as const;
  const { runtime, model } = await loadRig();
  for (const [loop, speed, expected] of cases) {
    for (const steps of [1, 3, 9, 1000]) {
      const instance = runtime.spawn(model, { graph });
      let fired = "";
      instance.layer().onEvent = (name) => fired += name;
      instance.play("ramp", { loop, speed });
      for (let step = 0; step < steps; step++) runtime.update(4.5 / steps);
      assertEquals(fired, expected, `loop ${loop}, speed ${speed}, ${steps} steps`);
      runtime.remove(instance);
    }
  }
});

Deno.test("a seek fires no events", async () => {
  const { runtime, model } = await loadRig();
  const states = { ramp: { clip: "Ramp", events: [{ name: "step", time: 1 }] } };
  const playhead = runtime.spawn(model, { graph: { layers: [{ name: "base", states, start: "ramp" }] } })
    .layer();
  const fired: string[] = [];
  playhead.onEvent = (name) => fired.push(name);
  playhead.seek(1.5);
  runtime.update(0.1);
  assertEquals(fired, []);
});

Deno.test("an unknown clip, or a time that is not a number, is refused", async () => {
  const { playhead } = await playing("Ramp");
  assertThrows(
    () => playhead.play("Rmap"),
    Error,
    'rig.glb: there is no state "Rmap". The states are: "Zero"',
  );
  assertThrows(() => playhead.seek(NaN), Error, "found NaN");
});
