import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertMatch,
  assertStringIncludes,
} from "@std/assert";
import { vec3 } from "gl-matrix";
import { join } from "node:path";
import type { Snapshot } from "../../src/game/snapshot.ts";
import { drop } from "../support/drops.ts";
import { MODELS, testWith } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { riggedFile, triangleFile } from "../worker/import/gltf/gltf_builder.ts";
import { afterPoses, openFlatGame, snapshot, takeToast, whenLoaded, withProgress } from "./running_page.ts";

const SMALL = { viewport: { width: 320, height: 200 } };

testWith(["browser", "corpus"], "a dropped character is played as, and a broken one is not", async (test) => {
  await using game = await openFlatGame(SMALL);
  const { page } = game;
  const fox = join(MODELS, "sketchfab-fox/fox.glb");
  using folder = scratchFolder({
    "cut.glb": Deno.readFileSync(fox).subarray(0, 5000),
    "run.fbx": "Kaydara FBX Binary  \0",
    "notes.txt": "none",
  });
  const triangles = (): Promise<number> => page.evaluate(() => footwork.stats().render.triangles);
  const knightTriangles = await triangles();

  await test.step("of two quick drops the later stays, and he runs and draws his sword", async () => {
    await drop(page, [fox]);
    await drop(page, [join(MODELS, "mixamo-hero")]);
    assertStringIncludes(await takeToast(page, "warning"), "fox.glb: no humanoid skeleton");
    await page.waitForFunction(() => "leftIndexProximal" in footwork.snapshot().bones);
    assert(await triangles() !== knightTriangles);
    await page.keyboard.down("KeyW");
    await page.keyboard.press("KeyR");
    await page.waitForFunction(() =>
      footwork.snapshot().weapon === "drawn" && footwork.snapshot().position[2] > 2
    );
    const running = await snapshot(page);
    await page.keyboard.up("KeyW");
    await page.waitForFunction(() => footwork.snapshot().state === "idle");
    const standing = await snapshot(page);
    const fromHand = ({ bones, sword }: Snapshot): number => vec3.distance(bones.rightHand, sword!.slice(12));
    assertAlmostEquals(fromHand(standing), fromHand(running), 1e-3);
    assertGreater(standing.bones.head[1], 1.2);
  });

  await test.step("a drop that fails says why, and leaves him", async () => {
    const causes = {
      "cut.glb": /^cut.glb: .*truncated/,
      "run.fbx": /^run.fbx: truncated/,
      "notes.txt": /not a model/,
    };
    for (const [name, cause] of Object.entries(causes)) {
      await drop(page, [join(folder.path, name)]);
      assertMatch(await takeToast(page, "error"), cause);
    }
    await afterPoses(page);
    assert("leftIndexProximal" in (await snapshot(page)).bones);
    assert(await page.isHidden(".loading"));
  });

  await test.step("the next drop takes the last one's error away", async () => {
    for (const name of ["cut.glb", "run.fbx"]) {
      await drop(page, [join(folder.path, name)]);
      await page.waitForSelector(`.toast.error:has-text("${name}")`);
    }
    assertEquals(await page.locator(".toast.error").count(), 1);
  });
  assertEquals(game.errors, []);
});

testWith(["browser"], "the page's frames and memory survive changes of hero", async (test) => {
  await using game = await openFlatGame(SMALL);
  const { page } = game;
  using folder = scratchFolder({ "0.glb": riggedFile().glb(), "1.glb": triangleFile().glb() });
  const swap = (index: number): Promise<void> =>
    withProgress(page, () => drop(page, [join(folder.path, `${index % 2}.glb`)]));
  // A level of quality has its own shaders and targets, so it must not change under the count.
  await page.keyboard.press("Escape");
  await page.click("text=Settings");
  for (const tier of ["low", "medium", "high", null, "low"]) {
    await page.click("text=Quality");
    if (tier) assertEquals(await page.evaluate(() => footwork.stats().render.tier), tier);
  }
  await page.keyboard.press("Escape");

  await test.step("no frame of a restart lacks the level or the hero", async () => {
    await afterPoses(page);
    const counts = await page.evaluate(async () => {
      const seen = new Set([footwork.stats().render.drawCalls]);
      for (const _ of ["the choice", "its confirmation"]) {
        [...document.querySelectorAll("button")].find(({ textContent }) => textContent === "Restart")!
          .click();
      }
      for (let frame = 0; frame < 8; frame++) {
        await new Promise(requestAnimationFrame);
        seen.add(footwork.stats().render.drawCalls);
      }
      return [...seen];
    });
    assertEquals(Math.min(...counts), counts[0]);
  });

  await test.step("50 swaps leak no GL objects and no kernel memory", async () => {
    const held = (): Promise<unknown> =>
      page.evaluate(() => [footwork.stats().render.objects, footwork.stats().runtime.kernelBytes]);
    await swap(0);
    const ofOther = await held();
    await swap(1);
    const before = await held();
    assert(JSON.stringify(before) !== JSON.stringify(ofOther), "the counts do not tell the two heroes apart");
    for (let index = 0; index < 50; index++) await swap(index);
    assertEquals(await held(), before);
  });
  assertEquals(game.errors, []);
});

testWith(["browser"], "a page that cannot run says why", async (test) => {
  await using game = await openFlatGame({ ...SMALL, query: "?crowd=many" });
  const { page, url } = game;
  async function fatalMessage(): Promise<string> {
    await page.goto(url);
    const message = await page.innerText(".fatal p");
    await page.unrouteAll();
    return message;
  }

  await test.step("a bad ?crowd= is only a message", async () => {
    assertStringIncludes(await takeToast(page, "error"), "many");
  });

  await test.step("an unknown tuning lists those that there are, and the game is played in the default", async () => {
    await page.goto(`${url}?tuning=toString`);
    await whenLoaded(page);
    assertMatch(await takeToast(page, "error"), /toString.*default, classic$/);
    await page.keyboard.press("KeyR");
    await page.waitForSelector(".hints:has-text('SheatheClick'):has-text('Dodge')");
  });

  await test.step("a missing or broken site.json or model is named", async () => {
    await page.route("**/site.json", (route) => route.fulfill({ status: 404 }));
    assertStringIncludes(await fatalMessage(), "site.json: the server answered 404");
    for (const body of ["<html>", "null", `{ "files": {}, "hero": [3], "sword": null, "level": null }`]) {
      await page.route("**/site.json", (route) => route.fulfill({ body }));
      assertStringIncludes(await fatalMessage(), "site.json: this is not the list");
    }
    const site = await (await fetch(`${url}site.json`)).json();
    site.files["assets/hero.glb"] = "gone.glb";
    await page.route("**/site.json", (route) => route.fulfill({ json: site }));
    assertMatch(await fatalMessage(), /^assets\/hero.glb: .*no such file/);
  });

  await test.step("an exception in a frame is shown once, and ends the loop", async () => {
    await page.goto(url);
    await whenLoaded(page);
    const throws = await page.evaluate(async () => {
      let count = 0;
      WebGL2RenderingContext.prototype.viewport = () => {
        throw new Error(`fault ${++count}`);
      };
      for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
      return count;
    });
    assertEquals([throws, await page.innerText(".fatal p")], [1, "fault 1"]);
  });
});
