// The worker's scripts as modules that any bundler will carry. Each holds one script as text, and gives a blob URL
// of it. It imports the modules of the scripts that its own imports, so their URLs are there to be written in.
import { posix } from "node:path";

/** The script whose `importChunk` takes the place of `import()`. */
const CHUNK_LOADER = "chunks.js";

/** A script's path in minified code: after `import(`, `import` or `from`. */
const SPECIFIER = /\b(import\(|import|from)"(\.\.?\/[^"]+\.js)"/g;

export interface Embedded {
  /** By file name. */
  modules: Map<string, Uint8Array>;
  /** The names of the scripts that are asked for at run time. */
  onDemand: string[];
}

/** Embeds the `entries` among `scripts`, which are by relative URL, and all that they import. */
export function embed(scripts: Map<string, Uint8Array>, entries: string[]): Embedded {
  const onDemand = new Set([...entries, CHUNK_LOADER]), reached = new Set(onDemand);
  const modules = new Map<string, Uint8Array>();

  for (const path of reached) {
    const code = new TextDecoder().decode(scripts.get(path));
    const imports: string[] = [], parts: string[] = [];
    const text = (piece: string): number => parts.push(JSON.stringify(piece));
    const urlOf = (script: string): void => {
      parts.push(`url${imports.length}`);
      imports.push(`import url${imports.length} from "./${posix.basename(script)}";\n`);
    };

    let at = 0, needsLoader = false;
    for (const { 0: whole, 1: keyword, 2: specifier, index } of code.matchAll(SPECIFIER)) {
      const script = posix.join(posix.dirname(path), specifier);
      if (!scripts.has(script)) continue;
      reached.add(script);
      if (keyword === "import(") {
        needsLoader = true;
        onDemand.add(script);
        text(`${code.slice(at, index)}importChunk("${posix.basename(script)}"`);
        at = index + whole.length;
      } else {
        text(`${code.slice(at, index)}${keyword}"`);
        urlOf(script);
        at = index + whole.length - '"'.length;
      }
    }
    text(code.slice(at));
    if (needsLoader) {
      text('\nimport{importChunk}from"');
      urlOf(CHUNK_LOADER);
      text('";');
    }

    const blob = `new Blob([${parts.join(", ")}], { type: "text/javascript" })`;
    modules.set(
      posix.basename(path),
      new TextEncoder().encode(`${imports.join("")}export default URL.createObjectURL(${blob});\n`),
    );
  }
  return { modules, onDemand: [...onDemand].map((path) => posix.basename(path)) };
}
