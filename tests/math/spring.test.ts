import { assertAlmostEquals, assertEquals } from "@std/assert";
import { Spring } from "../../src/math/spring.ts";

function valueAfter(spring: Spring, seconds: number, steps: number): number {
  for (let step = 0; step < steps; step++) spring.follow(1, 0.5, { seconds: seconds / steps });
  return spring.value;
}

Deno.test("a spring follows the closed form at any frame rate", () => {
  const [rate, time] = [8, 0.4];
  const decay = Math.exp(-rate * time);
  for (const steps of [1, 12, 96]) {
    assertAlmostEquals(valueAfter(new Spring(), time, steps), 1 - decay * (1 + rate * time), 1e-5);
  }
});

Deno.test("a spring comes exactly to rest", () => {
  assertEquals(valueAfter(new Spring(), 3, 180), 1);
});
