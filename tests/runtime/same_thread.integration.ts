import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertThrows,
} from "@std/assert";
import { vec3 } from "gl-matrix";
import { Character, Crowd, Runtime } from "../../src/mod.ts";
import { MEMBER } from "../../src/protocol/crowd_layout.ts";
import { heap } from "../../src/worker/kernel/arena.ts";
import { startDiskRuntime } from "../../tools/disk_runtime.ts";

const KNIGHT = new URL("../../assets/hero.glb", import.meta.url);

async function start() {
  const runtime = new Runtime({ sameThread: true });
  return {
    runtime,
    hero: await runtime.loadHero({ paths: [KNIGHT] }),
    [Symbol.dispose]: () => runtime.dispose(),
  };
}

Deno.test("on the calling thread, an update gives the pose that a worker would give later", async () => {
  const [here, there] = [new Runtime({ sameThread: true }), startDiskRuntime()];
  const instances = [here.spawn(await here.load(KNIGHT)), there.spawn(await there.load(KNIGHT.pathname))];
  for (const instance of instances) instance.play("Slash");
  const hands = new Set<string>();
  for (let frame = 0; frame < 5; frame++) {
    assert(here.update(0.1));
    const hand = instances[0].boneMatrix([], "head");
    there.update(0.1);
    await there.settled();
    assertEquals(hand, instances[1].boneMatrix([], "head"));
    hands.add(String(hand));
  }
  assertEquals(hands.size, 5);
  here.dispose();
  there.dispose();
});

for (const rate of [20, 60, 144]) {
  Deno.test(`at ${rate} Hz, a character's place and bones agree as soon as the update returns`, async () => {
    using started = await start();
    const { runtime, hero } = started, player = new Character(runtime, hero);
    const slips: number[] = [];
    let last: number[] = [0, 1, 0];
    // Uneven frames would show a pose that is a frame away from its place, as a planted foot that slips.
    for (let frame = 0; frame < 4 * rate; frame++) {
      const seconds = (frame % 2 ? 0.6 : 1.4) / rate;
      player.update(seconds, { move: [0, 0.4] });
      runtime.update(seconds);
      const toes = player.bonePosition<number[]>([], "leftToes")!;
      const local = player.instance.boneMatrix<number[]>([], "leftToes")!.slice(12, 15);
      assertLess(vec3.distance(toes, vec3.transformMat4([], local, player.world)), 1e-5);
      if (frame > rate) slips.push(vec3.distance(toes, last) / seconds);
      last = toes;
    }
    const speed = vec3.length(player.rules.velocity);
    assertGreater(speed, 1);
    assertGreater(slips.filter((slip) => slip < 0.05 * speed).length, 0.15 * slips.length);
  });
}

Deno.test("on the calling thread, a tick's input moves a character in that tick", async () => {
  using started = await start();
  const { runtime, hero } = started,
    player = new Character(runtime, hero),
    crowd = new Crowd(runtime, hero, 1);
  for (const place of [1, 2]) {
    player.update(0.05, { move: [0, 1] });
    assertGreater(player.position[2], 0);
    crowd.follow(0, [0, 0, place], 0);
    crowd.update(0.05);
    runtime.update(0.05);
    assertEquals(crowd.drawn[MEMBER.z], place);
  }
  player.teleport([50, 0, 0]);
  player.update(0.05);
  runtime.update(0.05);
  assertAlmostEquals(player.bonePosition<number[]>([], "hips")![0], 50, 0.2);
});

Deno.test("disposing gives the kernel's memory back, with a load under way too", async () => {
  (await start())[Symbol.dispose]();
  const before = heap.liveBytes;
  const { runtime, hero } = await start();
  new Character(runtime, hero).update(0.1);
  runtime.update(0.1);
  assertGreater(heap.liveBytes, before);
  const late = runtime.load(KNIGHT).catch(({ message }) => message);
  runtime.dispose();
  assert((await late).endsWith("The runtime has been disposed"));
  // This one ends after the load that was under way.
  (await start())[Symbol.dispose]();
  assertEquals(heap.liveBytes, before);
});

Deno.test("a runtime cannot both have a worker and have none", () => {
  const worker = (): Worker => new Worker("worker.js");
  assertThrows(() => new Runtime({ worker, sameThread: true }), Error, "found both");
});
