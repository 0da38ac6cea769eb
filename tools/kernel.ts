// Compiles the AssemblyScript kernel into a module that needs no build step to import.
import { fileURLToPath } from "node:url";
import * as asc from "assemblyscript/asc";
import { runCommand } from "./cli.ts";

const FOLDER = fileURLToPath(new URL("../src/worker/kernel/", import.meta.url));
const FLAGS =
  "-O3 --noAssert --converge --disableWarning --enable simd --runtime minimal --use abort= --outFile kernel.wasm";

async function compile(): Promise<string> {
  let binary = new Uint8Array();
  const { error, stderr } = await asc.main(["assembly/main.ts", "--baseDir", FOLDER, ...FLAGS.split(" ")], {
    writeFile(_name: string, contents: Uint8Array | string): void {
      binary = new Uint8Array(contents as Uint8Array);
    },
  });
  if (error) throw new Error(stderr.toString());
  const header = "// Generated from assembly/ by `deno task kernel`.";
  return `${header}\nexport const KERNEL_BASE64: string =\n  "${binary.toBase64()}";\n`;
}

await runCommand({
  help: `Usage: deno task kernel [--check]

Compiles src/worker/kernel/assembly into src/worker/kernel/binary.ts.

  --check   Write nothing, and fail if binary.ts does not match its source`,
  options: { check: { type: "boolean" } },
}, async ({ values }) => {
  const path = `${FOLDER}binary.ts`;
  const compiled = await compile();
  if (!values.check) return Deno.writeTextFile(path, compiled);
  if (await Deno.readTextFile(path) !== compiled) {
    throw new Error(`${path}: out of date; run \`deno task kernel\``);
  }
});
