import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

/** A line's indentation, and the rest of it if that is a comment. */
const UNREAD = /^ *(\/\/.*\n)?/gm;

/** Leaves out the shaders' comments and indentation. They are in strings, where a minifier does not look. */
export const minifiedShaders: Plugin = {
  name: "minified shaders",
  setup({ onLoad, initialOptions }): void {
    if (!initialOptions.minify) return;
    onLoad({ filter: /render[\\/]shaders[\\/]\w+\.ts$/ }, async ({ path }) => ({
      loader: "ts",
      contents: (await readFile(path, "utf8")).replace(UNREAD, ""),
    }));
  },
};
