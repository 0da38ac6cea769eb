// Files that people take for models that we read, known by how they begin.

const SNIFFED_BYTES = 512;

type Signature = [start: RegExp, advice: string];

/** What a failed download leaves in the place of any file, a sidecar too. */
const FAILED_DOWNLOADS: Signature[] = [
  [/^$/, "the file is empty"],
  [
    /^version https:\/\/(git-lfs|hawser)\./,
    "this is a Git LFS pointer and not the file itself: run `git lfs pull`, or download the raw file",
  ],
  [
    /^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|!--|meta|script|title)/i,
    "this is an HTML page and not the file itself: download the raw file",
  ],
];

const OTHER_FORMATS: Signature[] = [
  [/^BLENDER/, "this is a Blender file: in Blender choose File > Export > glTF 2.0 (.glb)"],
  [/^(Rar!|7z.{1,2}'\p{Cc})/u, "this is a RAR or 7z archive: unpack it, or pack it as a ZIP"],
];

function firstMatch(signatures: Signature[], bytes: Uint8Array): string | undefined {
  const start = new TextDecoder().decode(bytes.subarray(0, SNIFFED_BYTES));
  return signatures.find(([pattern]) => pattern.test(start))?.[1];
}

export function describeFailedDownload(bytes: Uint8Array): string | undefined {
  return firstMatch(FAILED_DOWNLOADS, bytes);
}

export function describeForeignFile(bytes: Uint8Array): string | undefined {
  return firstMatch([...FAILED_DOWNLOADS, ...OTHER_FORMATS], bytes);
}
