/** A heading and its rows, with the cells in columns. Nothing if there are no rows. */
export function section(heading: string, rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const widths = rows[0].map((_, column) =>
    rows.reduce((width, row) => Math.max(width, row[column].length), 0)
  );
  const lines = rows.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widths[column])).join("  ")}`.trimEnd()
  );
  return ["", heading, ...lines];
}

export function point(matrix: readonly number[]): string {
  return matrix.slice(12, 15).map((value) => Number(value.toFixed(4))).join(", ");
}
