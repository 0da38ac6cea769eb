import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

const PURE = "/* @__PURE__ */";
/** A function that is made by another, such as each of the primitives. */
const MADE_FUNCTION = /^(const \w+ =) (?=create\w+Func\(|wrapCallbackFnToAsyncFn\()/gm;
/** A table of setters that is declared empty, whatever lies between, and the lines that fill it. */
const TABLE = /^const (typeMap|attrTypeMap) = \{\};\n([^]*?)((?:^\1\[.*\n)+)/gm;

/** Says that what twgl makes as it loads has no side effects. Otherwise esbuild keeps it all, which doubles twgl. */
export const twglWithoutUnused: Plugin = {
  name: "twgl without what is unused",
  setup: ({ onLoad }) =>
    onLoad({ filter: /twgl-full\.module\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8"))
        .replace(MADE_FUNCTION, `$1 ${PURE} `)
        .replace(TABLE, `$2const $1 = ${PURE} (($1) => {\n$3return $1;\n})({});\n`),
    })),
};
