import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import type { Page } from "playwright-core";
import { idleIntent } from "../../src/character/intent.ts";
import { defaultBindings } from "../../src/input/bindings.ts";
import { parseReplay } from "../../src/input/replay.ts";
import type { QuestStatus } from "../../src/ui/quest_panel.ts";
import { testWith } from "../support/requirements.ts";
import {
  focusedText,
  isPaused,
  openHarness,
  pageSteps,
  setPad,
  showQuest,
  step,
  takeCalls,
} from "./harness_page.ts";

async function press(page: Page, keys: string): Promise<void> {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

const PAD = { a: 0, b: 1, start: 9, up: 12, down: 13, right: 15 };

async function pressPad(page: Page, ...buttons: number[]): Promise<void> {
  for (const button of buttons) {
    await setPad(page, { down: [button] });
    await setPad(page, {});
  }
}

async function endQuest(page: Page, outcome: QuestStatus["outcome"], seconds: number): Promise<string> {
  await showQuest(page, {});
  await showQuest(page, { outcome, seconds });
  return (await page.textContent("[role=dialog]"))!;
}

testWith(["browser"], "the menus work by keyboard, mouse and gamepad", async (test) => {
  await using opened = await openHarness();
  const { page } = opened;
  const check = pageSteps(test, opened);

  await check("Escape pauses and resumes, and the menu's keys do not reach the game", async () => {
    await press(page, "Escape ArrowUp");
    assertEquals([await isPaused(page), await focusedText(page)], [true, "Save replay"]);
    await press(page, "Escape");
    assertEquals(await isPaused(page), false);
    await press(page, "Escape ArrowDown Space ArrowDown Space");
    assertEquals([await takeCalls(page), await isPaused(page)], [["restart"], false]);
    assertEquals((await step(page)).jump, false);
  });

  await check("the keys of play restart nothing, and Restart asks, even of a double click", async () => {
    await press(page, "Escape KeyS Space");
    assertEquals([await takeCalls(page), await isPaused(page)], [[], false]);
    await press(page, "Escape ArrowDown Space");
    assertEquals([await page.innerText("h2:visible"), await focusedText(page)], ["RESTART?", "Cancel"]);
    await press(page, "Space");
    assertEquals(await focusedText(page), "Restart");
    await page.dblclick(".item:has-text('Restart')");
    assertEquals([await takeCalls(page), await page.innerText("h2:visible")], [[], "RESTART?"]);
  });

  await check("in Keys, a stray click or Enter binds nothing, a swap is told, and a reset asks", async () => {
    const keys = () =>
      page.evaluate(() => {
        const { jump, attack } = harness.shell.settings.bindings;
        return [...jump, ...attack];
      });
    await press(page, "Escape");
    await page.click("text=Keys");
    await page.dblclick(".item:has-text('Forward')");
    assertEquals(await focusedText(page), "Cancel");
    await press(page, "Enter");
    assertEquals(await page.evaluate(() => harness.shell.settings.bindings), defaultBindings());

    await page.click(".item:has-text('Jump')");
    await page.mouse.click(500, 100);
    assertEquals(await page.innerText(".menu [role=status]"), "Attack had Click, and now has Space.");
    await press(page, "Enter Tab Enter");
    assertEquals(await keys(), ["Enter", "Space"]);
    await page.click("text=Reset to defaults");
    await press(page, "Enter");
    assertEquals(await keys(), ["Enter", "Space"]);
    await page.click("text=Reset to defaults");
    await press(page, "ArrowDown Enter");
    assertEquals(await keys(), ["Space", "Mouse0"]);
  });

  await check("what another tab saves is taken up at once, and is kept", async () => {
    // A frame of the same origin shares the storage, as a tab does.
    await page.evaluate(() => {
      const other = document.body.appendChild(document.createElement("iframe")).contentWindow!;
      other.localStorage.setItem("footwork.settings", '{ "version": 1, "bindings": { "jump": ["KeyJ"] } }');
    });
    await page.waitForFunction(() => harness.shell.settings.bindings.jump[0] === "KeyJ");
    await press(page, "KeyM");
    await page.reload();
    const { muted, bindings } = await page.evaluate(() => harness.shell.settings);
    assertEquals([muted, bindings.jump], [true, ["KeyJ"]]);
  });

  await check("settings are changed by keyboard and outlast a reload", async () => {
    await press(
      page,
      "Escape Tab Tab Enter ArrowRight ArrowRight ArrowDown Enter ArrowDown ArrowLeft Escape",
    );
    assertEquals(await focusedText(page), "Settings");
    await press(page, "Escape KeyM");
    await page.reload();
    const { sensitivity, invertY, quality, muted } = await page.evaluate(() => harness.shell.settings);
    assertEquals([sensitivity, invertY, quality, muted], [1.2, true, "high", true]);
  });

  await check("a rebound key takes over, shows in the hints and outlasts a reload", async () => {
    await press(page, "Escape");
    await page.click("text=Keys");
    await page.click(".item:has-text('Jump')");
    await press(page, "F2");
    assertStringIncludes(await page.innerText("[role=dialog]"), "The browser needs that key");
    await press(page, "KeyJ");
    await page.click(".item:has-text('Dodge')");
    await page.mouse.click(500, 100, { button: "right" });
    assertEquals(await focusedText(page), "Dodge");
    await press(page, "Escape Escape Space");
    assertEquals(await step(page), idleIntent());
    assertStringIncludes((await page.textContent(".hints"))!, "JJumpRDraw");
    await page.reload();
    await press(page, "KeyJ");
    assertEquals((await step(page)).jump, true);
    assertStringIncludes((await page.textContent(".hints"))!, "Right clickDodge");
  });

  await check("a gamepad pauses, changes a setting and resumes without jumping", async () => {
    await pressPad(page, PAD.start, PAD.down, PAD.down, PAD.a, PAD.right, PAD.b, PAD.up, PAD.up);
    assertEquals(await focusedText(page), "Resume");
    assertEquals(await page.evaluate(() => harness.shell.settings.sensitivity), 1.1);
    assertEquals(await setPad(page, { down: [PAD.a] }), idleIntent());
    assertEquals([await step(page), await isPaused(page)], [idleIntent(), false]);
  });

  await check("the saved replay is what was played", async () => {
    await page.keyboard.down("KeyW");
    for (let count = 0; count < 3; count++) await step(page);
    await page.keyboard.up("KeyW");
    await press(page, "Escape");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("text=Save replay")]);
    const { steps } = await parseReplay(
      await Deno.readFile(await download.path()),
      download.suggestedFilename(),
    );
    assertEquals(steps, [{ seconds: 0.025, move: [0, 1] }]);
  });

  await check("a victory sets the best time, which a defeat and a replay do not", async () => {
    assertStringIncludes(await endQuest(page, "won", 200), "Time3:20.0New best");
    await page.reload();
    assertStringIncludes(await endQuest(page, "dead", 10), "Time0:10.0Best3:20.0");
    await press(page, "Enter");
    assertEquals([await takeCalls(page), await page.isVisible("[role=dialog]")], [["restart"], false]);
    await page.evaluate(() => Object.assign(harness.frame, { mode: "free", isReplayed: true }));
    assertStringIncludes(await endQuest(page, "won", 20), "Time0:20.0Best3:20.0");
  });

  await check("nothing is animated where the player asks for reduced motion", async () => {
    const animations = (): Promise<string> =>
      page.$eval(".menu", (menu) => getComputedStyle(menu).animationName);
    assertEquals(await animations(), "fade-in");
    await page.emulateMedia({ reducedMotion: "reduce" });
    assertEquals(await animations(), "none");
  });

  await test.step("the game starts where storage is blocked", async () => {
    await page.addInitScript(() => {
      Object.defineProperty(globalThis, "localStorage", {
        get: () => {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    });
    await page.reload();
    await press(page, "KeyM Space");
    assertEquals([(await step(page)).jump, opened.errors], [true, []]);
  });
});

testWith(["browser"], "on a phone, either way up, nothing overlaps and the menus work by touch", async () => {
  await using opened = await openHarness({ hasTouch: true, isMobile: true, reducedMotion: "reduce" });
  const { page } = opened;
  for (const [width, height] of [[320, 568], [568, 320], [390, 844], [844, 390]]) {
    await page.setViewportSize({ width, height });
    await showQuest(page, {
      objective: "Defeat the robots that guard the beacon on the tower",
      seconds: 754,
    });
    const boxes = await page.$$eval(
      ".vitals, .objective, .clock, .menu-button, .stick, [data-action=jump]",
      (parts) => parts.map((part) => ({ name: part.className, ...part.getBoundingClientRect().toJSON() })),
    );
    for (const [index, a] of boxes.entries()) {
      assert(a.width > 0 && a.left >= 0 && a.right <= width && a.bottom <= height, `${a.name} at ${width}`);
      for (const b of boxes.slice(index + 1)) {
        const apart = a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
        assert(apart, `${a.name} overlaps ${b.name} at ${width}`);
      }
    }

    const inverted = await page.evaluate(() => harness.shell.settings.invertY);
    await page.tap(".menu-button");
    for (const label of ["Settings", "Invert Y", "Back", "Resume"]) {
      await page.tap(`.item:has-text("${label}")`);
    }
    assertEquals([await isPaused(page), await page.evaluate(() => harness.shell.settings.invertY)], [
      false,
      !inverted,
    ]);
  }
});
