// The siege with a worker, and on the page.
import { assert, assertEquals } from "@std/assert";
import { vec3 } from "gl-matrix";
import { heroSource, trackLoading } from "../../../src/game/content.ts";
import type { SiegeGame } from "../../../src/game/siege/siege_game.ts";
import { loadStage } from "../../../src/game/stage.ts";
import { trace } from "../../../src/game/trace.ts";
import { replaySource } from "../../../src/input/replay_source.ts";
import { TUNINGS } from "../../../src/mod.ts";
import { INSTANCE } from "../../../src/render/frame.ts";
import { Scene } from "../../../src/render/scene.ts";
import { ASSETS } from "../../../tools/cli.ts";
import { startDiskRuntime } from "../../../tools/disk_runtime.ts";
import { rehearseSiege } from "../../../tools/screenshot/siege_rehearsal.ts";
import { openGame } from "../../support/game_page.ts";
import { testWith } from "../../support/requirements.ts";

const SIZE = 100;

Deno.test("a siege replays alike at any frame rate and in any view, and a duellist takes over from the crowd unseen", async () => {
  const replay = await rehearseSiege(SIZE, 0, 22), runtime = startDiskRuntime();
  const sources = { assets: ASSETS, hero: [], sword: null, level: null };
  const hero = await runtime.loadHero(heroSource(sources));
  const setting = await loadStage(runtime, sources, "default", trackLoading(), "siege");
  const scene = new Scene(runtime), ends = [], jumps: number[] = [];
  for (const fps of [30, 13]) {
    const game = setting.createGame({
      runtime,
      setting,
      hero,
      tuning: TUNINGS.default,
      armySize: SIZE,
    }) as SiegeGame;
    const { crowd, duellists } = game.army, wasShown = new Uint8Array(2 * SIZE);
    let last;
    for await (last of trace(game, replaySource(replay), { fps })) {
      scene.clear();
      if (fps < 30) {
        scene.look({ ...game.viewpoint, fieldOfView: 10, near: 0.1, far: 1000 }, 1);
        game.draw(scene);
        continue;
      }
      scene.addCrowd(crowd);
      const swords = scene.batches.find(({ appearance }) => appearance === hero.sword!.model.appearance);
      duellists.hidden.forEach((isShown, soldier) => {
        const sword = isShown > wasShown[soldier] && duellists.of(soldier)?.sword;
        wasShown[soldier] = isShown;
        if (!sword) return;
        // The hand is what moves most. The two are at different points of a breath.
        const inCrowd = [3, 7, 11].map((at) => swords!.instances[soldier * INSTANCE.floats + at]);
        jumps.push(vec3.distance(inCrowd, Array.from(sword.world).slice(12, 15)));
      });
    }
    ends.push(JSON.stringify([last!.game, game.hero.rules.position, [...game.siege.battle.soldiers.places]]));
    assert(last!.game!.standing!.every((count) => count > 50 && count < SIZE));
    assertEquals(crowd.members.some(({ period }) => period > 1), fps < 30);
    game.dispose();
  }
  runtime.dispose();
  assert(ends[0] === ends[1]);
  assert(jumps.length >= 5 && Math.max(...jumps) < 0.1, `${jumps}`);
});

testWith(["browser"], "the siege is fetched only when the menu asks for it, and can be left", async () => {
  await using game = await openGame([], { viewport: { width: 480, height: 360 } });
  const { page, errors } = game, fetched: string[] = [];
  page.setDefaultTimeout(120_000);
  page.on("request", (request) => fetched.push(request.url()));
  const until = (condition: string) => page.waitForFunction(condition, null, { polling: 200 });
  async function choose(...labels: string[]) {
    await page.locator(".menu-button").dispatchEvent("click");
    for (const name of labels) await page.getByRole("button", { name }).dispatchEvent("click");
  }
  await until("globalThis.footwork?.snapshot()?.game");
  assertEquals(fetched.filter((url) => url.includes("siege")), []);

  await choose("The siege", "Begin");
  await until("footwork.snapshot().game.standing && document.querySelector('.armies')");
  assert(fetched.some((url) => url.endsWith("siege/field.glb")));
  assert(page.url().endsWith("?mode=siege"));
  // Software rendering is the weakest device of all.
  assertEquals(await page.getByRole("meter", { name: "Their army" }).textContent(), "100");

  await choose("The keep", "Go to the keep");
  await until("!footwork.snapshot().game.standing && !document.querySelector('.armies')");
  assertEquals(errors, []);
});
