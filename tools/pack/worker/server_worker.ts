import { parentPort, type Transferable } from "node:worker_threads";
import { createHandler } from "./server_same_thread.ts";

const port = parentPort!;
port.on("message", createHandler((reply, transfer) => port.postMessage(reply, transfer as Transferable[])));
