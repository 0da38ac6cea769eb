import { assertEquals, assertLess } from "@std/assert";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createParade, type Parade } from "./support.ts";

const heapUsed = (): number => Deno.memoryUsage().heapUsed;

/** The mean bytes that a frame allocates on each side. A stretch in which garbage was collected tells nothing. */
async function allocation(parade: Parade, frames: number): Promise<{ main: number; worker: number }> {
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

Deno.test("What either thread allocates in a frame does not grow with the crowd", async () => {
  const [small, large] = [100, 1100];
  const parade = await createParade(large);
  await parade.play(600);
  const many = await allocation(parade, 200);
  parade.crowd.size = small;
  await parade.play(10);
  const few = await allocation(parade, 200);
  // The smallest object is 12 bytes.
  assertLess((many.main - few.main) / (large - small), 2);
  assertLess((many.worker - few.worker) / (large - small), 2);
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
