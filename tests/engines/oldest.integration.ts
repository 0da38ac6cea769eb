// Holds the source, its libraries and its styles to what the oldest supported browsers have, by MDN's data.
import { assert, assertEquals } from "@std/assert";
import * as esbuild from "esbuild";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { bundlePage } from "../../tools/site/page.ts";
import { PROJECT_ROOT } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { isTooNew, OLDEST, scriptFeatures, styleFeatures } from "./features.ts";

const EXCUSED = new Set([
  // The code asks for these before it uses them.
  "api.WEBGL_multi_draw.multiDrawElementsInstancedWEBGL",
  "javascript.builtins.Error.captureStackTrace",
  "javascript.builtins.Float16Array",
  "javascript.builtins.Uint8Array.fromBase64",
  // glTF-Transform has these for a type of accessor that the importer refuses.
  "javascript.builtins.DataView.getFloat16",
  "javascript.builtins.DataView.setFloat16",
  // Only a nicety is lost, or a prefixed twin stands in.
  "css.properties.-webkit-tap-highlight-color",
  "css.properties.scrollbar-color",
  "css.properties.scrollbar-width",
  "css.properties.scrollbar-width.thin",
  "css.properties.user-select",
]);

/** Safari on a desktop has no touch events, so their listeners are never called there. */
const TOUCH_EVENTS = /^api\.Touch(Event|List)?\b/;

function tooNew(uses: Map<string, string>): string[] {
  return [...uses].filter(([feature]) =>
    isTooNew(feature) && !EXCUSED.has(feature) && !TOUCH_EVENTS.test(feature)
  )
    .map(([feature, file]) => `${feature} in ${basename(file)}: ${isTooNew(feature)}`);
}

Deno.test("The oldest supported browsers have everything that is used", async ({ step }) => {
  const bundled = [...await bundlePage()].flatMap(([name, bytes]) =>
    typeof bytes === "string" ? [] : [[name, new TextDecoder().decode(bytes)]]
  );
  const bundledScripts = bundled.filter(([name]) => name.endsWith(".js"));

  await step("a feature that is too new is found", () => {
    using folder = scratchFolder({
      "new.js": `Promise.withResolvers(new Float16Array(1).at(0), [].values().map((a) => a.isSubsetOf(a)));
        for await (const chunk of new ReadableStream());`,
    });
    const found = [
      ...scriptFeatures([join(folder.path, "new.js")]).keys(),
      ...styleFeatures("a{field-sizing:content}"),
    ];
    assertEquals(found.filter(isTooNew).map((feature) => feature.split(".").at(-1)).sort(), [
      "@@asyncIterator",
      "Float16Array",
      "content",
      "field-sizing",
      "isSubsetOf",
      "map",
      "withResolvers",
    ]);
  });

  await step("in what syntax trees do not show", () => {
    const needs = [
      "api.Worker.Worker.ecmascript_modules",
      "javascript.operators.import.worker_support",
      "webassembly.fixed-width-SIMD",
    ];
    assertEquals(needs.filter(isTooNew), []);
  });

  await step("in the source", () => {
    const files = readdirSync(join(PROJECT_ROOT, "src"), { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".ts") && !path.includes("assembly"));
    const uses = scriptFeatures(files.map((path) => join(PROJECT_ROOT, "src", path)));
    assert(uses.has("api.WebGL2RenderingContext.drawElementsInstanced"));
    assertEquals(tooNew(uses), []);
  });

  await step("in the bundles, with their libraries", () => {
    using folder = scratchFolder(Object.fromEntries(bundledScripts));
    assertEquals(tooNew(scriptFeatures(bundledScripts.map(([name]) => join(folder.path, name)))), []);
  });

  await step("in the styles", () => {
    const [name, css] = bundled.find(([name]) => name.endsWith(".css"))!;
    assertEquals(tooNew(new Map(styleFeatures(css).map((feature) => [feature, name]))), []);
  });

  await step("in the bundles' syntax", async () => {
    const target = Object.entries(OLDEST).map(([browser, version]) => browser + version);
    // esbuild counts these as missing wherever the latest Unicode's scripts are.
    const supported = {
      "regexp-unicode-property-escapes": !isTooNew(
        "javascript.regular_expressions.unicode_character_class_escape",
      ),
    };
    try {
      for (const [name, code] of bundledScripts) {
        const [lowered, kept] = await Promise.all([
          esbuild.transform(code, { target, supported }),
          esbuild.transform(code),
        ]);
        assert(lowered.code === kept.code, `${name} has syntax that ${target} cannot all parse`);
      }
    } finally {
      await esbuild.stop();
    }
  });
});
