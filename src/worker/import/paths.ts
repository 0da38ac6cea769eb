// Paths as `Files` takes them: either a whole URL, or unescaped names joined by `/`.

export function isUrl(path: string): boolean {
  return /^(https?|file):\/\//i.test(path);
}

/** Decodes percent escapes, and keeps a percent sign that begins none, as in `100%.bin`. */
export function unescapeName(name: string): string {
  // The bound keeps an endless run from overflowing the stack.
  return name.replace(/(%[0-9a-f]{2}){1,4096}/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

export function escapePath(path: string): string {
  return path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}

/** The file's own name, unescaped and without its folders. */
export function baseName(path: string): string {
  const plain = isUrl(path) ? unescapeName(path.replace(/[?#].*/s, "")) : path;
  return plain.slice(plain.lastIndexOf("/") + 1);
}

/** Resolves `.`, `..` and doubled slashes. */
export function normalizePath(path: string): string {
  const root = /^\/{0,2}/.exec(path)![0];
  const kept: string[] = [];
  for (const segment of path.split("/")) {
    if (segment === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (segment !== "" && segment !== ".") kept.push(segment);
  }
  return root + kept.join("/");
}

/**
 * The path of the file that `referrer` calls `name`. Backslashes are taken as slashes. An absolute name is a
 * place on its author's disk, so only its last part counts.
 */
export function pathBeside(referrer: string, name: string): string {
  const slashed = name.replaceAll("\\", "/");
  const relative = /^(\/|[a-z]:|file:)/i.test(slashed)
    ? slashed.slice(slashed.lastIndexOf("/") + 1)
    : slashed;
  if (isUrl(referrer)) return new URL(escapePath(relative), referrer).href;
  return normalizePath(referrer.slice(0, referrer.lastIndexOf("/") + 1) + relative);
}

/** Equal for names that Windows or macOS would take for the same file. */
export function foldName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}
