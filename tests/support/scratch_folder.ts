import { dirname, join } from "node:path";

/** A temporary folder that holds `files`, by path, and is removed when disposed of. */
export function scratchFolder(
  files: Record<string, string | Uint8Array> = {},
): Disposable & { path: string } {
  const path = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "footwork-" }));
  for (const [name, contents] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(path, name)), { recursive: true });
    Deno.writeFileSync(
      join(path, name),
      typeof contents === "string" ? new TextEncoder().encode(contents) : contents,
    );
  }
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
