// The project's own rules for `deno lint`.

/** Each gives its verdict as a promise, so a test that drops it has passed before the check is done. */
const LATE_CHECK = /^(fc\.(assert|check)|assertRejects|assertRefused)$/;

interface RuleContext {
  sourceCode: { getText(node: unknown): string };
  report(problem: { node: unknown; message: string }): void;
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
  },
};
