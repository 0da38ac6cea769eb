import { assertEquals, assertRejects } from "@std/assert";
import { findReplay } from "../../src/ui/file_drop.ts";

const REPLAY = new Blob(['{ "steps": [] }']);
const HERO_TEXT = '{ "model": "a.glb" }';

Deno.test("two replays dropped together are refused as replays", async () => {
  const dropped = () => findReplay({ "a.json": REPLAY, "b.JSON": REPLAY });
  await assertRejects(dropped, Error, "a.json and b.JSON: only one replay");
});

Deno.test("a hero file is not taken for a replay, in UTF-16 either, unless it was picked as one", async () => {
  const utf16 = Uint16Array.from(`\ufeff${HERO_TEXT}`, (letter) => letter.charCodeAt(0));
  for (const hero of [new Blob([HERO_TEXT]), new Blob([utf16])]) {
    assertEquals(await findReplay({ "hero.json": hero }), null);
    assertEquals((await findReplay({ "hero.json": hero }, "replay"))?.name, "hero.json");
  }
  assertEquals((await findReplay({ "a.json": REPLAY }))?.name, "a.json");
  assertEquals(await findReplay({}), null);
});
