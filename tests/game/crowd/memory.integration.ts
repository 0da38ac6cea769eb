import { assertEquals, assertLess } from "@std/assert";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createParade, type Parade } from "./support.ts";

type Bytes = Record<"main" | "worker", number>;

const heapUsed = (): number => Deno.memoryUsage().heapUsed;

/** The mean bytes that a frame allocates on each side. A stretch in which garbage was collected tells nothing. */
async function allocation(parade: Parade, frames: number): Promise<Bytes> {
  const main: number[] = [], worker: number[] = [];
  for (let frame = 0; frame < frames; frame++) {
    const start = heapUsed();
    await parade.runtime.settled();
    const answered = heapUsed();
    parade.frame();
    main.push(heapUsed() - answered);
    worker.push(answered - start);
  }
  const mean = (changes: number[]): number => {
    const kept = changes.filter((bytes) => bytes >= 0);
    return kept.reduce((sum, bytes) => sum + bytes, 0) / kept.length;
  };
  return { main: mean(main), worker: mean(worker) };
}

/** The least over several stretches. Until V8 has optimised a function, and while it does, more is allocated. */
async function steadyAllocation(parade: Parade, stretches: number): Promise<Bytes> {
  const least = { main: Infinity, worker: Infinity };
  for (let stretch = 0; stretch < stretches; stretch++) {
    const { main, worker } = await allocation(parade, 100);
    least.main = Math.min(least.main, main);
    least.worker = Math.min(least.worker, worker);
  }
  return least;
}

Deno.test("What either thread allocates in a frame does not grow with the crowd", async () => {
  const [small, large] = [100, 1100];
  const parade = Object.assign(await createParade(large), { isWatched: true });
  await parade.play(600);
  const many = await steadyAllocation(parade, 8);
  parade.crowd.size = small;
  await parade.play(10);
  const few = await steadyAllocation(parade, 2);
  // The smallest object is 12 bytes.
  assertLess((many.main - few.main) / (large - small), 1);
  assertLess((many.worker - few.worker) / (large - small), 1);
});

Deno.test("Memory is flat over 10,000 frames", async () => {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  const parade = await createParade(50);
  async function memoryAfter(frames: number): Promise<{ heap: number; buffers: number[] }> {
    await parade.play(frames);
    collect();
    const { kernelBytes, bytes } = parade.runtime.stats;
    return { heap: heapUsed(), buffers: [kernelBytes, bytes] };
  }
  const early = await memoryAfter(3000);
  const late = await memoryAfter(10_000);
  assertEquals(late.buffers, early.buffers);
  // Newly optimised code takes some. One small object kept from each frame would take more.
  assertLess(late.heap - early.heap, 300_000);
});
