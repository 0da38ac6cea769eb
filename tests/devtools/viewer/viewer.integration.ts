import {
  assert,
  assertEquals,
  assertGreater,
  assertMatch,
  assertNotEquals,
  assertStringIncludes,
} from "@std/assert";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { STEP_SECONDS } from "../../../src/character/intent.ts";
import { drop } from "../../support/drops.ts";
import { faceFile } from "../../support/faces.ts";
import { PROJECT_ROOT, testWith } from "../../support/requirements.ts";
import { scratchFolder } from "../../support/scratch_folder.ts";
import { riggedFile, triangleFile } from "../../worker/import/gltf/gltf_builder.ts";
import {
  afterPoses,
  openFlatGame,
  readPicture,
  snapshot,
  takeToast,
  whenLoaded,
  withProgress,
} from "../../ui/running_page.ts";

const MARKUP = `<img src=x onerror="document.title='run'">`;

/** At a fixed quality, so that a picture changes only when a control changes it. */
const SETTINGS = { name: "footwork.settings", value: JSON.stringify({ version: 1, quality: "low" }) };

async function fixQuality(page: Page): Promise<void> {
  await page.evaluate(({ name, value }) => localStorage.setItem(name, value), SETTINGS);
  await page.reload();
  await whenLoaded(page);
}

const named = (name: string): string => `.viewer [aria-label="${name}"]:is(input, select, button)`;

async function openTab(page: Page, name: string): Promise<void> {
  await page.click(`.tab:has-text("${name}")`);
  await page.waitForSelector(`.page[aria-label="${name}"]`);
}

async function assertChangesPicture(page: Page, what: string, act: () => Promise<unknown>): Promise<void> {
  await afterPoses(page);
  const before = await readPicture(page);
  assertEquals(await readPicture(page), before, `the picture was not still before ${what}`);
  await act();
  await afterPoses(page);
  assertNotEquals((await readPicture(page)).digest, before.digest, `${what} changed nothing`);
}

testWith(["browser"], "the viewer checks and corrects the hero while the game is held", async (test) => {
  await using game = await openFlatGame();
  const { page } = game;
  await fixQuality(page);
  const changes = (what: string, act: () => Promise<unknown>) => assertChangesPicture(page, what, act);

  await page.keyboard.down("KeyW");
  await page.waitForFunction(() => footwork.snapshot().position[2] > 0.5);
  await page.keyboard.press("KeyV");
  await page.waitForSelector(".viewer");
  await page.keyboard.up("KeyW");
  await afterPoses(page);
  const held = await snapshot(page);

  await test.step("each control changes the picture", async () => {
    await page.click("button:text-is('Pause')");
    await changes("a clip", () => page.click(".option:has(span:text-is('Slash'))"));
    await changes("an arrow in the list", () => page.keyboard.press("ArrowUp"));
    await changes("scrubbing", () => page.fill(named("Time"), "90"));
    await changes("the mix", () => page.fill(named("Mix"), "0.5"));
    await changes("the clip to fade to", () => page.selectOption(named("Fade to"), "Dodge"));
    await openTab(page, "Scene");
    await changes("the skeleton", () => page.check(named("Skeleton")));
    await changes("the light", () => page.fill(named("Light around"), "-90"));
    await changes(
      "a drag",
      () => page.dragAndDrop(".stage", ".stage", { targetPosition: { x: 20, y: 150 } }),
    );
    await changes("the wheel", () => page.mouse.wheel(0, 200));
    await changes("a movement key", async () => {
      await page.keyboard.down("KeyA");
      await afterPoses(page);
      await page.keyboard.up("KeyA");
    });
    await changes("B", () => page.keyboard.press("KeyB"));
    assertEquals((await page.locator(".label:visible").allInnerTexts()).sort(), ["back", "hand"]);
    assert(await page.isChecked(named("Attachment points")));
  });

  await test.step("a crossfade ends in the other clip", async () => {
    await openTab(page, "Clips");
    await page.fill(named("Speed"), "2");
    await page.click("button:text-is('Crossfade')");
    await page.waitForSelector(".option[aria-selected=true]:has-text('Dodge')");
    await page.click("button:text-is('Pause')");
  });

  await test.step("none of that moved the game", async () => {
    assertEquals(held.state, "run");
    assertEquals(await snapshot(page), held);
  });

  await test.step("a socket moves the sword at once, in the game too", async () => {
    await openTab(page, "Sockets");
    await changes("a socket", () => page.fill(named("Back: move Y"), "0.2"));
    const { sword } = await snapshot(page);
    const moved = Math.hypot(...[12, 13, 14].map((at) => sword![at] - held.sword![at]));
    assertEquals(moved.toFixed(3), "0.200");
  });

  await test.step("chains are drawn, trail, and can be tuned and stopped", async () => {
    await openTab(page, "Scene");
    await changes("the overlay of chains", () => page.check(named("Chains and colliders")));
    await openTab(page, "Chains");
    await page.fill(named("Travel"), "6");
    await page.click("button:text-is('Play')");
    await afterPoses(page);
    await page.click("button:text-is('Pause')");
    await page.selectOption(named("Chain"), "plume");
    await changes("a chain's radius", () => page.fill(named("Radius"), "0.2"));
    await withProgress(page, () => page.click("text=Reset these settings"));
    assertEquals(await page.inputValue(named("Radius")), "0.05");
    await page.fill(named("Drag"), "0.5");
    await changes("stopping a chain", () => page.uncheck(named("Swings")));
  });

  await test.step("a role's menu reloads the hero and keeps the focus, and the saved file has every change", async () => {
    await openTab(page, "Roles");
    await page.focus(named("Idle"));
    await withProgress(page, () => page.selectOption(named("Idle"), "SwordIdle"));
    assertEquals(await page.getAttribute(":focus", "aria-label"), "Idle");
    for (const key of ["KeyW", "KeyS", "KeyD"]) {
      await changes(`${key} in a menu`, async () => {
        await page.keyboard.down(key);
        await afterPoses(page);
        await page.keyboard.up(key);
      });
      assertEquals(await page.inputValue(named("Idle")), "SwordIdle");
    }
    await changes("scrubbing after the reload", () => page.fill(named("Time"), "120"));
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("text=Save hero file")]);
    const text = await Deno.readTextFile(await download.path());
    assertEquals(JSON.parse(text), {
      version: 1,
      model: "built-in",
      sockets: { back: { position: [0, 0.2, 0] } },
      chains: { plume: { drag: 0.5, swings: false } },
      roles: { idle: "SwordIdle" },
    });
    assertStringIncludes(await takeToast(page, "info"), "Drop built-in.hero.json");

    await openTab(page, "Sockets");
    await page.click("text=Reset the back socket");
    using folder = scratchFolder({ "saved.json": text });
    await withProgress(
      page,
      () => drop(page, [join(folder.path, "saved.json")]),
    );
    assertEquals([await page.inputValue(named("Idle")), await page.inputValue(named("Back: move Y"))], [
      "SwordIdle",
      "0.2",
    ]);
  });

  await test.step("a drop is reported and can be undone, and an added file removed", async () => {
    const library = riggedFile().glb();
    using folder = scratchFolder({ "mannequin.glb": library, "notes.txt": "" });
    await withProgress(page, () => drop(page, [folder.path]));
    assertMatch(
      await page.innerText(".change:has-text('mannequin')"),
      /now mannequin.glb.*Not used\W+notes.txt/s,
    );
    await withProgress(page, () => page.click(".change >> text=Undo"));
    assertEquals(await page.innerText(".viewer h2"), "hero.glb");
    assertEquals(await page.inputValue(named("Idle")), "SwordIdle");

    await withProgress(page, () => drop(page, [join(PROJECT_ROOT, "assets/sword.glb")]));
    await openTab(page, "Files");
    await withProgress(page, () => page.click(named("Remove sword.glb")));
    assertMatch(await page.innerText(".change:has-text('Removed')"), /Removed\W+sword.glb/);
    await page.click("[aria-label='Close the report']");
  });

  await test.step("Crossfade needs no scrolling in a window of 900 by 520", async () => {
    const size = page.viewportSize()!;
    await openTab(page, "Clips");
    await page.setViewportSize({ width: 900, height: 520 });
    const hidden = await page.$eval(".page:has(.fade)", (tab) => tab.scrollHeight - tab.clientHeight);
    await page.setViewportSize(size);
    assertEquals(hidden, 0);
  });

  await test.step("Escape goes back to the game, where B still labels the sockets", async () => {
    await page.keyboard.press("Escape");
    await page.waitForFunction((time) => footwork.snapshot().t > time, held.t);
    assert(await page.isHidden(".viewer") && await page.isHidden(".menu"));
    assertEquals(await page.locator(".label:visible").count(), 2);
    await page.keyboard.press("KeyB");
    await page.waitForSelector(".labels", { state: "hidden" });
  });

  await test.step("the recording has the game's time, and none of the viewer's input", async () => {
    await page.keyboard.press("Escape");
    await afterPoses(page);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("text=Save replay")]);
    const steps: { seconds: number; move?: number[]; look?: number[] }[] =
      JSON.parse(await Deno.readTextFile(await download.path())).steps;
    const recorded = steps.reduce((sum, { seconds }) => sum + seconds, 0);
    // A recording has whole steps, with its seconds rounded.
    assertEquals(
      Math.round(recorded / STEP_SECONDS),
      Math.floor((await snapshot(page)).t / STEP_SECONDS + 1e-6),
    );
    assertEquals(steps.filter(({ move, look }) => move?.[0] || look), []);
  });
  assertEquals(game.errors, []);
});

testWith(["browser"], "the viewer opens dropped files on a phone", async (test) => {
  await using game = await openFlatGame({ viewport: { width: 360, height: 640 }, hasTouch: true });
  const { page } = game;
  await fixQuality(page);

  await test.step("a .cvo shows its tree, its clips, its points and a faction colour", async () => {
    await withProgress(page, () => drop(page, [join(PROJECT_ROOT, "assets/robot")]));
    assertEquals(await page.locator(".tree .tree .tree .row > span").allInnerTexts(), [
      "Head",
      "Hammer",
      "Saw",
    ]);
    await page.tap("button:text-is('Pause')");
    await assertChangesPicture(page, "a part's clip", () => page.selectOption(named("Chassis"), "collapse"));
    const touch = await page.context().newCDPSession(page);
    await assertChangesPicture(page, "a pinch", async () => {
      for (const [type, spread] of [["touchStart", 40], ["touchMove", 50], ["touchMove", 60]] as const) {
        const touchPoints = [{ x: 180 - spread, y: 120 }, { x: 180 + spread, y: 120 }];
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    });
    assertEquals((await readPicture(page)).green, 0);
    await page.fill("[type=color]", "#00ff00");
    assertGreater((await readPicture(page)).green, 0.002);

    await openTab(page, "Scene");
    await page.tap("text=Attachment points");
    await page.waitForSelector(".label:has-text('Hull,neck')");
    await page.waitForSelector(".label:has-text('Chassis,leftFoot')");
  });

  await test.step("closing it frees the composite", async () => {
    const held = (): Promise<unknown> =>
      page.evaluate(() => [footwork.stats().render.objects, footwork.stats().runtime.kernelBytes]);
    await page.tap(named("Close the viewer"));
    await afterPoses(page);
    const before = await held();
    await withProgress(page, () => drop(page, [join(PROJECT_ROOT, "assets/robot")]));
    assertNotEquals(await held(), before);
    await page.tap(named("Close the viewer"));
    await afterPoses(page);
    assertEquals(await held(), before);
  });

  await test.step("a face has a slider for each expression and target", async () => {
    const file = faceFile(["grin", "frown"]);
    file.json.extensions = {
      VRMC_vrm: {
        expressions: { preset: { sad: { morphTargetBinds: [{ node: 0, index: 1, weight: 0.5 }] } } },
      },
    };
    using folder = scratchFolder({ "face.vrm": file.glb() });
    await withProgress(page, () => drop(page, [join(folder.path, "face.vrm")]));
    if (await page.locator(".viewer").count() === 0) await page.keyboard.press("KeyV");
    await openTab(page, "Face");
    const frown = page.locator(named("Morph targets: frown"));
    const after = async (act: Promise<unknown>) => {
      await act;
      await afterPoses(page);
      return frown.inputValue();
    };
    assertEquals(await after(page.fill(named("Expressions: sad"), "1")), "0.5");
    assertEquals(await after(frown.fill("0.2")), "0.2");
    assertEquals(await after(page.click(".viewer button:has-text('Let go of all')")), "0");
    await page.tap(named("Close the viewer"));
  });

  await test.step("markup in the names of a file, a node, a clip, a part or a key stays text", async () => {
    const file = triangleFile();
    const node = file.add("nodes", { name: MARKUP, translation: [0.3, 0.3, 0] });
    file.clip(MARKUP, { node, path: "scale" }, [0, 1], [1, 1, 1, 2, 2, 2]);
    const cvo = "<i>part {\nModel=<b>.glb\n<u>=1\n}";
    using folder = scratchFolder({ "<b>.glb": file.glb(), "<s>.cvo": cvo });
    const expectations = [
      { path: folder.path, texts: ["<s>.cvo", "<i>part", "<b>.glb", "<u>", MARKUP, `<i>part,${MARKUP}`] },
      { path: join(folder.path, "<b>.glb"), texts: ["<b>.glb", MARKUP] },
    ];
    for (const { path, texts } of expectations) {
      await withProgress(page, () => drop(page, [path]));
      const shown = (await page.locator(".viewer, .label:visible").allTextContents()).join("\n");
      for (const text of texts) assertStringIncludes(shown, text);
      assertEquals(await page.locator("body :is(img, i, u, s, b:not(.tab b))").count(), 0);
    }
    assertEquals(await page.title(), "Footwork");
  });
  assertEquals(game.errors, []);
});
