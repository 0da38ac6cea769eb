import { assertEquals } from "@std/assert";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { bundle, READABLE } from "../../tools/site/bundle.ts";
import { WORKER_ENTRY } from "../../tools/site/page.ts";
import { startServer } from "../../tools/site/server.ts";
import { folderSite } from "../../tools/site/site.ts";
import { type OpenPage, openPage } from "../support/game_page.ts";
import { MODELS, PROJECT_ROOT, WILD } from "../support/requirements.ts";
import type { Kit } from "./stage.ts";

export interface OpenStage<Given> extends OpenPage {
  /** Runs a function in the page, which must log no error. It can use nothing from the test but its arguments. */
  run<Result, Argument = undefined>(
    work: (kit: Given, argument: Argument) => Result,
    argument?: Argument,
  ): Promise<Awaited<Result>>;
}

/** Serves a script that sets `globalThis.kit`, with the assets and the shared models, and opens it. */
export async function openStage<Given = Kit>(script = "tests/three/stage.ts"): Promise<OpenStage<Given>> {
  const folders = { assets: join(PROJECT_ROOT, "assets"), models: MODELS, wild: WILD };
  const site = new Map([
    ...Object.entries(folders).flatMap(([name, folder]) =>
      existsSync(folder) ? [...folderSite(folder, `${name}/`)] : []
    ),
    ...await bundle({ main: script, ...WORKER_ENTRY }, READABLE),
  ]);
  const html =
    `<!DOCTYPE html><link rel="icon" href="data:,"><body><script type="module" src="main.js"></script>`;
  const opened = await openPage(
    await startServer(site.set("index.html", new TextEncoder().encode(html)), "127.0.0.1", 0),
  );
  await opened.page.waitForFunction("globalThis.kit");
  return {
    ...opened,
    async run(work, argument) {
      const result = await opened.page.evaluate(`(${work})(kit, ${JSON.stringify(argument)})`);
      assertEquals(opened.errors.splice(0), []);
      return result as never;
    },
  };
}
