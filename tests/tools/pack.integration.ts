// The package as its users meet it. It is packed and installed once, for the steps in pack/.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { folderSite } from "../../tools/site/site.ts";
import { launchBrowser } from "../support/browser.ts";
import { MODELS, PROJECT_ROOT, testWith } from "../support/requirements.ts";
import { scratchFolder } from "../support/scratch_folder.ts";
import { BUNDLER_STEPS } from "./pack/bundlers.ts";
import { COMMAND_STEPS } from "./pack/command.ts";
import { install } from "./pack/install.ts";
import { MANUAL_STEPS } from "./pack/manuals.ts";
import { NEIGHBOUR_STEPS } from "./pack/neighbours.ts";
import { SERVER_STEPS } from "./pack/servers.ts";
import type { Steps } from "./pack/visit.ts";

const STEPS: Steps = {
  "it comes alone, with the licences of what it bundles and no path of where it was built"({ alone }): void {
    const installed = readdirSync(join(alone, "node_modules")).filter((name) => !name.startsWith("."));
    assertEquals(installed, ["footwork"]);
    const packed = join(alone, "node_modules/footwork/packed");
    const notices = readFileSync(join(packed, "NOTICES.txt"), "utf8");
    assertMatch(notices, /gl-matrix .*twgl\.js .*Permission/s);
    assertMatch(notices, /Basis Universal .*\s+Apache License/);
    assertMatch(notices, /draco3dgltf .*\s+Apache License/);
    for (const [path, file] of folderSite(packed)) {
      assert(!readFileSync(file as string).includes("/footwork-"), path);
    }
  },
  ...COMMAND_STEPS,
  ...MANUAL_STEPS,
  ...BUNDLER_STEPS,
  ...NEIGHBOUR_STEPS,
  ...SERVER_STEPS,
};

testWith(
  ["browser", "corpus", "wild", "npm"],
  "the tarball gives the game and the library",
  async ({ step }) => {
    using scratch = scratchFolder();
    const installed = await install(scratch.path);
    copyFileSync(join(MODELS, "compressed/CesiumMan-draco.glb"), join(installed.alone, "mine.glb"));
    await using browser = await launchBrowser();
    for (const [name, check] of Object.entries(STEPS)) {
      await step(
        name,
        () => check({ ...installed, browser }),
      );
    }
  },
);

Deno.test("what the package runs on a server uses no built-in that Node 20 lacks, on any path", () => {
  const { options } = ts.convertCompilerOptionsFromJson({
    // Node 20 has all of ES2023 and well-formed strings.
    lib: ["es2023", "es2024.string", "dom"],
    types: ["node"],
    typeRoots: ["node_modules/@types"],
    module: "preserve",
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  }, PROJECT_ROOT);
  const entries = [
    "tools/bin.ts",
    "src/mod.ts",
    "tools/pack/hosts/server.ts",
    "tools/pack/worker/server_worker.ts",
  ].map((path) => join(PROJECT_ROOT, path));
  const faults = ts.createProgram(entries, options).getSemanticDiagnostics()
    .map(({ file, messageText }) =>
      `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`
    );
  assertEquals(faults.filter((fault) => !/draco3dgltf\/|libs\/basis\/|clips\.glb/.test(fault)), []);
});
