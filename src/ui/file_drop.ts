// Files from the player: dropped on the page, or picked in a dialog. Either may be whole folders.
import { isMeantAsHeroFile } from "../protocol/drop.ts";
import { FileError } from "../protocol/file_error.ts";
import { decodeText } from "../protocol/text.ts";
import { element } from "./dom.ts";

/** By path, from the dropped folder down. */
export type PickedFiles = Record<string, Blob>;

/** Far more than any character needs. It stops the drop of a whole disk from being walked. */
const MAX_FILES = 5000;

export function listenForDrops(parent: HTMLElement, receive: (files: Promise<PickedFiles>) => void): void {
  const notice = element(
    "div",
    "drop",
    element("p", "", "Drop a character, clips, a sword, a .cvo or a replay"),
  );
  notice.hidden = true;
  parent.append(notice);

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    notice.hidden = false;
  });
  addEventListener("dragleave", ({ relatedTarget }) => notice.hidden = !relatedTarget || notice.hidden);
  addEventListener("drop", (event) => {
    notice.hidden = true;
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    receive(readDrop(event.dataTransfer));
  });
}

/** The transfer is emptied when its event ends, so all of it is taken before the first `await`. */
async function readDrop({ items }: DataTransfer): Promise<PickedFiles> {
  const found: [string, Blob][] = [];
  const entries: FileSystemEntry[] = [];
  for (const item of items) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) entries.push(entry);
    else if (file) found.push([file.name, file]);
  }
  // The list grows as folders are opened.
  for (const entry of entries) {
    const path = entry.fullPath.slice(1);
    if (entry.isDirectory) entries.push(...await readFolder(entry as FileSystemDirectoryEntry));
    else found.push([path, await new Promise((ok, fail) => (entry as FileSystemFileEntry).file(ok, fail))]);
    if (entries.length > MAX_FILES) throw new Error(`${entries[0].name}: holds more than ${MAX_FILES} files`);
  }
  return toTable(found);
}

async function readFolder(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Chromium gives a hundred entries at a time.
  while (entries.length <= MAX_FILES) {
    const batch = await new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
    if (batch.length === 0) break;
    entries.push(...batch.filter(({ name }) => !isSystemFile(name)));
  }
  return entries;
}

export type PickKind = "files" | "folder" | "replay";

/** Gives a function that opens a dialog. The inputs stay in the page, since Safari forgets detached ones. */
export function createFilePicker(
  parent: HTMLElement,
  receive: (files: Promise<PickedFiles>, kind: PickKind) => void,
): (kind: PickKind) => void {
  function input(kind: PickKind, attributes: object): HTMLInputElement {
    const made = Object.assign(element("input", ""), { type: "file", hidden: true }, attributes);
    made.addEventListener("change", () => {
      const files = [...made.files ?? []];
      // Picking the same file again, after fixing it, must count as a change.
      made.value = "";
      if (files.length === 0) return;
      const table = toTable(files.map((file) => [file.webkitRelativePath || file.name, file]));
      receive(Promise.resolve(table), kind);
    });
    return parent.appendChild(made);
  }
  const inputs = {
    files: input("files", { multiple: true }),
    folder: input("folder", { multiple: true, webkitdirectory: true }),
    replay: input("replay", { accept: ".json,application/json" }),
  };
  return (kind) => inputs[kind].click();
}

function toTable(files: [string, Blob][]): PickedFiles {
  return Object.fromEntries(files.filter(([path]) => !isSystemFile(path)));
}

/** macOS leaves a `._hero.glb` beside each `hero.glb` in archives and on other systems' disks. */
function isSystemFile(path: string): boolean {
  return /(^|\/)(\._|(\.git|\.DS_Store|__MACOSX)(\/|$))/.test(path);
}

/**
 * The replay that the files are, or null if they are something else. A hero file is JSON too, but names a model. What
 * was picked as a replay is taken for one, so that its faults are told as a replay's.
 */
export async function findReplay(
  files: PickedFiles,
  kind?: PickKind,
): Promise<{ name: string; bytes: Uint8Array } | null> {
  const names = Object.keys(files);
  if (kind !== "replay" && !names.every((name) => /\.json$/i.test(name))) return null;
  const read = await Promise.all(
    names.map(async (name) => ({ name, bytes: new Uint8Array(await files[name].arrayBuffer()) })),
  );
  if (kind !== "replay" && read.some(({ name, bytes }) => isLikeHeroFile(name, decodeText(bytes)))) {
    return null;
  }
  if (read.length <= 1) return read[0] ?? null;
  const others = names.length === 2 ? names[1] : `${names.length - 1} more files`;
  throw new FileError(`${names[0]} and ${others}`, "only one replay can be watched at a time. Choose one.");
}

/** With "model" misspelt or left out, it still has a hero file's other fields, or names a model's file. */
function isLikeHeroFile(name: string, text: string): boolean {
  const signs = /"(model|clips|sword|roles|bones|sockets|hide)"\s*:|\.(glb|gltf|vrm|fbx|zip)"|"built-in"/i;
  return !/"steps"\s*:/.test(text) && (isMeantAsHeroFile(name, text) || signs.test(text));
}
