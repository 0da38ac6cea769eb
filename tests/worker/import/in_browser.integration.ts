import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "node:path";
import type { Page } from "playwright-core";
import type * as library from "../../../src/mod.ts";
import { loadModel } from "../../../src/worker/import/load_model.ts";
import { diskFiles } from "../../../tools/disk_files.ts";
import { bundlePage, WORKER_ENTRY } from "../../../tools/site/page.ts";
import { launchBrowser } from "../../support/browser.ts";
import { MODELS, testWith } from "../../support/requirements.ts";
import { GltfBuilder, pngHeader } from "./gltf/gltf_builder.ts";

declare const Runtime: typeof library.Runtime;

const PAGE = '<!doctype html><script type="module" src="page.js"></script>';
const SUB_PATH = "/some/deep%20path/";

interface Loaded {
  firstPositions: number[][];
  imageWidths: (number | undefined)[];
  warnings: readonly string[];
}

function loadInWorker(page: Page, path: string): Promise<Loaded> {
  return page.evaluate(async (path) => {
    const runtime = new Runtime();
    const { appearance, warnings } = await runtime.load(path);
    runtime.dispose();
    return {
      firstPositions: appearance.geometries.map((geometry) => [...geometry.positions.subarray(0, 30)]),
      imageWidths: appearance.images.map(({ bitmap }) => bitmap?.width),
      warnings,
    };
  }, path);
}

testWith(
  ["browser", "corpus"],
  "a bundled worker under a sub-path fetches a decoder only for a file that needs it",
  async () => {
    const broken = new GltfBuilder();
    broken.texturedNode("broken.png");
    const served = new Map([
      ...await bundlePage({ page: "tests/worker/import/in_browser.page.ts", ...WORKER_ENTRY }),
      [
        "broken.glb",
        broken.glb(),
      ],
      [
        "broken.png",
        pngHeader(),
      ],
    ]);
    const decoders = new Set<string>();
    const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen: () => {} }, async (request) => {
      const [, path] = new URL(request.url).pathname.split(SUB_PATH);
      if (path === "") return new Response(PAGE, { headers: { "content-type": "text/html" } });
      const body = path && (served.get(path) ?? await diskFiles.read(join(MODELS, path)));
      if (!(body instanceof Uint8Array)) return new Response(null, { status: 404 });
      const decoder = /^chunks\/(draco|meshopt)/.exec(path);
      if (decoder) decoders.add(decoder[1]);
      const type = path.endsWith(".js") ? "text/javascript" : "application/octet-stream";
      return new Response(body as Uint8Array<ArrayBuffer>, {
        headers: { "content-type": type, "cache-control": "no-store" },
      });
    });
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${server.addr.port}${SUB_PATH}`);
      const needs = {
        "kenney-platformer/character.glb": [],
        "sketchfab-fox/fox.glb": ["draco"],
        "compressed/Knight-meshopt.glb": ["meshopt"],
      };
      for (const [path, needed] of Object.entries(needs)) {
        decoders.clear();
        const { firstPositions, imageWidths, warnings } = await loadInWorker(page, path);
        const { geometries, images } = (await loadModel(diskFiles, join(MODELS, path))).appearance;
        assertEquals(firstPositions, geometries.map((geometry) => [...geometry.positions.subarray(0, 30)]));
        assertEquals([[...decoders], warnings, imageWidths.length], [needed, [], images.length]);
        assert(images.length > 0 && imageWidths.every(Boolean));
      }
      const { imageWidths, warnings } = await loadInWorker(page, "broken.glb");
      assertEquals(imageWidths, [undefined]);
      assertStringIncludes(warnings[0], '"broken.png" cannot be decoded');
    } finally {
      await browser.close();
      await server.shutdown();
    }
  },
);
