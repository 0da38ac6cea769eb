import { assertEquals, assertRejects } from "@std/assert";
import { Buffer } from "node:buffer";
import { FileError } from "../../../../src/protocol/file_error.ts";
import { memoryFiles } from "../../../../src/worker/import/files.ts";
import { readHeroFile } from "../../../../src/worker/import/hero/hero_file.ts";
import { loadHero } from "../../../../src/worker/import/hero/load_hero.ts";
import { knightAssets } from "../../../../tools/assets/knight/mod.ts";

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
const read = (text: string): Promise<unknown> =>
  readHeroFile(memoryFiles({ "a/hero.json": encode(text) }), "a/hero.json");

Deno.test("a hero file's paths are from its own folder, with a byte-order mark, CRLF or backslashes", async () => {
  const text =
    '\ufeff{\r\n"version": 1, "model": "me.glb",\r\n"clips": ["moves\\\\run.glb"], "sword": "../s.glb"}\r\n';
  assertEquals(await read(text), {
    version: 1,
    model: "a/me.glb",
    clips: ["a/moves/run.glb"],
    sword: "s.glb",
  });
});

Deno.test("a fault in a hero file is reported with the file, the field and the cause", async () => {
  const withField = (field: string): string => `{ "version": 1, "model": "me.glb", ${field} }`;
  const faults = [
    ["", "the file is empty"],
    ['{\n"version": 1,,', "not valid JSON: line 2, column 14: "],
    ["[]", "expected an object in { }, found a list"],
    ['{ "version": 2, "model": "me.glb" }', '"version": expected 1'],
    ['{ "version": 1 }', `"model": expected a file's name in quotes, found nothing`],
    [withField('"scael": 2'), 'unknown field "scael"'],
    [withField('"__proto__": 2'), 'unknown field "__proto__"'],
    [withField('"scale": 0'), '"scale": expected a number'],
    [withField('"clips": ["a.glb", 3]'), '"clips[1]": expected'],
    [withField('"roles": { "jog": "A" }'), 'unknown field "roles.jog"; expected one of idle, walk'],
    [
      withField('"sockets": { "back": { "position": [1, 2] } }'),
      '"sockets.back.position": expected three numbers',
    ],
  ];
  for (const [text, message] of faults) {
    await assertRejects(() => read(text), FileError, `a/hero.json: ${message}`);
  }
});

Deno.test("a hero file is read in any form of Unicode, and refused at its line in a code page", async () => {
  const text = '{ "version": 1,\n"model": "Ж\ufffd.glb" }';
  const readBytes = (bytes: Uint8Array) => readHeroFile(memoryFiles({ "hero.json": bytes }), "hero.json");
  for (const marked of [text, `\ufeff${text}`]) {
    for (
      const bytes of [encode(marked), Buffer.from(marked, "utf16le"), Buffer.from(marked, "utf16le").swap16()]
    ) {
      assertEquals((await readBytes(bytes)).model, "Ж\ufffd.glb");
    }
  }
  const ansi = Buffer.from('{ "version": 1,\n"model": "héros.glb" }', "latin1");
  await assertRejects(() => readBytes(ansi), FileError, "hero.json: line 2: expected UTF-8");
});

const ASSETS = await knightAssets();

function filesWith(heroFile: object): ReturnType<typeof memoryFiles> {
  const swords = Object.fromEntries(["named.glb", "explicit.glb"].map((name) => [name, ASSETS["sword.glb"]]));
  return memoryFiles({
    ...ASSETS,
    ...swords,
    "hero.json": encode(JSON.stringify({ version: 1, model: "hero.glb", ...heroFile })),
  });
}

Deno.test("an explicit sword wins over a hero file's, which wins over the default", async () => {
  const swordOf = async (heroFile: object, sword?: string): Promise<string | undefined> =>
    (await loadHero(filesWith(heroFile), { paths: ["hero.json"], sword, defaultSword: "sword.glb" })).sword
      ?.model.file;
  assertEquals(await swordOf({}), "sword.glb");
  assertEquals(await swordOf({ sword: "named.glb" }), "named.glb");
  assertEquals(await swordOf({ sword: "named.glb" }, "explicit.glb"), "explicit.glb");
});

Deno.test("live overrides replace a hero file's, and the library is read only if a role is empty", async () => {
  const request = { paths: ["hero.json"], library: "missing.glb" };
  const files = filesWith({ roles: { run: null } });
  const { info, heroFile } = await loadHero(files, { ...request, overrides: { roles: { run: "Sprint" } } });
  assertEquals([info.roles.run?.clip, heroFile.roles], ["Sprint", { run: "Sprint" }]);
  await assertRejects(() => loadHero(files, request), FileError, "missing.glb");
});

Deno.test("a node that a hero file names must exist", async () => {
  const load = (): Promise<unknown> =>
    loadHero(filesWith({ bones: { head: "Skull" } }), { paths: ["hero.json"] });
  await assertRejects(load, FileError, 'hero.json: "bones.head": there is no node "Skull"; there are "');
});
