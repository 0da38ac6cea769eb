import { assert, assertEquals } from "@std/assert";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { PROJECT_ROOT } from "./support/requirements.ts";

const SOURCE = join(PROJECT_ROOT, "src");

/** By module under src/, the modules that it imports, types and lazy imports included. */
const IMPORTS = new Map(
  readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".ts")).map(
    (path) => {
      const name = path.replaceAll("\\", "/");
      const found = readFileSync(join(SOURCE, path), "utf8").matchAll(
        /(?:from |import\(?\s*)"(\.[^"]*?)(?:\.ts)?"/g,
      );
      return [name, [...found].map(([, target]) => `${posix.join(posix.dirname(name), target)}.ts`)];
    },
  ),
);

/** The folders that each may import, besides itself. Modules at the top of src/ are `.`. */
const ALLOWED: Record<string, string[]> = {
  collision: [],
  protocol: ["collision"],
  worker: ["protocol", "collision"],
  game: ["protocol", "collision"],
  render: ["protocol"],
  input: ["protocol", "game"],
  play: ["protocol", "collision", "game", "input", "render", "."],
  ui: ["protocol", "collision", "game", "input", "render", "play", "."],
  ".": ["protocol", "collision", "game", "input", "render", "play", "ui"],
};

const folderOf = (path: string) => path.includes("/") ? path.split("/")[0] : ".";

Deno.test("imports point one way, and only messages reach the worker", () => {
  assert(IMPORTS.get("mod.ts")!.includes("protocol/runtime.ts"));
  const strays = [...IMPORTS].flatMap(([path, targets]) =>
    targets.filter((target) => ![folderOf(path), ...ALLOWED[folderOf(path)]].includes(folderOf(target)))
      .map((target) => `${path} imports ${target}`)
  );
  assertEquals(strays, []);
});

Deno.test("no module imports itself, however indirectly", () => {
  const done = new Set<string>();
  function visit(path: string, trail: string[]): void {
    assert(!trail.includes(path), [...trail.slice(trail.indexOf(path)), path].join(" -> "));
    if (done.has(path)) return;
    for (const target of IMPORTS.get(path) ?? []) visit(target, [...trail, path]);
    done.add(path);
  }
  for (const path of IMPORTS.keys()) visit(path, []);
});

Deno.test("the rules use no DOM, GL, clock or unseeded chance", () => {
  for (const path of [...IMPORTS.keys()].filter((path) => /^(game|collision)\//.test(path))) {
    const code = readFileSync(join(SOURCE, path), "utf8");
    assertEquals(
      code.match(/\b(document\.\w|performance\.now|Date\.now|Math\.random|setTimeout|twgl)/g),
      null,
      path,
    );
  }
});
