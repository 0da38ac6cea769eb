import { assert, assertEquals, assertMatch, assertNotEquals, assertRejects } from "@std/assert";
import { request } from "node:http";
import { join } from "node:path";
import { SITE_FILE, type SiteManifest } from "../../src/ui/site.ts";
import { loadModel } from "../../src/worker/import/load_model.ts";
import { openFiles } from "../../src/worker/import/open_files.ts";
import { startServer } from "../../tools/site/server.ts";
import { serveGame } from "../support/game_page.ts";
import { MODELS, testWith } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";

/** A model of one triangle, whose vertices are in the file at `uri`. */
function triangle(uri: string): string {
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{
      bufferView: 0,
      componentType: 5126,
      count: 3,
      type: "VEC3",
      min: [0, 0, 0],
      max: [1, 0, 1],
    }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri, byteLength: 36 }],
  });
}
const VERTICES = new Uint8Array(Float32Array.of(0, 0, 0, 0, 0, 1, 1, 0, 0).buffer);

/** Sends the path as it is; `fetch` would resolve its dots first. */
function statusOf(url: string, path: string, method = "GET"): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    request(url, { path, method, agent: false }, (response) => {
      response.resume().on("end", () => resolve(response.statusCode));
    }).on("error", reject).end();
  });
}

async function manifestAt(url: string): Promise<SiteManifest> {
  return await (await fetch(url + SITE_FILE)).json();
}

Deno.test("the server gives out the page and what the named models refer to, and nothing else", async () => {
  using folder = scratchFolder({
    "maps/my level.gltf": triangle("..\\data\\Замок 100%.BIN"),
    "data/замок 100%.bin": VERTICES,
    "maps/notes.txt": "private",
  });
  const { url, close } = await serveGame(["--level", "maps/my level.gltf"], folder.path);
  try {
    assertMatch(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
    const page = await fetch(`${url}?tuning=classic`);
    assertMatch(await page.text(), /<canvas/);
    assertEquals(page.headers.get("cross-origin-embedder-policy"), "require-corp");

    const { files, hero, sword, level } = await manifestAt(url);
    assertEquals([hero, sword, level], [[], null, "level/maps/my level.gltf"]);
    const usersFiles = Object.keys(files).filter((path) => !path.startsWith("assets/"));
    assertEquals(usersFiles, [level, "level/data/Замок 100%.BIN"]);
    const table = Object.fromEntries(Object.entries(files).map(([path, file]) => [path, url + file]));
    assertEquals((await loadModel(openFiles(table, () => {}), level!)).warnings, []);

    for (const path of ["main.js", "worker.js", "style.css", ...Object.values(files)]) {
      assertEquals(await statusOf(url, `/${path}`), 200, path);
    }
    for (
      const path of [
        "/deno.json",
        "/src/main.ts",
        "/assets/",
        "/models/notes.txt",
        "/assets/../deno.json",
        "/%",
      ]
    ) {
      assertEquals(await statusOf(url, path), 404, path);
    }
    assertEquals(await statusOf(url, "/", "POST"), 405);

    const tag = (await fetch(`${url}worker.js`, { method: "HEAD" })).headers.get("etag")!;
    const again = (path: string) => fetch(url + path, { method: "HEAD", headers: { "if-none-match": tag } });
    assertEquals([(await again("worker.js")).status, (await again("main.js")).status], [304, 200]);
  } finally {
    await close();
  }
});

testWith(
  ["corpus"],
  "a hero and a sword are served with their sidecars, and without their paths",
  async () => {
    const { url, close } = await serveGame(
      ["--hero", "mixamo.gltf", "--sword", "sword.gltf"],
      join(MODELS, "mixamo-hero"),
    );
    const { files, hero, sword } = await manifestAt(url).finally(close);
    assertEquals([hero, sword], [["hero/mixamo.gltf"], "hero/sword.gltf"]);
    assertEquals(
      Object.keys(files).filter((path) => !path.startsWith("assets/")).sort(),
      ["mixamo.bin", "mixamo.gltf", "sword.bin", "sword.gltf", "sword2_final_cm.jpg"].map((name) =>
        `hero/${name}`
      ),
    );
  },
);

Deno.test("a bad argument or file ends the command with one line, before anything is served", async () => {
  using folder = scratchFolder({ "empty.glb": "", "lost.gltf": triangle("lost.bin") });
  const cases: [string[], RegExp][] = [
    [["--port", "80x"], /--port: expected a whole number from 0 to 65535, found "80x"/],
    [["--heor", "a.glb"], /--heor: unknown option/],
    [["--hero"], /--hero: expected a value/],
    [["--hero", "absent.glb"], /absent\.glb: /],
    [["--sword", "empty.glb"], /empty\.glb: .*empty/],
    [["--level", "lost.gltf"], /lost\.gltf: .*lost\.bin/],
  ];
  for (const [args, reason] of cases) {
    const { message } = await assertRejects(
      async () => (await serveGame(args, folder.path)).close(),
      Error,
      "code 1:",
    );
    assertMatch(message, reason);
    assert(!message.trim().includes("\n"), message);
  }
});

Deno.test("a busy port is an error if it was asked for, and is passed over if not", async () => {
  const first = await startServer(new Map());
  const second = await startServer(new Map());
  try {
    assertNotEquals(second.url, first.url);
    const { port } = new URL(first.url);
    await assertRejects(() => startServer(new Map(), "127.0.0.1", Number(port)), Error, `${port} is in use`);
  } finally {
    await Promise.all([first.close(), second.close()]);
  }
});

Deno.test("a name is found however a browser escapes it", async () => {
  const { url, close } = await startServer(new Map([["models/sir knight+1.bin", VERTICES]]), "127.0.0.1", 0);
  try {
    assertEquals(await statusOf(url, "/models/sir%20knight+1.bin"), 200);
    assertEquals(await statusOf(url, "/models/sir%20knight%2B1.bin"), 200);
    assertEquals(await statusOf(url, "/models/sir%knight"), 404);
  } finally {
    await close();
  }
});
