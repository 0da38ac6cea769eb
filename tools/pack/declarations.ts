// The package's types: the declarations that its entries reach, and no others, without their internal members.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { type Entries, ROOT } from "../site/bundle.ts";

const LIBS = '/// <reference lib="es2020" />\n/// <reference lib="dom" />\n';

/** One types.d.ts that holds every declaration, so that the entries share their classes, and a list for each. */
export function declarationFiles(entries: Entries): Map<string, Uint8Array> {
  const reached = new Map<string, ts.Statement>();
  const modules = new Map<string, ts.SourceFile>();

  function open(path: string): ts.SourceFile {
    if (!modules.has(path)) modules.set(path, declarationsOf(path));
    return modules.get(path)!;
  }

  /** Keeps what `name` means in a module, and all that it mentions. A name that is not found is a global. */
  function reach(module: ts.SourceFile, name: string): void {
    const statement = module.statements.find((statement) =>
      namesOf(statement).some(({ text }) => text === name)
    );
    if (!statement || reached.get(name) === statement) return;
    if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)) {
      const from = (statement.moduleSpecifier as ts.StringLiteral).text;
      if (!from.startsWith(".")) {
        throw new Error(
          `${module.fileName}: a public type needs ${name} from "${from}", which users will lack`,
        );
      }
      return reach(open(join(dirname(module.fileName), from)), name);
    }
    if (reached.has(name)) throw new Error(`${module.fileName}: two public types are named ${name}`);
    reached.set(name, statement);
    for (const mentioned of mentionsIn(statement)) reach(module, mentioned);
  }

  const files = Object.entries(entries).map(([entry, path]) => {
    const module = open(join(ROOT, path));
    const names = module.statements.filter(isExported).flatMap(namesOf);
    for (const { text } of names) reach(module, text);
    const list = names.map((name) => `  ${isTypeOnly(name.parent) ? "type " : ""}${name.text},\n`);
    return [`${entry}.d.ts`, `export {\n${list.join("")}} from "./types.js";\n`];
  });
  // `#private` needs a newer target than TypeScript 5's default, and says nothing to a reader.
  const types = [...reached.values()].map((node) => node.getFullText().trim().replace(/^ *#private;\n/m, ""));
  files.push(["types.d.ts", `${LIBS}\n${types.join("\n\n")}\n`]);
  return new Map(files.map(([name, text]) => [name, new TextEncoder().encode(text)]));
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
