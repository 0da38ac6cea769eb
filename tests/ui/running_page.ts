// Helpers for tests of the real page, which wait on its state and never on time.
import { assertEquals } from "@std/assert";
import type { Page } from "playwright-core";
import type { Snapshot } from "../../src/game/snapshot.ts";
import type { Page as GamePage } from "../../src/ui/page.ts";
import { openGame, type OpenPage } from "../support/game_page.ts";

declare global {
  /** Only in functions that are evaluated in the page. */
  const footwork: { snapshot(): Snapshot; stats(): ReturnType<GamePage["stats"]> };
}

/** The game on the flat level, once it takes commands. */
export async function openFlatGame(options?: Parameters<typeof openGame>[1]): Promise<OpenPage> {
  await using unlessItLoads = new AsyncDisposableStack();
  const game = unlessItLoads.use(await openGame(["--level", "flat"], options));
  game.page.setDefaultTimeout(120_000);
  await whenLoaded(game.page);
  unlessItLoads.move();
  return game;
}

export async function whenLoaded(page: Page): Promise<void> {
  await page.waitForSelector(".loading.plate, .fatal", { state: "attached" });
  assertEquals(await page.locator(".fatal").allInnerTexts(), []);
}

export function snapshot(page: Page): Promise<Snapshot> {
  return page.evaluate(() => footwork.snapshot());
}

/** Lets enough frames pass for whatever has been asked of the worker to be drawn. */
export function afterPoses(page: Page): Promise<void> {
  return page.evaluate(async () => {
    for (let answered = 0, frames = 0; answered < 4; frames++) {
      if (frames > 3000) throw new Error("The worker is not answering");
      const { latePoses } = footwork.stats().runtime;
      await new Promise(requestAnimationFrame);
      if (footwork.stats().runtime.latePoses === latePoses) answered++;
    }
  });
}

/** Runs `change`, and waits until the progress bar has come and gone. */
export async function withProgress(page: Page, change: () => Promise<unknown>): Promise<void> {
  const watch = await page.evaluateHandle(() => {
    const bar = document.querySelector<HTMLElement>(".loading")!;
    const done = new Promise<void>((resolve) => {
      const observer = new MutationObserver(() => bar.hidden && resolve(observer.disconnect()));
      observer.observe(bar, { attributeFilter: ["hidden"] });
    });
    return { done };
  });
  await change();
  await watch.evaluate(({ done }) => done);
  await afterPoses(page);
}

/** The text of the next toast of a kind, which is then dismissed. */
export async function takeToast(page: Page, kind: "info" | "warning" | "error"): Promise<string> {
  const toast = await page.waitForSelector(`.toast.${kind}`);
  const text = await toast.innerText();
  await toast.dispatchEvent("click");
  return text;
}

/** A digest of the canvas's pixels in the next frame, and the share of them that are strongly green. */
export function readPicture(page: Page): Promise<{ digest: number; green: number }> {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(160, 160).getContext("2d")!;
    context.drawImage(document.querySelector("canvas")!, 0, 0, 160, 160);
    const { data } = context.getImageData(0, 0, 160, 160);
    let [digest, green] = [0, 0];
    for (let at = 0; at < data.length; at += 4) {
      digest = (digest * 31 + data[at] + data[at + 1] + data[at + 2]) | 0;
      if (data[at + 1] > 40 + Math.max(data[at], data[at + 2])) green += 4 / data.length;
    }
    return { digest, green };
  });
}
