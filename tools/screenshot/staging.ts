// Opens the real page with its clock stopped, and plays a replay in it a frame at a time.
import type { Page } from "playwright-core";
import { formatReplay, type Replay } from "../../src/input/replay.ts";
import type { Tier } from "../../src/render/quality.ts";
import { installPageClock, type PageClock } from "./page_clock.ts";

declare const pageClock: PageClock;

/** With the clock driven from here, the frame rate would be false, and the hints would speak of the replay. */
export const HIDDEN = ".fps, .hints { display: none }";

export async function openStopped(page: Page, url: string, quality: Tier): Promise<void> {
  await page.addInitScript(installPageClock);
  await page.addInitScript(
    (quality) => localStorage.setItem("footwork.settings", JSON.stringify({ version: 1, quality })),
    quality,
  );
  await page.goto(url);
  await page.waitForFunction("globalThis.footwork?.snapshot()", null, { polling: 100, timeout: 120_000 });
  await page.evaluate(() => pageClock.stop());
}

/** `wheelPixels` zoom the camera out, or in if they are negative. */
export function startReplay(page: Page, replay: Replay, wheelPixels = 0): Promise<void> {
  return page.evaluate(async ([text, deltaY]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "fight.json"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
    for (let tries = 0; !document.querySelector("[data-mode=replay]"); tries++) {
      if (tries === 100) throw new Error("The page did not start the replay");
      await new Promise((resolve) => setTimeout(resolve, 200));
      await pageClock.run(1, 0);
    }
    document.querySelector("canvas")!.dispatchEvent(new WheelEvent("wheel", { deltaY, bubbles: true }));
  }, [formatReplay(replay), wheelPixels] as const);
}

export function runFrames(page: Page, count: number, seconds: number): Promise<void> {
  return page.evaluate(([count, seconds]) => pageClock.run(count, seconds), [count, seconds]);
}

/**
 * Runs each spell of so many frames of so many seconds, and then draws one. The page draws nothing while its GL
 * context is lost, which spares a software renderer hundreds of frames.
 */
export function runUnseen(page: Page, spells: [count: number, seconds: number][]): Promise<void> {
  return page.evaluate(async (spells) => {
    const canvas = document.querySelector("canvas")!;
    const context = canvas.getContext("webgl2")!.getExtension("WEBGL_lose_context")!;
    const after = (type: string): Promise<void> =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
    context.loseContext();
    await after("webglcontextlost");
    for (const [count, seconds] of spells) await pageClock.run(count, seconds);
    context.restoreContext();
    await after("webglcontextrestored");
    await pageClock.run(1, 0);
  }, spells);
}

/** Runs a frame, and gives its canvas as a WebP in base64. That is read at once, since a canvas is cleared when shown. */
export function drawFrame(page: Page, seconds: number, quality: number): Promise<string> {
  return page.evaluate(async ([seconds, quality]) => {
    const posed = pageClock.run(1, seconds);
    const picture = document.querySelector("canvas")!.toDataURL("image/webp", quality);
    await posed;
    return picture.split(",")[1];
  }, [seconds, quality]);
}
