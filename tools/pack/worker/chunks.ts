// How a script that runs from a blob URL imports a chunk on demand. Only the library's own bundle knows where that is.

/** Sent with a port, on which the answer comes. */
export interface ChunkRequest {
  chunk: string;
}

export type ChunkAnswer = { url: string } | { fault: string };

function askForUrl(chunk: string): Promise<string> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<ChunkAnswer>) => {
      port1.close();
      if ("url" in data) resolve(data.url);
      else reject(new Error(data.fault));
    };
    postMessage({ chunk } satisfies ChunkRequest, { transfer: [port2] });
  });
}

/** Where there is no worker, the host puts its own function here. */
export const chunks = { urlOf: askForUrl };

export async function importChunk(chunk: string): Promise<unknown> {
  return await import(await chunks.urlOf(chunk));
}
