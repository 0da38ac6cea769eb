// Gives a page the library, beside its worker.
import { Runtime } from "../../../src/mod.ts";

Object.assign(globalThis, { Runtime });
