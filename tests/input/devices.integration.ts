// The devices in a real browser, on a page with no game behind it.
import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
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

testWith(["browser"], "two thumbs move, look and press buttons at once", async () => {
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
  assertEquals(opened.errors, []);
});
