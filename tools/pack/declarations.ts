// The package's types: the declarations that its entries reach, and no others, without their internal members.
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript";
import { type Entries, ROOT } from "../site/bundle.ts";

const LIBS = '/// <reference lib="es2020" />\n/// <reference lib="dom" />\n';

/** The source files whose types may name those of some other packages, and those packages. */
export interface Adapters {
  folder: string;
  peers: string[];
}

/** One .d.ts, by the names that are used in it. */
interface TypesFile {
  declarations: Map<string, ts.Statement>;
  imports: Map<string, string>;
}

/** Where a name is declared: in which file of types or which package, and as what. */
interface Origin {
  from: string;
  name: string;
}

/**
 * A list of names for each entry, and the declarations that they share. The library's own are in one types.d.ts,
 * which needs no other package. Each module of the adapters has a file to itself, since a peer's names may be ours too.
 */
export function declarationFiles(entries: Entries, adapters?: Adapters): Map<string, Uint8Array> {
  const modules = new Map<string, ts.SourceFile>();
  const outputs = new Map<string, TypesFile>();

  function open(path: string): ts.SourceFile {
    if (!modules.has(path)) modules.set(path, declarationsOf(path));
    return modules.get(path)!;
  }

  function adapterName({ fileName }: ts.SourceFile): string | undefined {
    const path = adapters && relative(join(ROOT, adapters.folder), fileName);
    return path && !path.startsWith("..") ? path.replace(/\.ts$/, "").replace(/[\\/]/g, ".") : undefined;
  }

  /** Keeps what `name` means in a module, and all that it mentions. A name that is not found is a global. */
  function reach(module: ts.SourceFile, name: string): Origin | undefined {
    const statement = module.statements.find((statement) =>
      namesOf(statement).some(({ text }) => text === name)
    );
    if (!statement) return;
    if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) {
      const from = (statement.moduleSpecifier as ts.StringLiteral).text;
      const { propertyName } = namesOf(statement).find(({ text }) => text === name)!
        .parent as ts.ImportSpecifier;
      const original = propertyName?.text ?? name;
      if (from.startsWith(".")) return reach(open(join(dirname(module.fileName), from)), original);
      if (adapterName(module) && adapters!.peers.includes(from)) return { from, name: original };
      throw new Error(
        `${module.fileName}: a public type needs ${name} from "${from}", which users will lack`,
      );
    }

    const adapter = adapterName(module), from = adapter ? `./types.${adapter}.js` : "./types.js";
    if (!outputs.has(from)) outputs.set(from, { declarations: new Map(), imports: new Map() });
    const { declarations, imports } = outputs.get(from)!;
    if (declarations.get(name) === statement) return { from, name };
    if (declarations.has(name)) throw new Error(`${module.fileName}: two public types are named ${name}`);
    declarations.set(name, statement);
    for (const mentioned of mentionsIn(statement)) {
      const origin = reach(module, mentioned);
      if (origin && (origin.from !== from || origin.name !== mentioned)) {
        imports.set(mentioned, `import type { ${renamed(origin, mentioned)} } from "${origin.from}";\n`);
      }
    }
    return { from, name };
  }

  const files = Object.entries(entries).map(([entry, path]) => {
    const module = open(join(ROOT, path));
    const names = module.statements.filter(isExported).flatMap(namesOf);
    const lists = Map.groupBy(names, ({ text }) => reach(module, text)!.from);
    const lineOf = ({ text, parent }: ts.Identifier): string =>
      `  ${isTypeOnly(parent) ? "type " : ""}${renamed(reach(module, text)!, text)},\n`;
    const text = [...lists].map(([from, names]) =>
      `export {\n${names.map(lineOf).join("")}} from "${from}";\n`
    );
    return [`${entry}.d.ts`, text.join("")];
  });
  for (const [from, { declarations, imports }] of outputs) {
    // `#private` needs a newer target than TypeScript 5's default, and says nothing to a reader.
    const types = [...declarations.values()].map((node) =>
      node.getFullText().trim().replace(/^ *#private;\n/m, "")
    );
    files.push([
      from.replace(/^\.\/(.*)\.js$/, "$1.d.ts"),
      `${LIBS}${[...imports.values()].join("")}\n${types.join("\n\n")}\n`,
    ]);
  }
  return new Map(files.map(([name, text]) => [name, new TextEncoder().encode(text)]));
}

function renamed(origin: Origin, name: string): string {
  return origin.name === name ? name : `${origin.name} as ${name}`;
}

function declarationsOf(path: string): ts.SourceFile {
  const { outputText } = ts.transpileDeclaration(readFileSync(path, "utf8"), {
    fileName: path,
    compilerOptions: { strict: true, stripInternal: true, newLine: ts.NewLineKind.LineFeed },
  });
  return ts.createSourceFile(path, outputText, ts.ScriptTarget.Latest, true);
}

/** The names that a statement declares, imports or passes on. */
function namesOf(statement: ts.Statement): ts.Identifier[] {
  const list = ts.isImportDeclaration(statement)
    ? statement.importClause?.namedBindings
    : ts.isExportDeclaration(statement)
    ? statement.exportClause
    : undefined;
  const named: readonly ts.Node[] = list && "elements" in list
    ? list.elements
    : ts.isVariableStatement(statement)
    ? statement.declarationList.declarations
    : [statement];
  return named.flatMap((node) => (node as { name?: ts.Identifier }).name ?? []);
}

function mentionsIn(node: ts.Node, names: string[] = []): string[] {
  if (node.kind === ts.SyntaxKind.AnyKeyword) {
    throw new Error(`${node.getSourceFile().fileName}: expected a type on ${node.parent.getText()}`);
  }
  if (ts.isTypeReferenceNode(node)) names.push(node.typeName.getText());
  if (ts.isTypeQueryNode(node)) names.push(node.exprName.getText());
  if (ts.isExpressionWithTypeArguments(node)) names.push(node.expression.getText());
  node.forEachChild((child) => void mentionsIn(child, names));
  return names;
}

function isExported(statement: ts.Statement): boolean {
  return ts.isExportDeclaration(statement) || statement.getText().startsWith("export ");
}

function isTypeOnly(node: ts.Node): boolean {
  return ts.isTypeOnlyExportDeclaration(node) || ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node);
}
