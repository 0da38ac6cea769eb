// Plays the built game in Firefox and WebKit, and holds their pictures against Chromium's.
import { assertEquals, assertGreater, assertLess } from "@std/assert";
import { Buffer } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Snapshot } from "../../src/game/snapshot.ts";
import { modelPaths } from "../../tools/cli.ts";
import { modelSite } from "../../tools/site/models.ts";
import { BESIDE_ENTRIES } from "../../tools/site/bundle.ts";
import { bundlePage, WORKER_ENTRY } from "../../tools/site/page.ts";
import { startServer } from "../../tools/site/server.ts";
import type { Site } from "../../tools/site/site.ts";
import { testWith } from "../support/requirements.ts";
import { launchChromium } from "./chromium.ts";
import type { Engine } from "./engine.ts";
import { launchFirefox } from "./firefox.ts";
import { installProbe, type Probe } from "./probe.ts";
import { launchWebKit } from "./webkit.ts";

declare const probe: Probe;
declare const footwork: { snapshot(): Snapshot | null };

const WIDTH = 384, HEIGHT = 216;
/** Pictures are compared in squares this many pixels across, since GL leaves edges and filtering to each driver. */
const SQUARE = 4;
/** Of 255. */
const VISIBLE_LEVELS = 10;
const MOST_DIFFERENT_SHARE = 0.02;
/** Low and medium quality have different shaders. */
const VIEWS = { low: "?quality=low", medium: "?quality=medium", painter: "painter.html" };
/** If set, every picture is saved in this folder. */
const PICTURES = Deno.env.get("FOOTWORK_PICTURES");

type Pictures = Record<string, number[]>;

async function buildSite(): Promise<Site> {
  const entries = { main: "src/main.ts", painter: "tests/engines/painter_page.ts", ...WORKER_ENTRY };
  const site = new Map([...await bundlePage(entries, BESIDE_ENTRIES), ...await modelSite(modelPaths({}))]);
  const probed = `<script>(${installProbe})(${WIDTH}, ${HEIGHT})</script>
    <style>canvas { width: ${WIDTH}px !important; height: ${HEIGHT}px !important }</style>`;
  const game = readFileSync(site.get("index.html") as string, "utf8").replace(
    "</title>",
    (end) => end + probed,
  );
  const painter = `<!doctype html>${probed}<canvas></canvas><script type="module" src="painter.js"></script>`;
  return site.set("index.html", Buffer.from(game)).set("painter.html", Buffer.from(painter));
}

async function inPage<Result>(engine: Engine, run: () => Result | Promise<Result>): Promise<Result> {
  return JSON.parse(await engine.evaluate(`Promise.resolve((${run})()).then(JSON.stringify)`));
}

/** Holds W until the hero has gone some way with his legs moving, or has had far more of the game's time than that takes. */
async function runHero(engine: Engine): Promise<void> {
  await engine.holdKey("w");
  const run = await inPage(engine, async () => {
    const start = footwork.snapshot()!;
    const reaches: number[] = [];
    const run = { hasTravelled: false, hasStridden: false };
    const apart = (a: number[], b: number[]) => Math.hypot(a[0] - b[0], a[2] - b[2]);
    await probe.runUntil(() => {
      const { t, position, bones } = footwork.snapshot()!;
      reaches.push(apart(bones.leftFoot, bones.rightFoot));
      run.hasTravelled = apart(position, start.position) > 4;
      run.hasStridden = Math.max(...reaches) - Math.min(...reaches) > 0.3;
      return (run.hasTravelled && run.hasStridden) || t - start.t > 10;
    }, 0.1);
    return run;
  });
  await engine.releaseKeys();
  assertEquals(run, { hasTravelled: true, hasStridden: true });
}

async function play(
  name: string,
  launch: () => Promise<Engine>,
  site: Site,
  views: Record<string, string> = VIEWS,
): Promise<Pictures> {
  await using stack = new AsyncDisposableStack();
  const { url } = stack.adopt(await startServer(site, "127.0.0.1", 0), (server) => server.close());
  const engine = stack.use(await launch());
  const pictures: Pictures = {};
  for (const [view, path] of Object.entries(views)) {
    await engine.open(url + path);
    if (path.startsWith("?")) {
      await inPage(
        engine,
        () => probe.runUntil(() => document.querySelector(".loading[hidden]"), 0).then(() => 0),
      );
    }
    const { pixels, png } = await inPage(engine, () => probe.picture());
    pictures[view] = pixels;
    if (PICTURES) writeFileSync(join(PICTURES, `${view}-${name}.png`), png.split(",")[1], "base64");
    if (view === "low") await runHero(engine);
    assertEquals(await inPage(engine, () => probe.errors), []);
  }
  return pictures;
}

/** The share of squares whose mean colours differ visibly. */
function difference(a: number[], b: number[]): number {
  const columns = WIDTH / SQUARE;
  const sums = Array.from({ length: columns * HEIGHT / SQUARE }, () => [0, 0, 0]);
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    const sum = sums[Math.floor(pixel / WIDTH / SQUARE) * columns + Math.floor(pixel % WIDTH / SQUARE)];
    for (const channel of [0, 1, 2]) sum[channel] += a[pixel * 4 + channel] - b[pixel * 4 + channel];
  }
  const differs = (sum: number[]) => sum.some((total) => Math.abs(total) > VISIBLE_LEVELS * SQUARE ** 2);
  return sums.filter(differs).length / sums.length;
}

let reference: Promise<{ site: Site; expected: Pictures }> | undefined;

async function playInChromium(): NonNullable<typeof reference> {
  const site = await buildSite();
  const views = { ...VIEWS, blackKeep: "painter.html?blackKeep" };
  const expected = await play("Chromium", launchChromium, site, views);
  // The comparison can fail, and two black pictures would not pass it.
  assertGreater(difference(expected.painter, expected.blackKeep), 10 * MOST_DIFFERENT_SHARE);
  assertGreater(difference(expected.low, expected.low.map(() => 0)), 1 - MOST_DIFFERENT_SHARE);
  return { site, expected };
}

for (
  const [name, need, launch] of [["Firefox", "firefox", launchFirefox], [
    "WebKit",
    "webkit",
    launchWebKit,
  ]] as const
) {
  testWith(
    ["browser", "xvfb", need],
    `In ${name} the hero runs, with no error, and frames match Chromium's`,
    async () => {
      const { site, expected } = await (reference ??= playInChromium());
      for (const [view, pixels] of Object.entries(await play(name, launch, site))) {
        const share = difference(pixels, expected[view]);
        assertLess(share, MOST_DIFFERENT_SHARE, `${(share * 100).toFixed(1)}% of the ${view} view differs`);
      }
    },
  );
}
