// The package under Node and Deno.
import { assertEquals, assertMatch } from "@std/assert";
import * as esbuild from "esbuild";
import { join } from "node:path";
import { run, writeFiles } from "./install.ts";
import { assertFindings, probeFiles, program } from "./probe.ts";
import type { Steps } from "./visit.ts";

/** It never disposes of its runtime, and must end all the same. */
function serverProject(alone: string): string {
  return writeFiles(join(alone, "server"), {
    ...probeFiles("100% модели #1/"),
    "probe.js": program("probe.js"),
    "main.js": `import { startProbe } from "./probe.js";
      const knight = new URL(import.meta.resolve("footwork/assets/hero.glb"));
      const probe = startProbe("100% модели #1/", knight, { sameThread: process.argv[2] === "same" });
      const [first, borrower, formats] = [await probe.knight(), await probe.borrower(), await probe.formats()];
      console.log(JSON.stringify({ knight: first, borrower, formats }));`,
  });
}

const evaluate = (folder: string, script: string, ...flags: string[]): Promise<string> =>
  run(folder, "node", ...flags, "--input-type=module", "--eval", script);

export const SERVER_STEPS: Steps = {
  async "Node poses on paths and file URLs in a worker, and then exits"({ alone }): Promise<void> {
    await assertFindings(JSON.parse(await run(serverProject(alone), "node", "main.js")));
  },

  async "Node poses on the calling thread, even when it is bundled"({ alone }): Promise<void> {
    const folder = serverProject(alone);
    await esbuild.build({
      absWorkingDir: folder,
      entryPoints: ["main.js"],
      outfile: "bundled.js",
      bundle: true,
      platform: "node",
      format: "esm",
    }).finally(esbuild.stop);
    for (const script of ["main.js", "bundled.js"]) {
      await assertFindings(JSON.parse(await run(folder, "node", script, "same")), true);
    }
  },

  async "Node reads a table of Blobs and paths, borrows for it, and names a path that it lacks"({ alone }) {
    const script = `import { openAsBlob } from "node:fs";
      import { DEFAULT_LIBRARY, Runtime } from "footwork";
      const runtime = new Runtime(), path = "100% модели #1/draco.glb";
      for (const file of [path, new Blob([await (await openAsBlob(path)).arrayBuffer()])]) {
        const source = { paths: ["a.glb"], library: DEFAULT_LIBRARY };
        console.log((await runtime.loadHero(source, { files: { "a.glb": file } })).model.hero.roles.run.clip);
      }
      await runtime.load("нет.glb").catch(({ message }) => console.log(message));`;
    const folder = serverProject(alone);
    assertEquals(await evaluate(folder, script), `Run\nRun\n${folder}/нет.glb: no such file\n`);
  },

  async "Deno runs it unbundled, with its own worker or with footwork/worker"({ alone }): Promise<void> {
    writeFiles(alone, {
      "unbundled.ts": `import { Runtime } from "footwork";
        const worker = () => new Worker(import.meta.resolve("footwork/worker"), { type: "module" });
        for (const runtime of [new Runtime(), new Runtime({ worker })]) {
          console.log((await runtime.load(import.meta.resolve("./mine.glb"))).joints.length + " joints");
          runtime.dispose();
        }`,
    });
    const printed = await run(alone, Deno.execPath(), "run", "--check", "--allow-read", "unbundled.ts");
    assertEquals(printed, "19 joints\n19 joints\n");
  },

  async "importing it touches no DOM, whichever build a server takes"({ alone }): Promise<void> {
    const script = `for (const name of ["window", "document", "navigator", "location", "self", "Worker"]) {
        Object.defineProperty(globalThis, name, { get: () => void console.log(name) });
      }
      const { createMotor } = await import("footwork");
      await import("footwork/draw");
      console.log(createMotor().grounded, import.meta.resolve("footwork"));`;
    assertMatch(await evaluate(alone, script), /^false \S+\/server\/mod.js\n$/);
    assertMatch(await evaluate(alone, script, "--conditions=browser"), /^false \S+\/library\/mod.js\n$/);
  },
};
