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

Deno.test("a misspelt hero file is not taken for a replay, nor a misspelt replay for a hero file", async () => {
  const found = async (name: string, text: string) => (await findReplay({ [name]: new Blob([text]) }))?.name;
  assertEquals(await found("a.json", '{ "version": 1, "modle": "a.glb" }'), undefined);
  assertEquals(await found("a.json", '{ "version": 1, "roles": {} }'), undefined);
  assertEquals(await found("a.hero.json", "{ model: "), undefined);
  assertEquals(await found("a.json", '{ "version": 1, "step": [] }'), "a.json");
});
