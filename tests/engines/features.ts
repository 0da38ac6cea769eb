// Finds the browser features that scripts and styles use, and names them by their paths in MDN's data.
import { createRequire } from "node:module";
import ts from "typescript";

/** The README gives these, and src/ui/index.html turns older browsers away. */
export const OLDEST = { chrome: 111, firefox: 121, safari: 16.4 };

interface Support {
  version_added: string | false;
  version_removed?: string;
  prefix?: string;
  alternative_name?: string;
  flags?: unknown[];
}

type Feature = { [name: string]: Feature } & { __compat?: { support: Record<string, Support | Support[]> } };

const DATA: Feature = createRequire(import.meta.url)("@mdn/browser-compat-data");

function find(path: string): Feature | undefined {
  const feature = path.split(".").reduce<Feature | undefined>(
    (parent, name) => parent && Object.hasOwn(parent, name) ? parent[name] : undefined,
    DATA,
  );
  return feature?.__compat && feature;
}

/** Which of the oldest browsers lack a feature, and when each got it. It is empty if they all have it. */
export function isTooNew(path: string): string {
  const { support } = find(path)!.__compat!;
  return Object.entries(OLDEST).flatMap(([browser, oldest]) => {
    const versions = [support[browser]].flat()
      .filter(({ prefix, alternative_name, flags }) => !prefix && !alternative_name && !flags)
      .map(({ version_added }) => parseFloat(String(version_added).replace("≤", "")) || Infinity);
    const first = Math.min(...versions);
    return first > oldest ? [`${browser} ${first}`] : [];
  }).join(", ");
}

function membersOf(owners: Feature, prefix: string): [name: string, path: string][] {
  return Object.entries(owners)
    .flatMap(([owner, members]) =>
      Object.keys(members).map((name): [string, string] => [name, `${prefix}.${owner}.${name}`])
    )
    .filter(([, path]) => find(path));
}

const BUILT_INS = membersOf(DATA.javascript.builtins, "javascript.builtins");
const OLD_NAMES = new Set(
  [...BUILT_INS, ...membersOf(DATA.api, "api"), ...membersOf(DATA.webassembly.api, "webassembly.api")]
    .filter(([, path]) => !isTooNew(path)).map(([name]) => name.replace(/_static$/, "")),
);
/** By name, the methods of built-in objects that share it with nothing older. */
const NEW_METHODS = new Map(BUILT_INS.filter(([name]) => !OLD_NAMES.has(name)));

/** The names under which the data may list a member of a type. */
function pathsOf(owner: string, member: string): string[] {
  const name = owner.replace(/^Readonly|Constructor$|Object$(?<!^Object)/g, "").replace(
    /^(Array|Map|Set|String)Iterator$/,
    "Iterator",
  );
  const owners = /^(Big)?(Int|Uint|Float)\d+\w*Array$/.test(name) ? [name, "TypedArray"] : [name];
  const event = member.replace(/^on(.*)/, "$1_event");
  return owners.flatMap((owner) => [
    `javascript.builtins.${owner}.${member}`,
    ...[member, `${member}_static`, event].map((member) => `api.${owner}.${member}`),
  ]);
}

/** Each feature, and a file that uses it. Where a library's code has no types, a new method is known by its name. */
export function scriptFeatures(files: string[]): Map<string, string> {
  const program = ts.createProgram(files, {
    lib: ["lib.esnext.d.ts", "lib.dom.d.ts"],
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    moduleDetection: ts.ModuleDetectionKind.Force,
    allowImportingTsExtensions: true,
    allowJs: true,
    noEmit: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  function walk(visit: (node: ts.Node) => void): void {
    const enter = (node: ts.Node): void => {
      if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
      visit(node);
      node.forEachChild(enter);
    };
    for (const file of files) enter(program.getSourceFile(file)!);
  }
  const declarationOf = (node: ts.Node) =>
    checker.getSymbolAtLocation(node)?.declarations?.find((declaration) =>
      !ts.isInterfaceDeclaration(declaration) &&
      program.isSourceFileDefaultLibrary(declaration.getSourceFile())
    );

  const ownNames = new Set<string>();
  walk((node) => {
    if (ts.isMethodDeclaration(node) || ts.isPropertyAssignment(node)) ownNames.add(node.name.getText());
  });

  function candidates(name: ts.Identifier): string[] {
    const { parent, text } = name;
    const declaration = declarationOf(name);
    if (!ts.isPropertyAccessExpression(parent) || parent.name !== name) {
      const isGlobal = declaration &&
        (ts.isVariableDeclaration(declaration) || ts.isFunctionDeclaration(declaration));
      return isGlobal ? [`javascript.builtins.${text}`, `api.${text}`, `api.Window.${text}`] : [];
    }
    if (!declaration) {
      const isUntypedCall = ts.isCallExpression(parent.parent) && !checker.getSymbolAtLocation(name);
      return isUntypedCall && NEW_METHODS.has(text) && !ownNames.has(text) ? [NEW_METHODS.get(text)!] : [];
    }
    // A mixin's members are listed under each interface that has it, and statics under their variable.
    const receiver = checker.getTypeAtLocation(parent.expression).getNonNullableType().symbol?.name;
    const declarer = ts.isInterfaceDeclaration(declaration.parent) ? declaration.parent.name.text : undefined;
    const variable = ts.isIdentifier(parent.expression) ? parent.expression.text : undefined;
    return [declarer, receiver, variable, "HTMLElement", "Element"].flatMap((owner) =>
      owner ? pathsOf(owner, text) : []
    );
  }

  const uses = new Map<string, string>();
  walk((node) => {
    const paths = ts.isIdentifier(node)
      ? candidates(node)
      : ts.isForOfStatement(node) && node.awaitModifier
      ? [`api.${checker.getTypeAtLocation(node.expression).symbol?.name}.@@asyncIterator`]
      : [];
    const feature = paths.find(find);
    if (feature) uses.set(feature, node.getSourceFile().fileName);
  });
  return uses;
}

/** The properties, their keywords, the selectors, the at-rules and the functions of a minified style sheet. */
export function styleFeatures(css: string): string[] {
  const patterns: [RegExp, string[]][] = [
    [/(?<=[{;])([a-z-]+):/g, ["css.properties.$1"]],
    [/(?<=[{;])([a-z-]+):([a-z-]+)(?=[;}])/g, ["css.properties.$1.$2"]],
    [/:([a-z-]+)(?=[^;{}]*\{)/g, ["css.selectors.$1"]],
    [/&/g, ["css.selectors.nesting"]],
    [/@([a-z-]+)/g, ["css.at-rules.$1"]],
    [/([a-z-]+)\(/g, ["css.types.$1", "css.types.color.$1", "css.types.gradient.$1"]],
  ];
  const paths = patterns.flatMap(([pattern, paths]) =>
    [...css.matchAll(pattern)].flatMap((match) =>
      paths.map((path) => path.replace(/\$(\d)/g, (_, group) => match[group]))
    )
  );
  return [...new Set(paths)].filter(find);
}
