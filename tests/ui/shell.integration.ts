import { assert, assertEquals, assertGreater, assertLess, assertStringIncludes } from "@std/assert";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { RECIPES, type SoundName } from "../../src/ui/sound_recipes.ts";
import { drop } from "../support/drops.ts";
import { testWith } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { isPaused, openHarness, pageSteps, showQuest, takeCalls } from "./harness_page.ts";

async function waitForCalls(page: Page, count: number): Promise<string[]> {
  await page.waitForFunction((count) => harness.calls.length >= count, count);
  return takeCalls(page);
}

testWith(["browser"], "the shell shows the game's state and takes the player's files", async (test) => {
  await using opened = await openHarness();
  const { page, url } = opened;
  const check = pageSteps(test, opened);
  using folder = scratchFolder({
    "knight/hero.gltf": "model",
    "knight/._hero.gltf": "litter",
    "knight/maps/щит 100%.png": "image",
    ...Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`clips/${index}.glb`, "clip"])),
    "run.json": `{ "steps": [{ "seconds": 1 }] }`,
    "bad.json": `{ "steps": [{ "seconds": 1 }, { "seconds": 1, "jump": 3 }] }`,
    "hero.json": `{"model":"a.glb"}`,
    "<b>.glb": "",
  });
  const at = (name: string): string => join(folder.path, name);
  const knight = ["knight/hero.gltf: model", "knight/maps/щит 100%.png: image"];

  await check("the HUD shows the quest, and writes nothing while it is unchanged", async () => {
    await showQuest(page, { health: 2, beaconsLit: 1, seconds: 65.2, objective: "<i>Go</i>" });
    assertEquals(await page.getAttribute(".health", "aria-valuenow"), "40");
    assertEquals(await page.locator(".beacons .lit").count(), 1);
    assertEquals(await page.locator(".objective, .clock, .marker").allInnerTexts(), [
      "20 m",
      "<i>Go</i>",
      "1:05",
    ]);
    const writes = await page.evaluate(() => {
      const observer = new MutationObserver(() => {});
      observer.observe(document.body, {
        subtree: true,
        attributes: true,
        childList: true,
        characterData: true,
      });
      for (let frame = 0; frame < 50; frame++) harness.step();
      return observer.takeRecords().filter(({ target }) => target !== document.querySelector(".fps")).length;
    });
    assertEquals(writes, 0);
  });

  await check("a dropped folder arrives whole, with its paths", async () => {
    await drop(page, [at("knight")]);
    assertEquals(await waitForCalls(page, 2), knight);
    await drop(page, [at("clips")]);
    assertEquals((await waitForCalls(page, 120)).length, 120);
  });

  await check("a folder picked in the dialog arrives the same, and closes the menu", async () => {
    await page.keyboard.press("Escape");
    await page.click("text=Your character");
    const [dialog] = await Promise.all([page.waitForEvent("filechooser"), page.click("text=Load a folder")]);
    await dialog.setFiles(at("knight"));
    assertEquals(await waitForCalls(page, 2), knight);
    assertEquals(await isPaused(page), false);
  });

  await check("a dropped replay plays, and a hero file is not taken for one", async () => {
    await drop(page, [at("run.json")]);
    assertEquals(await waitForCalls(page, 1), ["replay of 1"]);
    await drop(page, [at("hero.json")]);
    assertEquals(await waitForCalls(page, 1), [`hero.json: {"model":"a.glb"}`]);
  });

  await check("the menu opens a replay", async () => {
    await page.keyboard.press("Escape");
    const [dialog] = await Promise.all([page.waitForEvent("filechooser"), page.click("text=Open replay")]);
    await dialog.setFiles(at("run.json"));
    assertEquals(await waitForCalls(page, 1), ["replay of 1"]);
    assertEquals(await isPaused(page), false);
  });

  await check("a bad file gets a message, in which its name is only text", async () => {
    await drop(page, [at("bad.json")]);
    assertEquals(await page.innerText(".toast"), `bad.json: step 2: "jump" must be true or false, found 3`);
    await page.click(".toast");
    await drop(page, [at("<b>.glb")]);
    assertEquals(await page.innerText(".toast"), "<b>.glb: the file is empty");
  });

  await check("every sound can be heard, does not clip, and dies away", async () => {
    for (const name of Object.keys(RECIPES) as SoundName[]) {
      const [peak, tail] = await page.evaluate(async (name) => {
        const context = new OfflineAudioContext(1, 4 * 44_100, 44_100);
        harness.synthesise(context.destination, name);
        const samples = (await context.startRendering()).getChannelData(0);
        return [samples, samples.subarray(-1000)].map((part) =>
          part.reduce((a, b) => Math.max(a, Math.abs(b)), 0)
        );
      }, name);
      assertGreater(peak, 0.04, name);
      assertLess(peak, 1, name);
      assertLess(tail, 1e-4, name);
    }
  });

  await check("sound starts with the first key, and stops when muted", async () => {
    const voices = (): Promise<number> =>
      page.evaluate(() => {
        let started = 0;
        OscillatorNode.prototype.start = () => void started++;
        OscillatorNode.prototype.stop = () => {};
        harness.shell.sound.play("windUp");
        return started;
      });
    assertEquals(await voices(), 0);
    await page.keyboard.press("KeyW");
    for (let tries = 0; await voices() === 0; tries++) assertLess(tries, 2000, "the sound never started");
    await page.keyboard.press("KeyM");
    assertEquals(await voices(), 0);
  });

  await check("sound that iOS has interrupted is resumed by the next key", async () => {
    await page.evaluate(() => {
      Object.defineProperty(AudioContext.prototype, "state", { get: () => "interrupted" });
      AudioContext.prototype.resume = () => Promise.resolve(void harness.calls.push("resume"));
    });
    await page.keyboard.press("KeyW");
    assertEquals(await takeCalls(page), ["resume"]);
  });

  await test.step("an error while loading covers the page with its message", async () => {
    await page.goto(`${url}?loading`);
    await page.evaluate(() => harness.shell.loading(0.4, "Loading the keep"));
    assertEquals(await page.getAttribute("[role=progressbar]", "aria-valuenow"), "40");
    await page.addScriptTag({ content: `Promise.reject(new Error("keep.glb: is missing"))` });
    assertStringIncludes(await page.innerText(".fatal"), "keep.glb: is missing");
  });

  await test.step("a bundle that is missing, cannot be parsed or may not run gets a plain message", async () => {
    await page.route("**/main.js", (route) => route.fulfill({ status: 404 }));
    await page.goto(url);
    assertStringIncludes(await page.innerText("#boot"), "main.js: could not be loaded");
    await page.route(
      "**/main.js",
      (route) => route.fulfill({ contentType: "text/javascript", body: "a ?! b" }),
    );
    await page.reload();
    assertStringIncludes(await page.innerText("#boot"), "This browser cannot run the game");
    const scriptless = await page.context().browser()!.newPage({ javaScriptEnabled: false });
    await scriptless.goto(url);
    assert(await scriptless.isVisible("noscript p"));
  });
});
