// The real page, played with real keys, through the faults that it must survive.
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertStringIncludes,
} from "@std/assert";
import { vec3 } from "gl-matrix";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { openGame } from "../support/game_page.ts";
import { MODELS, testWith } from "../support/requirements.ts";
import { terrain } from "../support/scenes.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { GltfBuilder } from "../worker/import/gltf/gltf_builder.ts";
import { afterPoses, openFlatGame, readPicture, snapshot, whenLoaded } from "./running_page.ts";

const SMALL = { viewport: { width: 320, height: 200 } };

/** Lets a test hold back the page's requests, and see what became of their buffers. */
function watchWorker(): void {
  const watch = {
    held: null as (() => void)[] | null,
    sent: 0,
    detached: 0,
    reused: 0,
    ended: 0,
    workers: [] as Worker[],
  };
  const returned = new WeakSet<object>();
  globalThis.Worker = class extends Worker {
    constructor(...args: ConstructorParameters<typeof Worker>) {
      super(...args);
      watch.workers.push(this);
      this.addEventListener(
        "message",
        ({ data }) => data instanceof Float32Array && returned.add(data.buffer),
      );
    }
    override terminate(): void {
      watch.ended++;
      super.terminate();
    }
    override postMessage(message: unknown, transfer: never): void {
      if (watch.held) return void watch.held.push(() => super.postMessage(message, transfer));
      super.postMessage(message, transfer);
      if (!(message instanceof Float32Array)) return;
      watch.sent++;
      watch.detached += Number((message.buffer as ArrayBuffer).detached);
      watch.reused += Number(returned.has(message.buffer));
    }
  };
  Object.assign(globalThis, { watch });
}

declare const watch: {
  held: (() => void)[] | null;
  sent: number;
  detached: number;
  reused: number;
  ended: number;
  workers: Worker[];
};

function until(page: Page, state: string) {
  return page.waitForFunction((state) => footwork.snapshot().state === state, state);
}

async function runJumpAndLand(page: Page): Promise<void> {
  const start = await snapshot(page);
  await page.keyboard.down("KeyW");
  await page.waitForFunction(() => footwork.snapshot().position[2] > 2);
  assertEquals((await snapshot(page)).state, "run");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => footwork.snapshot().position[1] > 3.5);
  await page.keyboard.up("KeyW");
  await until(page, "land");
  await until(page, "idle");
  const end = await snapshot(page);
  assert(end.grounded && Math.abs(end.position[1]) < 1e-9 && end.position[2] > 11, `${end.position}`);
  // The sword is still on his back, which is behind him.
  assertAlmostEquals(end.sword![13], start.sword![13], 0.3);
  assertLess(end.sword![14], end.bones.head[2]);
}

for (
  const [name, needs, args] of [
    ["the built-in hero", [], []],
    ["the Mixamo hero", ["corpus"], [
      "--hero",
      join(MODELS, "mixamo-hero/mixamo.gltf"),
      "--sword",
      join(MODELS, "mixamo-hero/sword.gltf"),
    ]],
  ] as const
) {
  testWith(["browser", ...needs], `${name} runs, jumps and lands by real keys`, async () => {
    await using game = await openGame([...args], { ...SMALL, query: "?tuning=classic" });
    game.page.setDefaultTimeout(120_000);
    await whenLoaded(game.page);
    await runJumpAndLand(game.page);
    assertEquals(game.errors, []);
  });
}

testWith(
  ["browser"],
  "play goes on through a stalled worker, a dead one and a lost context",
  async (test) => {
    await using game = await openFlatGame({ ...SMALL, query: "?tuning=classic", deviceScaleFactor: 2 });
    const { page } = game;
    await page.addInitScript(watchWorker);
    // On auto, the canvas's size would depend on how fast this machine is.
    await page.evaluate(() =>
      localStorage.setItem("footwork.settings", '{ "version": 1, "quality": "low" }')
    );
    await page.reload();
    await whenLoaded(page);
    const stride = async () => {
      const { bones } = await snapshot(page);
      return Math.hypot(...bones.leftToes.map((value, axis) => value - bones.rightToes[axis]));
    };

    await test.step("pose buffers are transferred and reused", async () => {
      await afterPoses(page);
      const counts = () => page.evaluate(() => [watch.sent, watch.detached, watch.reused]);
      const before = await counts();
      await afterPoses(page);
      const [sent, detached, reused] = (await counts()).map((count, at) => count - before[at]);
      assertGreater(sent, 0);
      assertEquals([detached, reused], [sent, sent]);
    });

    await test.step("with the worker stalled, the mouse turns the camera and the keys move the hero", async () => {
      // The page's clock stands still, so that the worker is not taken for dead however slowly this runs.
      await page.evaluate(() => {
        // A drag then looks around, and is not interrupted by the lock's arrival.
        document.querySelector("canvas")!.requestPointerLock = () => Promise.reject(new Error("refused"));
        watch.held = [];
        const now = performance.now();
        performance.now = () => now;
      });
      await page.waitForFunction(() => watch.held!.length > 0);
      const before = await stride();
      await page.mouse.move(100, 100);
      await page.mouse.down();
      await page.mouse.move(200, 100, { steps: 5 });
      await page.mouse.up();
      await page.keyboard.down("KeyW");
      await page.waitForFunction(() => footwork.snapshot().position[2] > 2);
      const { yaw, camera, position } = await snapshot(page);
      assertAlmostEquals(yaw, -20, 0.01);
      assertAlmostEquals(
        Math.atan2(position[0] - camera[0], position[2] - camera[2]) * 180 / Math.PI,
        -20,
        0.01,
      );
      assertAlmostEquals(await stride(), before, 1e-5);

      await page.evaluate(() => {
        const held = watch.held!;
        watch.held = null;
        Reflect.deleteProperty(performance, "now");
        for (const send of held) send();
      });
      await afterPoses(page);
      assertGreater(Math.abs(await stride() - before), 1e-3);
      await page.keyboard.up("KeyW");
    });

    await test.step("a worker that throws, or that silently ends, is replaced", async () => {
      // The importer has gone, and no other is started: the models come from the page.
      await page.waitForFunction(() => watch.ended === 1);
      if (page.workers().length > 1) await new Promise((closed) => page.workers()[1].once("close", closed));
      const deaths = [
        () =>
          page.workers().at(-1)!.evaluate(() =>
            void setTimeout(() => {
              throw new Error("out of luck");
            })
          ),
        () => page.evaluate(() => watch.workers.at(-1)!.terminate()),
      ];
      for (const [count, die] of deaths.entries()) {
        await die();
        await page.waitForFunction((count) => footwork.stats().runtime.restarts === count + 1, count);
        await afterPoses(page);
        await page.keyboard.down("KeyW");
        await page.waitForFunction(() => footwork.snapshot().bones.leftToes[1] > 0.2);
        await page.keyboard.up("KeyW");
        await until(page, "idle");
      }
      assertEquals(await page.evaluate(() => watch.workers.length), 2 + deaths.length);
    });

    await test.step("at 144 Hz the hero and the camera advance evenly, and together", async () => {
      await page.keyboard.down("KeyW");
      await until(page, "run");
      const frames = await page.evaluate(async () => {
        // Each of the display's frames is made to seem 1/144 s after the last.
        const request = requestAnimationFrame.bind(globalThis);
        let start: number | undefined, count = 0;
        globalThis.requestAnimationFrame = (callback) =>
          request((now) => callback((start ??= now) + ++count * 1000 / 144));
        const frames = [];
        while (frames.length < 30) {
          await new Promise(request);
          frames.push(footwork.snapshot());
        }
        globalThis.requestAnimationFrame = request;
        return frames.slice(5);
      });
      await page.keyboard.up("KeyW");
      frames.slice(1).forEach((frame, at) => {
        for (const key of ["position", "camera"] as const) {
          assertAlmostEquals(144 * vec3.distance(frame[key], frames[at][key]), 6, 0.06, key);
        }
      });
    });

    await test.step("a hidden tab does not come back with a leap", async () => {
      await page.keyboard.down("KeyW");
      await until(page, "run");
      const longest = await page.evaluate(async () => {
        const times = [];
        for (let frame = 0; frame < 5; frame++) {
          await new Promise(requestAnimationFrame);
          times.push(footwork.snapshot().t);
          for (const end = Date.now() + (frame === 0 ? 1000 : 0); Date.now() < end;);
        }
        return Math.max(...times.map((time, at, all) => time - (all[at - 1] ?? time)));
      });
      await page.keyboard.up("KeyW");
      assertAlmostEquals(longest, 0.1, 1e-6);
    });

    await test.step("the scene comes back after the GL context is lost", async () => {
      const { triangles } = await page.evaluate(() => footwork.stats().render);
      const extension = await page.evaluateHandle(() =>
        document.querySelector("canvas")!.getContext("webgl2")!.getExtension("WEBGL_lose_context")!
      );
      await extension.evaluate((extension) => extension.loseContext());
      await page.waitForFunction(() => footwork.stats().render.contextLost);
      const blank = await readPicture(page);
      await extension.evaluate((extension) => extension.restoreContext());
      await page.waitForFunction((least) => {
        const { contextLost, triangles } = footwork.stats().render;
        return !contextLost && triangles > least;
      }, triangles / 2);
      assert((await readPicture(page)).digest !== blank.digest);
    });

    await test.step("the canvas follows the window, at the screen's density", async () => {
      await page.setViewportSize({ width: 200, height: 240 });
      await page.waitForFunction(() =>
        footwork.stats().render.width === 400 && footwork.stats().render.height === 480
      );
    });
    assertEquals(game.errors, []);
  },
);

testWith(["browser"], "a browser that lacks something is told so", async () => {
  await using game = await openFlatGame(SMALL);
  const lacks: [string, () => void][] = [
    ["WebAssembly SIMD", () => WebAssembly.validate = () => false],
    ["WebGL2", () => HTMLCanvasElement.prototype.getContext = () => null],
  ];
  for (const [name, remove] of lacks) {
    await game.page.addInitScript(remove);
    await game.page.reload();
    assertStringIncludes(await game.page.locator(".fatal").innerText(), `needs ${name}`);
    assertEquals(await snapshot(game.page), null);
  }
});

testWith(["browser"], "the page keeps drawing frames while a level of 200,000 triangles loads", async () => {
  const file = new GltfBuilder();
  file.meshNode({
    POSITION: file.accessor("VEC3", terrain(200, 317, (x, z) => Math.sin(x / 4) * Math.sin(z / 5))),
  });
  using folder = scratchFolder({ "hills.glb": file.glb() });
  await using game = await openGame(["--level", join(folder.path, "hills.glb")], SMALL);
  game.page.setDefaultTimeout(120_000);
  await game.page.addInitScript(() => {
    const count = { frames: 0 };
    Object.assign(globalThis, { count });
    // From the last byte of the level to the worker's answer, which is when it is parsed and its tree is built.
    globalThis.Worker = class extends Worker {
      constructor(...args: ConstructorParameters<typeof Worker>) {
        super(...args);
        let frames = 0;
        requestAnimationFrame(function tick() {
          frames++;
          requestAnimationFrame(tick);
        });
        this.addEventListener("message", ({ data }) => {
          if (data.type === "progress") frames = 0;
          if (data.result?.level) count.frames = frames;
        });
      }
    };
  });
  await game.page.reload();
  await whenLoaded(game.page);
  assertGreater(await game.page.evaluate<number>("count.frames"), 2);
  assertEquals((await snapshot(game.page)).grounded, true);
});
