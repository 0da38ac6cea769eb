// Packs a copy of the project, and installs the tarball as users would.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PROJECT_ROOT } from "../../support/requirements.ts";
import { scratchFolder } from "../../support/scratch_folder.ts";

const SOURCES = ["assets", "docs", "src", "tools", "deno.json", "deno.lock", "package.json", ".gitignore"];

/** Each major version of Vite that we support. */
const NEIGHBOURS = [
  ...["vite6@npm:vite@6.4.6", "vite7@npm:vite@7.3.8", "vite8@npm:vite@8.4.6", "webpack@5.114.4"],
  ...["three@0.188.0", "react@19.3.1", "react-dom@19.3.1", "@react-three/fiber@9.8.2"],
  ...["@types/three@0.188.0", "@types/react@19.3.4", "@types/react-dom@19.3.0"],
];

const INSTALL = ["install", "--no-audit", "--no-fund", "--prefer-offline", "--prefix", "."];

export interface Installed {
  /** A project that has the package and nothing else. */
  alone: string;
  /** One that has bundlers, three.js and React too. Each of its folders is a project that finds them. */
  beside: string;
}

/** Resolves to what a program printed. It rejects if the program fails, or has not ended after five minutes. */
export function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const options = { cwd, env: { ...Deno.env.toObject(), INIT_CWD: cwd }, timeout: 300_000 };
  return new Promise((resolve, reject) =>
    execFile(
      program,
      args,
      options,
      (error, stdout) => error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    )
  );
}

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>): string {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

export async function install(folder: string): Promise<Installed> {
  const [alone, beside] = ["alone", "beside"].map((name) =>
    writeFiles(join(folder, name), { "package.json": '{ "type": "module" }' })
  );
  using copy = scratchFolder();
  for (const name of SOURCES) cpSync(join(PROJECT_ROOT, name), join(copy.path, name), { recursive: true });
  const [tarball] = await Promise.all([
    run(copy.path, "npm", "pack", "--silent"),
    run(beside, "npm", ...INSTALL, "--save-exact", ...NEIGHBOURS),
  ]);
  for (const project of [alone, beside]) {
    await run(project, "npm", ...INSTALL, join(copy.path, tarball.trim()));
  }
  return { alone, beside };
}
