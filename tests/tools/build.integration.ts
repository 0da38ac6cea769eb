import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startServer } from "../../tools/site/server.ts";
import { folderSite } from "../../tools/site/site.ts";
import { openPage } from "../support/game_page.ts";
import { PROJECT_ROOT, testWith } from "../support/requirements.ts";

testWith(["browser"], "the built game plays under a sub-path, from at most 1 MB gzipped", async () => {
  const { status, stdout, stderr } = spawnSync(Deno.execPath(), ["task", "build"], {
    cwd: PROJECT_ROOT,
    encoding: "utf8",
  });
  assertEquals(status, 0, stderr);
  const kilobytes = Number(/([\d.]+) kB +First playable frame/.exec(stdout)?.[1]);
  assertGreater(kilobytes, 0);
  assertLess(kilobytes, 1000);

  const site = folderSite(join(PROJECT_ROOT, "dist"), "games/keep/");
  for (const [path, file] of site) {
    assert(!readFileSync(file as string).includes(PROJECT_ROOT), `${path} holds a path on this computer`);
  }

  await using opened = await openPage(await startServer(site, "127.0.0.1", 0), {
    query: "games/keep/index.html",
  });
  await opened.page.waitForFunction("globalThis.footwork?.snapshot()", null, { timeout: 120_000 });
  assertEquals(opened.errors, []);
});
