import { assert, assertEquals } from "@std/assert";
import { join } from "node:path";
import ts from "typescript";

/** As strict as Vite's own template. */
const STRICT = {
  strict: true,
  erasableSyntaxOnly: true,
  verbatimModuleSyntax: true,
  target: "es2022",
  types: [],
};

/** Checks a user's files and the package's declarations. Those of other packages would take most of the time. */
export function typeCheck(folder: string, files: string[], settings: object): void {
  const { options, errors } = ts.convertCompilerOptionsFromJson({ ...STRICT, ...settings }, folder);
  const program = ts.createProgram(files.map((file) => join(folder, file)), options);
  const ours = program.getSourceFiles().filter(({ fileName }) =>
    !/node_modules\/(?!footwork\/)/.test(fileName)
  );
  assert(ours.some(({ fileName }) => fileName.endsWith("footwork/packed/library/types.d.ts")));
  const faults = [
    ...errors,
    ...ours.flatMap((
      file,
    ) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]),
  ];
  assertEquals(
    faults.map(({ file, messageText }) =>
      `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`
    ),
    [],
  );
}
