// Paths as `Files` takes them: either a whole URL, or unescaped names joined by `/`.
export { foldName } from "../../protocol/source.ts";

/** Ends the path of an archive whose own name does not show it to be one, as a URL's may not. */
const ARCHIVE_MARK = "!";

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

/** The path of the file that an archive calls `name`. */
export function pathInArchive(archive: string, name: string): string {
  return `${archive}${/\.zip$/i.test(archive) && !isUrl(archive) ? "" : ARCHIVE_MARK}/${name}`;
}

/** The innermost archive that a path may lead into, and the rest of the path. */
export function splitAtArchive(path: string): [archive: string, name: string] | undefined {
  const [, archive, name] = /^(.+(?:\.zip|(?=!)))!?\/(.+)$/is.exec(path) ?? [];
  return archive ? [archive, name] : undefined;
}

/** A URL up to its mark of an archive, after which names are plain again. */
function archiveUrlOf(path: string): string {
  return isUrl(path) ? path.slice(0, path.indexOf(`${ARCHIVE_MARK}/`) + 1) : "";
}

/** The file's own name, unescaped and without its folders. */
export function baseName(path: string): string {
  const plain = isUrl(path) && !archiveUrlOf(path) ? unescapeName(path.replace(/[?#].*/s, "")) : path;
  return plain.slice(plain.lastIndexOf("/") + 1);
}

/** The file's own name, without its extension. */
export function stemOf(path: string): string {
  return baseName(path).replace(/\.[^.]*$/, "");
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
  const archive = archiveUrlOf(referrer);
  if (archive) return `${archive}/${pathBeside(referrer.slice(archive.length + 1), relative)}`;
  if (isUrl(referrer)) return new URL(escapePath(relative), referrer).href;
  return normalizePath(referrer.slice(0, referrer.lastIndexOf("/") + 1) + relative);
}
