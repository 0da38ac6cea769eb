import { assert, assertEquals, assertGreater, assertLess, assertStringIncludes } from "@std/assert";
import type { Page } from "playwright-core";
import { SPANS } from "../../../src/devtools/profiler/frame_log.ts";
import { LONGEST_PERIOD } from "../../../src/protocol/request_layout.ts";
import type { Page as GamePage } from "../../../src/ui/page.ts";
import { openGame } from "../../support/game_page.ts";
import { testWith } from "../../support/requirements.ts";

declare const footwork: { stats(): ReturnType<GamePage["stats"]> };

const FLAT = ["--level", "flat"];
/** There is a call for each mesh, level of detail in use and pass: far fewer than the crowd has members. */
const MOST_DRAW_CALLS = 55;
/** A frame uploads the poses of each period at once. */
const PERIODS = Math.log2(LONGEST_PERIOD) + 1;
const viewport = { width: 400, height: 460 };

interface Watched {
  frames: number;
  requests: number;
  uploads: number;
  measures: string[];
}

/** Counts what the page does over a few frames. */
function watch(page: Page): Promise<Watched> {
  return page.evaluate(async () => {
    const watched: Watched = { frames: 0, requests: 0, uploads: 0, measures: [] };
    const { postMessage } = Worker.prototype, { texSubImage2D } = WebGL2RenderingContext.prototype;
    const counting = <Method extends (...args: never[]) => void>(
      method: Method,
      key: "requests" | "uploads",
    ): Method =>
      new Proxy(method, {
        apply: (target, self, args) => (watched[key]++, Reflect.apply(target, self, args)),
      });
    const observer = new PerformanceObserver((list) =>
      watched.measures.push(...list.getEntries().map(({ name }) => name))
    );
    await new Promise(requestAnimationFrame);
    observer.observe({ type: "measure" });
    Worker.prototype.postMessage = counting(postMessage, "requests");
    WebGL2RenderingContext.prototype.texSubImage2D = counting(texSubImage2D, "uploads");
    for (; watched.frames < 6; watched.frames++) await new Promise(requestAnimationFrame);
    Worker.prototype.postMessage = postMessage;
    WebGL2RenderingContext.prototype.texSubImage2D = texSubImage2D;
    observer.disconnect();
    return watched;
  });
}

testWith(
  ["browser"],
  "P opens the profiler, whose slider grows the crowd with no more messages or uploads",
  async () => {
    await using game = await openGame(FLAT, { query: "?crowd=3", viewport });
    const { page } = game;
    await page.waitForFunction("footwork.snapshot()?.t > 0.3");
    assertEquals((await watch(page)).measures, []);
    const few = await page.evaluate(() => footwork.stats());

    await page.keyboard.press("KeyP");
    const panel = page.getByRole("region", { name: "Profiler" });
    const slider = panel.getByRole("slider");
    assertEquals(await slider.inputValue(), "3");
    await slider.fill("150");
    await page.waitForFunction((bytes) => footwork.stats().runtime.bytes > 5 * bytes, few.runtime.bytes);
    // The crowd grows meanwhile.
    await watch(page);
    const { frames, requests, uploads, measures } = await watch(page);
    assert(requests > 0 && requests <= frames, `${requests} requests`);
    assert(uploads > 0 && uploads <= PERIODS * frames, `${uploads} uploads`);
    assertEquals(new Set(measures), new Set(SPANS));
    const { render } = await page.evaluate(() => footwork.stats());
    assertGreater(render.triangles, 3 * few.render.triangles);
    assertLess(render.drawCalls, MOST_DRAW_CALLS);
    const text = await panel.innerText();
    for (const label of ["p99", "Upload", "Worker", "Pose age", "Late poses", "Draw calls", "Bytes"]) {
      assertStringIncludes(text, label);
    }
    assert(!text.includes("NaN"), text);

    // It can be used over the pause menu, and a size that is refused changes nothing.
    await page.keyboard.press("Escape");
    const box = panel.getByRole("spinbutton");
    assertEquals(await box.inputValue(), "150");
    for (const size of ["2", "20001"]) {
      await box.fill(size);
      await box.press("Enter");
      assertEquals(await slider.inputValue(), "2");
    }
    await panel.getByText("from 0 to 20000").waitFor();
    await panel.getByLabel("Close the profiler").click();
    await panel.waitFor({ state: "detached" });
    await page.keyboard.press("Escape");
    for (const state of ["attached", "detached"] as const) {
      await page.keyboard.press("KeyP");
      await panel.waitFor({ state });
    }
    assertEquals((await watch(page)).measures, []);
    assertEquals(game.errors, []);
  },
);

testWith(["browser"], "A crowd over the limit is refused with the limit, and the game goes on", async () => {
  await using game = await openGame(FLAT, { query: "?crowd=20001", viewport });
  await game.page.getByText("from 0 to 20000").waitFor();
  await game.page.waitForFunction("footwork.snapshot()?.t > 0.3");
});

testWith(
  ["browser"],
  "The profiler has a row of GPU time only where there is a timer, and times only while open",
  async () => {
    await using game = await openGame(FLAT, { viewport });
    const { page } = game, panel = page.getByRole("region", { name: "Profiler" });
    const row = panel.getByRole("row").filter({ hasText: "GPU" });
    await page.waitForFunction("footwork.snapshot()?.t > 0.1");
    // The timer is played by a query that every WebGL2 has, whose result is 7 ms.
    const timer = await page.evaluateHandle(() => {
      const gl = document.querySelector<HTMLCanvasElement>("#game")!.getContext("webgl2")!;
      const extension = { TIME_ELAPSED_EXT: gl.ANY_SAMPLES_PASSED, GPU_DISJOINT_EXT: gl.RASTERIZER_DISCARD };
      const timer = { exists: false, begun: 0 }, real = WebGL2RenderingContext.prototype;
      Object.assign(gl, {
        getExtension: (name: string) =>
          name.includes("timer")
            ? (timer.exists ? extension : null)
            : Reflect.apply(real.getExtension, gl, [name]),
        beginQuery: (
          target: GLenum,
          query: WebGLQuery,
        ) => (timer.begun++, real.beginQuery.call(gl, target, query)),
        getQueryParameter: (query: WebGLQuery, name: GLenum) =>
          name === gl.QUERY_RESULT ? 7e6 : real.getQueryParameter.call(gl, query, name),
      });
      return timer;
    });
    async function toggle(state: "attached" | "detached"): Promise<void> {
      await page.keyboard.press("KeyP");
      await panel.waitFor({ state });
      await watch(page);
    }

    await toggle("attached");
    assertEquals(await row.count(), 0);
    await toggle("detached");
    await timer.evaluate((timer) => timer.exists = true);
    await toggle("attached");
    await row.getByText("7.00").first().waitFor();
    await toggle("detached");
    const { begun } = await timer.jsonValue();
    await watch(page);
    assertEquals((await timer.jsonValue()).begun, begun);
    assertEquals(game.errors, []);
  },
);
