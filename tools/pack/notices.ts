// The licences of the libraries that are bundled into the package, which ask to go wherever their code does.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "esbuild";

const PACKAGE_FOLDER = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
/** three.js carries the Basis transcoder, which is not under its licence. */
const BASIS_FOLDER = /^.*[\\/]libs[\\/]basis(?=[\\/])/;
const BASIS_HEADING = "Basis Universal transcoder, Copyright Binomial LLC (Apache-2.0)";
/** Draco's package names this licence and lacks its text. TypeScript's has it, with no holder filled in. */
const APACHE_TEXT = new URL("../../node_modules/typescript/LICENSE.txt", import.meta.url);

/** Give `plugin` to each bundle, and then ask for the `text`. */
export function collectNotices(): { plugin: Plugin; text(): string } {
  const folders = new Set<string>();
  const folderOf = (path: string): string => BASIS_FOLDER.exec(path)?.[0] ?? PACKAGE_FOLDER.exec(path)![0];
  return {
    plugin: {
      name: "notices",
      setup: ({ onLoad }) =>
        onLoad({ filter: /node_modules/ }, ({ path }) => void folders.add(folderOf(path))),
    },
    text: () => [...folders].map(noticeOf).sort().join(`\n\n${"-".repeat(80)}\n\n`) + "\n",
  };
}

function noticeOf(folder: string): string {
  if (BASIS_FOLDER.test(`${folder}/`)) {
    return `${BASIS_HEADING}\n\n${readFileSync(APACHE_TEXT, "utf8").trim()}`;
  }
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file)).map(read);
  if (texts.length === 0) {
    if (license !== "Apache-2.0") throw new Error(`${folder}: expected the text of its licence, found none`);
    texts.push(readFileSync(APACHE_TEXT, "utf8").trim());
  }
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}
