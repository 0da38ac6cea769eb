// The import worker's job. It keeps nothing from one load to the next, so it can be ended between any two.
import { FileError } from "../protocol/file_error.ts";
import type { LoadRequest, Send } from "../protocol/messages.ts";
import type { FileTable } from "../protocol/source.ts";
import { runLoad } from "./loads.ts";
import type { Files } from "./model/model.ts";
import { toBytes } from "./plain_bytes.ts";

export type OpenFiles = (
  table: FileTable | undefined,
  onProgress: (loadedBytes: number, totalBytes: number) => void,
) => Files;

export function startImporting(send: Send, openFiles: OpenFiles): (request: LoadRequest) => void {
  return async (request) => {
    const { id } = request;
    try {
      const open = (table?: FileTable): Files =>
        openFiles(
          table,
          (loadedBytes, totalBytes) => send({ type: "progress", id, loadedBytes, totalBytes }, []),
        );
      const { models, result, kept, transfer } = await runLoad(request, open);
      const ready = new Map(models.map(([id, model]) => [id, toBytes(model)]));
      send({ type: "loaded", id, result, ready, kept }, [...transfer, ...ready.values()]);
    } catch (error) {
      send({ type: "failed", id, message: explain(error, request) }, []);
    }
  };
}

/** An error that no importer foresaw does not know its file, so it is given those that were asked for. */
function explain(error: unknown, { source }: LoadRequest): string {
  if (error instanceof FileError) return error.message;
  const files = typeof source === "string" ? source : source.paths.join(", ");
  return new FileError(files, error instanceof Error ? error.message : String(error)).message;
}
