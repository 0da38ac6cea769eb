/** By name, a way to each of the worker's scripts, as a blob URL. ../embed.ts writes the real table. */
export const SCRIPTS: Record<string, () => Promise<{ default: string }>> = {};
