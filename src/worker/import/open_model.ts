// Every format as glTF. Each reader but glTF's own is fetched when a file of its kind comes.
import type { Budget } from "./budget.ts";
import { describeForeignFile } from "./foreign_files.ts";
import { formatOf } from "./formats.ts";
import { openContainer } from "./gltf/container.ts";
import type { Report } from "./gltf/report.ts";
import { baseName } from "./paths.ts";
import type { ModelSource } from "./model_source.ts";

const EXPECTED: [name: RegExp, expected: string][] = [
  [/\.fbx$/i, 'not an FBX file: expected it to begin with "Kaydara FBX Binary" or "; FBX"'],
  [/\.bvh$/i, 'not a BVH file: expected it to begin with "HIERARCHY"'],
  [/\.zip$/i, 'not a ZIP archive: expected it to begin with "PK"'],
];

/** Opens the file that `report` is for. */
export async function openModel(budget: Budget, report: Report): Promise<ModelSource> {
  const bytes = await budget.read(report.file) ?? report.refuse("no such file");
  const format = formatOf(bytes);
  if (format === "binaryFbx" || format === "asciiFbx") {
    const { readFbx } = await import("./fbx/read_fbx.ts");
    return readFbx(bytes, budget, report);
  }
  if (format === "bvh") {
    const { readBvh } = await import("./bvh/read_bvh.ts");
    return readBvh(bytes, report);
  }
  const [, expected] = EXPECTED.find(([name]) => name.test(baseName(report.file))) ?? [];
  if (!format && expected) report.refuse(describeForeignFile(bytes) ?? expected);
  return openContainer(bytes, report);
}
