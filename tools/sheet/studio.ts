// A browser that draws sheets. One page serves for them all, so that shaders are compiled once.
import { Buffer } from "node:buffer";
import { decodeText } from "../../src/protocol/text.ts";
import { SITE_FILE, type SiteManifest } from "../../src/ui/site.ts";
import { launchBrowser } from "../../tests/support/browser.ts";
import { BROWSER } from "../../tests/support/requirements.ts";
import type { ModelPaths } from "../cli.ts";
import { bundle } from "../site/bundle.ts";
import { modelSite } from "../site/models.ts";
import { WORKER_ENTRY } from "../site/page.ts";
import { startServer } from "../site/server.ts";
import { bytesOf, type Site } from "../site/site.ts";
import type { Film } from "./filmstrip.ts";
import type { SheetPage } from "./page.ts";

declare const sheetPage: SheetPage;

const HTML = `<!doctype html><canvas></canvas><script type="module" src="sheet.js"></script>`;

export interface Studio extends AsyncDisposable {
  /** `clips` may be a film. With none, it shows every role. */
  drawSheet(
    paths: ModelPaths,
    clips: string[] | Film,
  ): Promise<{ png: Uint8Array; warnings: readonly string[] }>;
}

export async function openStudio(): Promise<Studio> {
  if (!BROWSER) throw new Error("There is no browser: put Chromium or Chrome on PATH, or set CHROME_PATH");
  const site: Site = new Map([
    ["index.html", new TextEncoder().encode(HTML)],
    ...await bundle({ sheet: "tools/sheet/page.ts", ...WORKER_ENTRY }, { chunkNames: "[name]-[hash]" }),
  ]);
  await using stack = new AsyncDisposableStack();
  const server = stack.adopt(await startServer(site, undefined, 0), (server) => server.close());
  const browser = stack.adopt(await launchBrowser(), (browser) => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url);
  const opened = stack.move();

  return {
    async drawSheet(paths, clips): ReturnType<Studio["drawSheet"]> {
      for (const [url, entry] of await modelSite(paths)) site.set(url, entry);
      const manifest: SiteManifest = JSON.parse(decodeText(await bytesOf(site.get(SITE_FILE)!)));
      // Playwright would add a stack and a prefix to an error that was thrown.
      const drawn = await page.evaluate(
        ([manifest, clips]) => sheetPage.draw(manifest, clips).catch((error: Error) => error.message),
        [manifest, clips] as const,
      );
      if (typeof drawn === "string") throw new Error(drawn);
      return { png: Buffer.from(drawn.dataUrl.split(",")[1], "base64"), warnings: drawn.warnings };
    },
    [Symbol.asyncDispose]: () => opened.disposeAsync(),
  };
}
