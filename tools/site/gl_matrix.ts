import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

const IMPORT = /^import \{([^}]*)\} from "gl-matrix";/gm;

/**
 * Imports each of gl-matrix's modules by itself. Through the package's index, esbuild keeps every function of a
 * module of which one is used.
 */
export const glMatrixByModule: Plugin = {
  name: "gl-matrix by module",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/, namespace: "file" }, async ({ path }) => ({
      loader: "ts",
      contents: (await readFile(path, "utf8")).replace(IMPORT, (whole, list: string) => {
        const names = list.split(",").map((name) => name.trim()).filter((name) =>
          name && !name.startsWith("type ")
        );
        if (!names.every((name) => /^(vec|mat|quat)\w*$/.test(name))) return whole;
        return names.map((name) => `import * as ${name} from "gl-matrix/esm/${name}.js";`).join("");
      }),
    })),
};
