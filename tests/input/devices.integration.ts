// The devices in a real browser, on a page with no game behind it.
import { assert, assertAlmostEquals, assertEquals, assertGreater } from "@std/assert";
import type { Page } from "playwright-core";
import { idleIntent } from "../../src/character/intent.ts";
import { testWith } from "../support/requirements.ts";
import { isPaused, openHarness, pageSteps, setPad, step, takeCalls } from "../ui/harness_page.ts";

async function takeMouse(page: Page): Promise<void> {
  await page.mouse.click(400, 180);
  await page.waitForFunction(() => harness.shell.devices.pointer.locked);
}

/** Headless Chromium has no real mouse to move under a lock. */
function reportMovements(page: Page, movements: number[][]): Promise<void> {
  return page.evaluate((movements) => {
    for (const [movementX, movementY = 0] of movements) {
      document.querySelector("canvas")!.dispatchEvent(
        new MouseEvent("mousemove", { movementX, movementY, bubbles: true }),
      );
    }
  }, movements);
}

/** Refuses the lock with each of these errors in turn, and notes what was asked for. */
function refuseLock(page: Page, names: string[]): Promise<void> {
  return page.evaluate((names) => {
    const canvas = document.querySelector("canvas")!;
    canvas.requestPointerLock = (options) => {
      harness.calls.push(options?.unadjustedMovement ? "raw" : "plain");
      const name = names.shift();
      return name
        ? Promise.reject(new DOMException("", name))
        : Element.prototype.requestPointerLock.call(canvas);
    };
  }, names);
}

testWith(["browser"], "the keyboard and the mouse give intents", async (test) => {
  await using opened = await openHarness();
  const { page } = opened;
  const check = pageSteps(test, opened);

  await check("keys work before any click, and a tap between two steps is seen", async () => {
    for (const key of ["KeyW", "ShiftLeft"]) await page.keyboard.down(key);
    for (const key of ["Space", "KeyR", "KeyQ"]) await page.keyboard.press(key);
    const running = { ...idleIntent(), move: [0, 1] as [number, number], sprint: true };
    assertEquals(await step(page), { ...running, jump: true, draw: true, dodge: true });
    assertEquals(await step(page), running);
    for (const key of ["KeyW", "ShiftLeft"]) await page.keyboard.up(key);
    assertEquals(await step(page), idleIntent());
  });

  await check("keys bind by their place, whatever the layout prints on them", async () => {
    for (
      const [code, key, move] of [["KeyW", "z", [0, 1]], ["KeyD", "в", [1, 0]], ["KeyZ", "w", [
        0,
        0,
      ]]] as const
    ) {
      await page.dispatchEvent("body", "keydown", { code, key });
      assertEquals((await step(page)).move, [...move]);
      await page.dispatchEvent("body", "keyup", { code, key });
    }
  });

  await check("commands reach the game once, and the browser's shortcuts not at all", async () => {
    for (const key of ["KeyF", "KeyB", "KeyP", "KeyV", "Control+KeyB"]) await page.keyboard.press(key);
    await page.dispatchEvent("body", "keydown", { code: "KeyF", repeat: true });
    assertEquals(await takeCalls(page), ["freeCamera", "attachments", "profiler", "viewer"]);
  });

  await check("typing in a panel's field does not move the hero", async () => {
    await page.evaluate(() => document.body.appendChild(document.createElement("input")).focus());
    await page.keyboard.type("w f");
    assertEquals([await step(page), await takeCalls(page)], [idleIntent(), []]);
  });

  const interruptions: Record<string, () => unknown> = {
    "blur": () => dispatchEvent(new Event("blur")),
    "a hidden tab": () => document.dispatchEvent(new Event("visibilitychange")),
    "a context menu": () => document.body.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true })),
  };
  for (const [name, interrupt] of Object.entries(interruptions)) {
    await check(`input clears on ${name}`, async () => {
      await page.keyboard.down("KeyW");
      assertEquals((await step(page)).move, [0, 1]);
      await page.evaluate(interrupt);
      assertEquals(await step(page), idleIntent());
      await page.keyboard.up("KeyW");
    });
  }

  await check("the click that takes the mouse does not slash, and the next does", async () => {
    await takeMouse(page);
    assertEquals((await step(page)).attack, false);
    await page.mouse.down();
    await page.mouse.up();
    assertEquals((await step(page)).attack, true);
  });

  await check("losing the pointer clears input and pauses, and a click resumes", async () => {
    await takeMouse(page);
    await page.keyboard.down("KeyW");
    await page.evaluate(() => document.exitPointerLock());
    await page.waitForFunction(() => harness.shell.paused);
    assertEquals((await step(page)).move, [0, 0]);
    await page.keyboard.up("KeyW");
    await takeMouse(page);
    assertEquals([await isPaused(page), (await step(page)).attack], [false, false]);
  });

  await check("the viewer frees the pointer without pausing", async () => {
    await takeMouse(page);
    await page.evaluate(() => harness.frame.mode = "viewer");
    await step(page);
    await page.waitForFunction(() => !harness.shell.devices.pointer.locked);
    assertEquals(await isPaused(page), false);
  });

  await check("a pixel is 0.2 degrees, a stray report is dropped and a flick is kept", async () => {
    await takeMouse(page);
    await step(page);
    await reportMovements(page, [[10, -5], [1500], [10]]);
    assertEquals((await step(page)).look, [4, 1]);
    await reportMovements(page, [[700], [800], [200]]);
    assertEquals((await step(page)).look, [340, 0]);
  });

  await check("raw movement is asked for first, and then done without", async () => {
    await refuseLock(page, ["NotSupportedError"]);
    await takeMouse(page);
    assertEquals(await takeCalls(page), ["raw", "plain"]);
  });

  await check("a refused lock is caught, dragging looks, and clicks come to attack", async () => {
    await refuseLock(page, Array(3).fill("SecurityError"));
    await page.mouse.move(300, 200);
    await page.mouse.down();
    await page.mouse.move(350, 200, { steps: 5 });
    await page.mouse.up();
    await page.mouse.move(400, 200);
    assertEquals(await step(page), { ...idleIntent(), look: [10, 0] });
    for (const attacks of [false, true]) {
      await page.mouse.click(400, 200);
      assertEquals((await step(page)).attack, attacks);
    }
  });

  await check("where the request returns nothing, its events tell a refusal from a lock", async () => {
    const answers = await page.evaluate(async () => {
      const canvas = document.querySelector("canvas")!;
      const refuse = () => void setTimeout(() => document.dispatchEvent(new Event("pointerlockerror")));
      const grant = () => void Element.prototype.requestPointerLock.call(canvas);
      const answers = [];
      for (const requestPointerLock of [refuse, grant]) {
        Object.assign(canvas, { requestPointerLock });
        answers.push(await harness.shell.devices.pointer.lock());
      }
      return answers;
    });
    assertEquals(answers, [false, true]);
  });

  await check("a gamepad with no standard mapping gets a word", async () => {
    await page.evaluate(() =>
      Object.assign(navigator, { getGamepads: () => [{ id: "Old pad", connected: true, mapping: "" }] })
    );
    await step(page);
    assert((await page.innerText(".toast.warning")).startsWith("Old pad: "));
  });

  await check("the wheel zooms", async () => {
    await page.mouse.move(300, 200);
    await page.mouse.wheel(0, 200);
    const notches = await page.waitForFunction(() => harness.shell.devices.takeZoom());
    assertEquals(await notches.jsonValue(), 2);
  });

  await check("a gamepad can be plugged in and pulled out in play", async () => {
    const pushed = await setPad(page, { axes: [0, -1, 1, 0], down: [0, 2, 4] }, 0.1);
    const expected = { move: [0, 1], look: [20, 0], jump: true, attack: true, sprint: true };
    assertEquals<object>(pushed, { ...idleIntent(), ...expected });
    assertEquals(await setPad(page, { axes: [0.1, 0.1, -0.1, 0] }, 0.1), idleIntent());
    assert((await page.innerText(".hints")).includes("LB"));
    assertEquals((await setPad(page, { axes: [1, 0, 0, 0], down: [1] })).dodge, true);
    assertEquals(await setPad(page, null), idleIntent());
    assert((await page.innerText(".hints")).includes("Shift"));
  });
});

testWith(["browser"], "two thumbs move, look and press buttons at once", async (test) => {
  await using opened = await openHarness({ hasTouch: true, isMobile: true });
  const { page } = opened;
  const session = await page.context().newCDPSession(page);
  async function touch(
    type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel",
    ...at: number[][]
  ): Promise<void> {
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: at.map(([x, y], id) => ({ x, y, id })),
    });
    // Moves are delivered with the next frame.
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }

  await step(page);
  await touch("touchStart", [100, 250], [400, 150]);
  await touch("touchMove", [100, 190], [440, 150]);
  assertEquals(await step(page), { ...idleIntent(), move: [0, 1], look: [14, 0] });
  await touch("touchMove", [200, 250], [440, 150]);
  assertEquals(await step(page), { ...idleIntent(), move: [1, 0], sprint: true });
  await touch("touchMove", [100, 274], [440, 150]);
  assertAlmostEquals((await step(page)).move[1], -0.39, 0.01);
  await touch("touchCancel");
  assertEquals(await step(page), idleIntent());

  for (const action of ["jump", "attack", "dodge", "draw"]) {
    await page.tap(`[data-action=${action}]`);
    assertEquals(await step(page), { ...idleIntent(), [action]: true });
  }
  await page.touchscreen.tap(400, 150);
  assertEquals(await page.evaluate(() => document.pointerLockElement), null);

  async function centreOf(selector: string): Promise<number[]> {
    const { x, y, width, height } = (await page.locator(selector).first().boundingBox())!;
    return [x + width / 2, y + height / 2];
  }

  await test.step("each button works, once, while a thumb is down", async () => {
    const thumb = [280, 340];
    await touch("touchStart", thumb);
    for (const control of [".menu-button", ".item:has-text('Settings')", ".item:has-text('Invert Y')"]) {
      const [x, y] = await centreOf(control);
      await touch("touchStart", thumb, [x, y]);
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [{ x, y, id: 1 }] });
      await page.waitForSelector("[role=dialog]");
    }
    await touch("touchEnd");
    assertEquals(await page.evaluate(() => harness.shell.settings.invertY), true);
  });

  await test.step("a slider stays under a finger that scrolls, and follows one that slides", async () => {
    const sensitivity = () => page.evaluate(() => harness.shell.settings.sensitivity);
    async function drag(across: number, down: number): Promise<void> {
      const [x, y] = await centreOf("[type=range]");
      await touch("touchStart", [x, y]);
      for (const share of [0.3, 0.6, 1]) await touch("touchMove", [x + across * share, y + down * share]);
      await touch("touchEnd");
    }
    await drag(80, 4);
    const slid = await sensitivity();
    assertGreater(slid, 3);
    await drag(6, -70);
    assertEquals([await sensitivity(), await page.locator("[type=range]").first().inputValue()], [
      slid,
      `${slid}`,
    ]);
    assertGreater(await page.$eval(".panel", (panel) => panel.scrollTop), 0);
  });

  await test.step("the buttons can be read, and are those of the hero's moves", async () => {
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
    await touch("touchStart", [100, 250]);
    await touch("touchEnd");
    await page.evaluate(() => Object.assign(harness.frame.moves, { dodge: null, draw: "Sheathe" }));
    await step(page);
    assertEquals(await page.locator(".pad:visible").allInnerTexts(), [
      "Attack",
      "Jump",
      "Sheathe",
      "Guard",
      "Heavy",
      "Lock on",
    ]);
    assert(await page.$eval(".pad span", (label) => parseFloat(getComputedStyle(label).fontSize)) >= 12);
  });
  assertEquals(opened.errors, []);
});
