import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startServer } from "../../tools/site/server.ts";
import { folderSite } from "../../tools/site/site.ts";
import { openPage } from "../support/game_page.ts";
import { PROJECT_ROOT, testWith } from "../support/requirements.ts";

const FOLDER = "games/keep/";

testWith(["browser"], "the built game plays under a sub-path, from at most 1 MB gzipped", async () => {
  const { status, stdout, stderr } = spawnSync(Deno.execPath(), ["task", "build"], {
    cwd: PROJECT_ROOT,
    encoding: "utf8",
  });
  assertEquals(status, 0, stderr);
  const kilobytes = Number(/([\d.]+) kB +First playable frame/.exec(stdout)?.[1]);
  assertGreater(kilobytes, 0);
  assertLess(kilobytes, 1000);

  const site = folderSite(join(PROJECT_ROOT, "dist"), FOLDER);
  for (const [path, file] of site) {
    assert(!readFileSync(file as string).includes(PROJECT_ROOT), `${path} holds a path on this computer`);
  }

  const asked = new Set<string>(), get = site.get.bind(site);
  site.get = (path) => (asked.add(path.slice(FOLDER.length)), get(path));

  await using opened = await openPage(await startServer(site, "127.0.0.1", 0), {
    query: `${FOLDER}index.html`,
  });
  await opened.page.waitForFunction("globalThis.footwork?.snapshot()", null, { timeout: 120_000 });
  assertEquals(opened.errors, []);

  // The figure leaves out nothing that the page has asked for, but the map, which play does not wait for.
  const uncounted = [...asked].filter((path) => stdout.includes(`${path} (on demand)`));
  assertEquals(uncounted.filter((path) => !path.includes("keep_ways")), []);
  assert(asked.has("worker.js"));
});
