import { assert, assertEquals } from "@std/assert";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import ts from "typescript";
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

/** Each may import only from those before it. */
const ORDER = [
  ...["math", "collision", "protocol", "worker", "runtime", "character", "input", "render", "three"],
  ...["mod.ts", "draw.ts", "game", "ui", "devtools", "main.ts"],
];

const folderOf = (path: string) => path.split("/")[0];

/** Each import for which `isStray` holds, between two folders. */
function strays(isStray: (from: string, to: string, target: string) => boolean): string[] {
  return [...IMPORTS].flatMap(([path, targets]) =>
    targets.filter((target) =>
      folderOf(path) !== folderOf(target) && isStray(folderOf(path), folderOf(target), target)
    )
      .map((target) => `${path} imports ${target}`)
  );
}

Deno.test("imports point one way, and only messages reach the worker", () => {
  assert(IMPORTS.get("mod.ts")!.includes("runtime/runtime.ts"));
  assertEquals([...IMPORTS.keys()].filter((path) => !ORDER.includes(folderOf(path))), []);
  assertEquals(strays((from, to) => ORDER.indexOf(to) > ORDER.indexOf(from) || to === "worker"), []);
});

Deno.test("the renderer knows no instances and no rules", () => {
  assertEquals(strays((from, to) => from === "render" && !["math", "protocol"].includes(to)), []);
});

Deno.test("in the worker, importing and animating do not know each other", () => {
  const allowed: Record<string, string[]> = {
    model: [],
    kernel: ["model"],
    animation: ["model", "kernel"],
    import: ["model", "kernel"],
  };
  const partOf = (path: string) => /^worker\/(\w+)\//.exec(path)?.[1];
  for (const [path, targets] of IMPORTS) {
    const from = partOf(path);
    for (const to of from ? targets.map(partOf) : []) {
      assert(!to || to === from || allowed[from!].includes(to), `${path} imports from ${to}/`);
    }
  }
});

Deno.test("the game animates, moves and collides through the package's exports alone", () => {
  assertEquals(
    strays((from, to) => from === "game" && ["collision", "runtime", "character"].includes(to)),
    [],
  );

  const paths = [...IMPORTS.keys()].filter((path) => folderOf(path) === "game").map((path) =>
    join(SOURCE, path)
  );
  const program = ts.createProgram(paths, {
    allowImportingTsExtensions: true,
    lib: ["lib.es2023.d.ts"],
    types: [],
    noEmit: true,
  });
  const checker = program.getTypeChecker();
  const used = new Set<string>();
  function visit(node: ts.Node): void {
    const isUnpacked = ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent);
    const member = isUnpacked
      ? checker.getTypeAtLocation(node.parent).getProperty((node.propertyName ?? node.name).getText())
      : ts.isPropertyAccessExpression(node) && checker.getSymbolAtLocation(node.name);
    if (member && member.getJsDocTags().some(({ name }) => name === "internal")) used.add(member.name);
    node.forEachChild(visit);
  }
  for (const path of paths) visit(program.getSourceFile(path)!);
  // These are for its own hero files, its drops and its renderer.
  assertEquals([...used].sort(), ["appearance", "heroFile", "loadDrop"]);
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
  for (const path of [...IMPORTS.keys()].filter((path) => /^(math|collision|character|game)\//.test(path))) {
    const code = readFileSync(join(SOURCE, path), "utf8");
    assertEquals(
      code.match(/\b(document\.\w|performance\.now|Date\.now|Math\.random|setTimeout|twgl)/g),
      null,
      path,
    );
  }
});
