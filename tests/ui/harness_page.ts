import { assertEquals } from "@std/assert";
import type { Page } from "playwright-core";
import type { Intent } from "../../src/character/intent.ts";
import type { QuestStatus } from "../../src/ui/quest_panel.ts";
import { bundlePage } from "../../tools/site/page.ts";
import { startServer } from "../../tools/site/server.ts";
import { type OpenPage, openPage } from "../support/game_page.ts";
import type { Harness } from "./harness.ts";

declare global {
  /** Only in functions that are evaluated in the page. */
  const harness: Harness;
}

export async function openHarness(options?: Parameters<typeof openPage>[1]): Promise<OpenPage> {
  const site = await bundlePage({ main: "tests/ui/harness.ts" });
  return openPage(await startServer(site, "127.0.0.1", 0), options);
}

/** Gives a function that runs a step of a test on a freshly loaded page, which must log no error. */
export function pageSteps(
  test: Deno.TestContext,
  { page, errors }: OpenPage,
): (name: string, run: () => Promise<void>) => Promise<boolean> {
  return (name, run) =>
    test.step(name, async () => {
      await page.evaluate(() => localStorage.clear());
      await page.reload();
      await run();
      assertEquals(errors.splice(0), []);
    });
}

export function step(page: Page, seconds = 0): Promise<Intent> {
  return page.evaluate((seconds) => harness.step(seconds), seconds);
}

/** The calls that the shell has made to the game since this was last asked. */
export function takeCalls(page: Page): Promise<string[]> {
  return page.evaluate(() => harness.calls.splice(0));
}

export function isPaused(page: Page): Promise<boolean> {
  return page.evaluate(() => harness.shell.paused);
}

export function focusedText(page: Page): Promise<string | undefined> {
  return page.evaluate(() => document.activeElement?.closest(".item")?.firstChild?.textContent ?? undefined);
}

/** Plugs in a standard gamepad in this state, or with null unplugs it, and runs a frame. */
export function setPad(
  page: Page,
  state: { axes?: number[]; down?: number[] } | null,
  seconds = 0,
): Promise<Intent> {
  return page.evaluate(({ state, seconds }) => {
    const buttons = Array.from(
      { length: 17 },
      (_, index) => ({ pressed: state?.down?.includes(index) ?? false }),
    );
    const pad = state && { connected: true, mapping: "standard", axes: state.axes ?? [0, 0, 0, 0], buttons };
    Object.assign(navigator, { getGamepads: () => [null, pad] });
    return harness.step(seconds);
  }, { state, seconds });
}

/** Runs a frame of a quest that is under way, with these changes. */
export async function showQuest(page: Page, changes: Partial<QuestStatus>): Promise<void> {
  const quest: QuestStatus = {
    health: 5,
    maxHealth: 5,
    objective: "Light the beacon",
    target: [0, 0, -20],
    distance: 20,
    beaconsLit: 0,
    beaconCount: 3,
    seconds: 0,
    outcome: "playing",
    ...changes,
  };
  await page.evaluate((quest) => harness.frame.quest = quest, quest);
  await step(page);
}
