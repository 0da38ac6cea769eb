import { parentPort, type Transferable } from "node:worker_threads";
import { sayingIdle } from "../../../src/worker/idle.ts";
import { createHandler } from "./server_same_thread.ts";

const port = parentPort!;
const send = sayingIdle((reply, transfer) => port.postMessage(reply, transfer as Transferable[]));
port.on("message", createHandler(send));
