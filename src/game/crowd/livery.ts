// The colours that a crowd wears.

/** Linear RGB. The hero's own blue is left out, so that he can be found. */
export const LIVERIES: readonly (readonly number[])[] = [
  [0.72, 0.03, 0.03],
  [0.9, 0.5, 0.02],
  [0.03, 0.42, 0.08],
  [0.3, 0.05, 0.6],
  [0.85, 0.83, 0.75],
  [0.01, 0.45, 0.52],
  [0.9, 0.17, 0.01],
];
