// Files that people take for glTF, known by how they begin.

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
  [
    /^(Kaydara FBX Binary|\s*; FBX )/,
    "this is an FBX file, which must be converted: in Blender choose File > Import > FBX, then " +
    "File > Export > glTF 2.0 (.glb); or run `FBX2glTF --binary FILE`",
  ],
  [/^BLENDER/, "this is a Blender file: in Blender choose File > Export > glTF 2.0 (.glb)"],
  [/^PK\p{Cc}{2}/u, "this is a ZIP archive: unpack it, and use the .glb or .gltf inside"],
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
