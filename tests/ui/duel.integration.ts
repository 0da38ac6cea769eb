import { assertEquals, assertMatch } from "@std/assert";
import { join } from "node:path";
import { drop } from "../support/drops.ts";
import { openGame } from "../support/game_page.ts";
import { MODELS, testWith } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { afterPoses, snapshot, takeToast, whenLoaded } from "./running_page.ts";

testWith(
  ["browser", "corpus"],
  "the keep takes a dropped swordsman, and tells of an old replay",
  async () => {
    await using game = await openGame([], { viewport: { width: 480, height: 400 } });
    using folder = scratchFolder({ "old.json": `{ "version": 1, "steps": [{ "seconds": 0.1 }] }` });
    const { page } = game;
    page.setDefaultTimeout(120_000);
    await whenLoaded(page);
    const bones = Object.keys((await snapshot(page)).bones);

    await drop(page, [join(MODELS, "kaykit-knight/Knight.glb")]);
    await page.getByText("Fight him instead").dispatchEvent("click");
    assertEquals(await takeToast(page, "info"), "The swordsmen are now Knight.glb");
    await afterPoses(page);
    assertEquals(Object.keys((await snapshot(page)).bones), bones);

    await drop(page, [join(folder.path, "old.json")]);
    assertMatch(await page.getByText("earlier rules").innerText(), /^This replay was recorded/);
    assertEquals(game.errors, []);
  },
);
