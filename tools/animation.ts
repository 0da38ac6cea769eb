// It runs with every permission, because Playwright reads /proc as it loads, and Deno allows that only so.
import { Buffer } from "node:buffer";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser } from "../tests/support/browser.ts";
import { serveGame } from "../tests/support/game_page.ts";
import { BROWSER, PROJECT_ROOT } from "../tests/support/requirements.ts";
import { animatedWebp } from "./animation/webp.ts";
import { print, runCommand, userPath } from "./cli.ts";
import { rehearseSiege } from "./screenshot/siege_rehearsal.ts";
import { drawFrame, openStopped, runUnseen, startReplay } from "./screenshot/staging.ts";

const help = `Makes the README's animation: the armies meeting in the real page, in a siege that a bot plays.

Usage: deno task animation [--out FILE]

  --out FILE     Where to save the animated WebP. The default is docs/siege.webp

It needs Chromium or Chrome, on PATH or at CHROME_PATH.`;

const VIEWPORT = { width: 640, height: 320 };
const ARMY_SIZE = 500;
const WEBP_QUALITY = 0.45;
const FRAME_SECONDS = 1 / 12;
/** Each begins so many seconds into the siege: the march from above, and then the charge from behind the hero. */
const SHOTS = [{ seconds: 2.4, frames: 10 }, { seconds: 8.2, frames: 34 }];
/** The bot sets off when the opening view is over. */
const IDLE_SECONDS = 4;
const WHEEL_PIXELS = 100;

await runCommand({ help, options: { out: { type: "string" } } }, async ({ values }) => {
  if (!BROWSER) throw new Error("There is no browser: put Chromium or Chrome on PATH, or set CHROME_PATH");
  const path = values.out ? userPath(values.out) : join(PROJECT_ROOT, "docs", "siege.webp");
  const replay = await rehearseSiege(ARMY_SIZE, IDLE_SECONDS, 20);

  await using stack = new AsyncDisposableStack();
  const server = stack.adopt(await serveGame(), (server) => server.close());
  const browser = stack.adopt(await launchBrowser(), (browser) => browser.close());
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.setDefaultTimeout(0);
  await openStopped(page, `${server.url}?mode=siege`, "low");
  await startReplay(page, replay, WHEEL_PIXELS);

  const stills: Buffer[] = [];
  let now = 0;
  for (const { seconds, frames } of SHOTS) {
    await runUnseen(page, [[Math.round((seconds - now) / FRAME_SECONDS), FRAME_SECONDS]]);
    for (let frame = 0; frame < frames; frame++) {
      stills.push(Buffer.from(await drawFrame(page, FRAME_SECONDS, WEBP_QUALITY), "base64"));
    }
    now = seconds + frames * FRAME_SECONDS;
  }
  const animation = animatedWebp(stills, VIEWPORT.width, VIEWPORT.height, FRAME_SECONDS);
  writeFileSync(path, animation);
  print(`${path}: ${stills.length} frames, ${Math.round(animation.length / 1000)} kB`);
});
