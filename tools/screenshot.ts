// It runs with every permission, because Playwright reads /proc as it loads, and Deno allows that only so.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { STEP_SECONDS } from "../src/character/intent.ts";
import type { Quest } from "../src/game/quest/state.ts";
import { formatReplay, type Replay } from "../src/input/replay.ts";
import { launchBrowser } from "../tests/support/browser.ts";
import { serveGame } from "../tests/support/game_page.ts";
import { BROWSER, PROJECT_ROOT } from "../tests/support/requirements.ts";
import { print, runCommand, userPath } from "./cli.ts";
import { installPageClock, type PageClock } from "./screenshot/page_clock.ts";
import { rehearse } from "./screenshot/rehearsal.ts";

declare const pageClock: PageClock;

const help = `Takes the README's picture: a frame of the real page, in a fight that a bot plays.

Usage: deno task screenshot [--out FILE]

  --out FILE     Where to save the JPEG. The default is docs/screenshot.jpg

It needs Chromium or Chrome, on PATH or at CHROME_PATH.`;

const VIEWPORT = { width: 1280, height: 720 };
const JPEG_QUALITY = 84;
/** The picture is taken so many `seconds` after this `blow` of the game has landed. */
const MOMENT = { blow: 4, seconds: 0.128 };
/** At the last step the view swings round by these degrees, right and up, before the hero can follow it. */
const SWING = [-67, 12] as const;
/** A little closer than the game starts. */
const WHEEL_PIXELS = -100;
/** The replay is hurried through in long frames, and its last moments are run in short ones, as on a GPU. */
const LONG_FRAME = 0.1, SHORT_FRAME = STEP_SECONDS, SHORT_FRAMES = 60;
/** With the clock driven from here, the frame rate would be false, and the hints would speak of the replay. */
const HIDDEN = ".fps, .hints { display: none }";

await runCommand({ help, options: { out: { type: "string" } } }, async ({ values }) => {
  if (!BROWSER) throw new Error("There is no browser: put Chromium or Chrome on PATH, or set CHROME_PATH");
  const path = values.out ? userPath(values.out) : join(PROJECT_ROOT, "docs", "screenshot.jpg");
  const { replay, seconds } = await rehearse("careful", atMoment(), SWING);

  await using stack = new AsyncDisposableStack();
  const server = stack.adopt(await serveGame(), (server) => server.close());
  const browser = stack.adopt(await launchBrowser(), (browser) => browser.close());
  const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: "reduce" });
  page.setDefaultTimeout(0);
  await openGame(page, server.url);
  await startReplay(page, replay);
  await runTo(page, seconds);
  const picture = await page.screenshot({ type: "jpeg", quality: JPEG_QUALITY, style: HIDDEN });
  writeFileSync(path, picture);
  print(`${path}: ${VIEWPORT.width} x ${VIEWPORT.height}, ${Math.round(picture.length / 1000)} kB`);
});

function atMoment(): (quest: Quest, seconds: number) => boolean {
  const blows: number[] = [];
  return ({ events }, seconds) => {
    if (events.some(({ kind }) => kind === "hit")) blows.push(seconds);
    return seconds >= blows[MOMENT.blow - 1] + MOMENT.seconds;
  };
}

async function openGame(page: Page, url: string): Promise<void> {
  await page.addInitScript(installPageClock);
  await page.addInitScript(() =>
    localStorage.setItem("footwork.settings", JSON.stringify({ version: 1, quality: "high" }))
  );
  await page.goto(url);
  await page.waitForFunction("globalThis.footwork?.snapshot()", null, { polling: 100, timeout: 120_000 });
  await page.evaluate(() => pageClock.stop());
}

function startReplay(page: Page, replay: Replay): Promise<void> {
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
  }, [formatReplay(replay), WHEEL_PIXELS] as const);
}

/** The page draws nothing while its GL context is lost, which spares a software renderer hundreds of frames. */
function runTo(page: Page, seconds: number): Promise<void> {
  const hurried = seconds - SHORT_FRAMES * SHORT_FRAME;
  const longFrames = Math.ceil(hurried / LONG_FRAME);
  // A frame lies between two steps, so this stops just short of the end of the one that turns the view.
  const spells = [[longFrames, hurried / longFrames], [SHORT_FRAMES, SHORT_FRAME], [1, 1.999 * STEP_SECONDS]];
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
