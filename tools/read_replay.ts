import { parseReplay, type Replay } from "../src/input/replay.ts";
import { FileError } from "../src/protocol/file_error.ts";
import { diskFiles } from "./disk_files.ts";

export async function readReplay(path: string): Promise<Replay> {
  const bytes = await diskFiles.read(path);
  if (!bytes) throw new FileError(path, "there is no such file");
  return parseReplay(bytes, path);
}
