// What the hosts that run in a browser share.

export function requireWorkers(): void {
  if (typeof Worker !== "undefined") return;
  throw new Error("Footwork's Runtime needs a Web Worker, which is missing here. Try { sameThread: true }.");
}

/** A worker would resolve a relative URL against its own script, and not against the page or worker that asked. */
export function againstPage(path: string): string {
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  return base ? new URL(path, base).href : path;
}
