// It runs with every permission, because Playwright reads /proc as it loads, and Deno allows that only so.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { STEP_SECONDS } from "../src/character/intent.ts";
import type { Quest } from "../src/game/quest/state.ts";
import { launchBrowser } from "../tests/support/browser.ts";
import { serveGame } from "../tests/support/game_page.ts";
import { BROWSER, PROJECT_ROOT } from "../tests/support/requirements.ts";
import { print, runCommand, userPath } from "./cli.ts";
import { rehearse } from "./screenshot/rehearsal.ts";
import { HIDDEN, openStopped, runUnseen, startReplay } from "./screenshot/staging.ts";

const help = `Takes the manual's picture: a frame of the real page, in a fight that a bot plays.

Usage: deno task screenshot [--out FILE]

  --out FILE     Where to save the JPEG. The default is docs/screenshot.jpg

It needs Chromium or Chrome, on PATH or at CHROME_PATH.`;

const VIEWPORT = { width: 1280, height: 720 };
const JPEG_QUALITY = 84;
/** The picture is taken so many `seconds` after this `blow` of the game has landed. */
const MOMENT = { blow: 14, seconds: 0.128 };
/** At the last step the view swings round by these degrees, right and up, before the hero can follow it. */
const SWING = [-67, 12] as const;
/** A little closer than the game starts. */
const WHEEL_PIXELS = -100;
/** The replay is hurried through in long frames, and its last moments are run in short ones, as on a GPU. */
const LONG_FRAME = 0.1, SHORT_FRAME = STEP_SECONDS, SHORT_FRAMES = 60;

await runCommand({ help, options: { out: { type: "string" } } }, async ({ values }) => {
  if (!BROWSER) throw new Error("There is no browser: put Chromium or Chrome on PATH, or set CHROME_PATH");
  const path = values.out ? userPath(values.out) : join(PROJECT_ROOT, "docs", "screenshot.jpg");
  const { replay, seconds } = await rehearse("careful", atMoment(), SWING);

  await using stack = new AsyncDisposableStack();
  const server = stack.adopt(await serveGame(), (server) => server.close());
  const browser = stack.adopt(await launchBrowser(), (browser) => browser.close());
  const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: "reduce" });
  page.setDefaultTimeout(0);
  await openStopped(page, server.url, "high");
  await startReplay(page, replay, WHEEL_PIXELS);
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

async function runTo(page: Page, seconds: number): Promise<void> {
  const hurried = seconds - SHORT_FRAMES * SHORT_FRAME;
  const longFrames = Math.ceil(hurried / LONG_FRAME);
  // A frame lies between two steps, so this stops just short of the end of the one that turns the view.
  await runUnseen(page, [[longFrames, hurried / longFrames], [SHORT_FRAMES, SHORT_FRAME], [
    1,
    1.999 * STEP_SECONDS,
  ]]);
}
