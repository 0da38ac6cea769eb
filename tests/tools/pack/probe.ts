// The files that programs/probe.js reads, and what it gives when it is run on the project's own source.
import { assert, assertEquals, assertMatch } from "@std/assert";
import { zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startServer } from "../../../tools/site/server.ts";
import { signFile } from "../../support/ktx2.ts";
import { MODELS, PROJECT_ROOT, WILD } from "../../support/requirements.ts";
import { startProbe } from "./programs/probe.js";

export type Findings = Record<"knight" | "borrower" | "formats", unknown>;

export function program(name: string): string {
  return readFileSync(new URL(`programs/${name}`, import.meta.url), "utf8");
}

/** By their names, after `prefix`. */
export function probeFiles(prefix: string): Record<string, Uint8Array> {
  const files = {
    "draco.glb": readFileSync(join(MODELS, "compressed/CesiumMan-draco.glb")),
    "meshopt.glb": readFileSync(join(MODELS, "compressed/Knight-meshopt.glb")),
    "yeti.fbx": readFileSync(join(WILD, "fbx/Yeti.fbx")),
    "run.bvh": readFileSync(join(WILD, "bvh/Male1_C03_Run.bvh")),
    "ktx2.glb": signFile(readFileSync(join(WILD, "ktx2/2d_etc1s.ktx2"))).glb(),
    "face.vrm": readFileSync(join(WILD, "vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm")),
    "sword.zip": zipSync({ "sword.glb": readFileSync(join(PROJECT_ROOT, "assets/sword.glb")) }),
    "broken.json": new TextEncoder().encode('{\n  "asset": {,\n}'),
  };
  return Object.fromEntries(Object.entries(files).map(([name, bytes]) => [prefix + name, bytes]));
}

async function findFromSource(sameThread: boolean): Promise<Findings> {
  const server = await startServer(new Map(Object.entries(probeFiles(""))), "127.0.0.1", 0);
  const worker = () => new Worker(import.meta.resolve("../../../src/worker/main.ts"), { type: "module" });
  const knight = import.meta.resolve("../../../assets/hero.glb");
  const probe = startProbe(server.url, knight, sameThread ? { sameThread } : { worker });
  try {
    const found = {
      knight: await probe.knight(),
      borrower: await probe.borrower(),
      formats: await probe.formats(),
    };
    assertEquals([found.knight.borrowed, found.borrower.borrowed], [false, true]);
    for (const { pose: [, height, travel] } of [found.knight, found.borrower]) {
      assert(height > 1 && travel > 1);
    }
    const { json, missing, ...models } = found.formats;
    assertMatch(json, /^broken.json: not valid JSON: line 2, column 13/);
    assertEquals(missing, "missing.glb: no such file");
    for (const model of Object.values(models)) assert(model.nodes > 0, model);
    return found;
  } finally {
    probe.dispose();
    await server.close();
  }
}

const found = new Map<boolean, Promise<Findings>>();

export async function assertFindings(findings: Findings, sameThread = false): Promise<void> {
  if (!found.has(sameThread)) found.set(sameThread, findFromSource(sameThread));
  // Each engine has its own words for a syntax error.
  const plain = (value: Findings) =>
    JSON.parse(JSON.stringify(value).replace(/(column \d+):(\\.|[^"])*/, "$1"));
  assertEquals(plain(findings), plain(await found.get(sameThread)!));
}
