// The project's own rules for `deno lint`.

/** Each gives its verdict as a promise, so a test that drops it has passed before the check is done. */
const LATE_CHECK = /^(fc\.(assert|check)|assertRejects|assertRefused)$/;

const QUICK_LIST = "tests/quick.ts";

interface RuleContext {
  filename: string;
  sourceCode: { getText(node: unknown): string };
  report(problem: { node?: unknown; range?: [number, number]; message: string }): void;
}

export default {
  name: "footwork",
  rules: {
    "await-checks": {
      create: (context: RuleContext): Record<string, (node: { callee: unknown }) => void> => ({
        "ExpressionStatement > CallExpression"(node): void {
          const name = context.sourceCode.getText(node.callee);
          if (LATE_CHECK.test(name)) context.report({ node, message: `${name} must be awaited` });
        },
      }),
    },
    "list-quick-tests": {
      create: (context: RuleContext): Record<string, () => void> => ({
        Program(): void {
          const [, root, path] = /^(.*)tests\/(.+\.test\.ts)$/.exec(context.filename.replaceAll("\\", "/")) ??
            [];
          const line = `import "./${path}";`;
          if (!path || Deno.readTextFileSync(root + QUICK_LIST).includes(line)) return;
          context.report({
            range: [0, 0],
            message: `a bare deno test skips this until ${QUICK_LIST} has: ${line}`,
          });
        },
      }),
    },
  },
};
