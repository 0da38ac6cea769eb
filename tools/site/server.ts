// One server for Deno and Node. It looks requests up in the site, and never turns a URL into a path on disk.
import { createHash } from "node:crypto";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { unescapeName } from "../../src/worker/import/paths.ts";
import { localUrl } from "./addresses.ts";
import { bytesOf, type Site } from "./site.ts";

export const DEFAULT_PORT = 8000;
const PORTS_TO_TRY = 100;

const PAGE_TYPES: Partial<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

const HEADERS = {
  // Asked after each time, so that an edited file shows. The workers share scripts, which are then sent only once.
  "Cache-Control": "no-cache",
  "X-Content-Type-Options": "nosniff",
  // The game does not need these two, but they sharpen `performance.now()` for the profiler.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

/** Without a `port`, takes the first free one from the default up. Port 0 asks the system for any. */
export async function startServer(site: Site, host = "127.0.0.1", port?: number): Promise<RunningServer> {
  const first = port ?? DEFAULT_PORT;
  for (let candidate = first;; candidate++) {
    const server = createServer((request, response) => respond(site, request, response));
    try {
      await new Promise<void>((listening, fail) =>
        server.once("error", fail).listen(candidate, host, listening)
      );
      return describe(server, host);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "EADDRINUSE" && port === undefined && candidate < first + PORTS_TO_TRY) continue;
      if (code === "EADDRINUSE") throw new Error(`--port: ${candidate} is in use; name another port`);
      if (code === "EACCES") throw new Error(`--port: this user may not listen on ${candidate}`);
      throw new Error(`--host: cannot listen on "${host}": ${message}`);
    }
  }
}

function describe(server: Server, host: string): RunningServer {
  const { port } = server.address() as AddressInfo;
  return {
    url: localUrl(host, port),
    close: () =>
      new Promise((closed) => {
        server.close(() => closed());
        server.closeAllConnections();
      }),
  };
}

async function respond(
  site: Site,
  { method, url = "/", headers }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const refuse = (status: number, text: string): void => {
    response.writeHead(status, { ...HEADERS, "Content-Type": "text/plain", Allow: "GET, HEAD" }).end(
      `${text}\n`,
    );
  };
  if (method !== "GET" && method !== "HEAD") return refuse(405, "Method not allowed");

  const path = unescapeName(url.split("?")[0].slice(1)) || "index.html";
  const entry = site.get(path);
  const bytes = entry && await bytesOf(entry).catch(() => null);
  if (!bytes) return refuse(404, "Not found");
  // A user's file is only ever data, whatever its name says.
  const type = !path.startsWith("models/") && PAGE_TYPES[extname(path)] || "application/octet-stream";
  const ETag = `"${createHash("sha1").update(bytes).digest("base64url")}"`;
  if (headers["if-none-match"] === ETag) return void response.writeHead(304, { ...HEADERS, ETag }).end();
  response.writeHead(200, { ...HEADERS, ETag, "Content-Type": type, "Content-Length": bytes.length });
  response.end(method === "GET" ? bytes : undefined);
}
