import { assert, assertAlmostEquals, assertEquals, assertLess } from "@std/assert";
import { mat4 } from "gl-matrix";
import { join } from "node:path";
import { Runtime } from "../../../src/mod.ts";
import type { LoadRequest, WorkerPort } from "../../../src/protocol/messages.ts";
import { FramePoser } from "../../../src/worker/animation/frame_poser.ts";
import { packetOf } from "../../../src/protocol/request_layout.ts";
import { runLoad } from "../../../src/worker/loads.ts";
import { ASSETS } from "../../../tools/cli.ts";
import { diskFiles } from "../../../tools/disk_files.ts";
import { advance, localRuntime } from "../../support/local_worker.ts";

const KNIGHT = { paths: [join(ASSETS, "hero.glb")] };

/** Poses in this thread what another imports, so only what can be posted gets across. */
function splitWorker(): WorkerPort {
  const importer = new Worker(new URL("./ready.worker.ts", import.meta.url), { type: "module" });
  const poser = new FramePoser();
  const reply = (data: unknown) => port.onmessage?.({ data } as MessageEvent);
  importer.onmessage = ({ data: { id, models, result } }) => {
    for (const [id, model] of models) poser.add(id, model);
    reply({ type: "loaded", id, result });
  };
  const port: WorkerPort = {
    onmessage: null,
    onerror: null,
    terminate: () => importer.terminate(),
    postMessage(request) {
      if (request instanceof Float32Array) {
        poser.pose(packetOf(request), request);
        queueMicrotask(() => reply(request));
      } else if (request.type === "changes") poser.change(request);
      else importer.postMessage(request);
    },
  };
  return port;
}

Deno.test("a hero that is imported in another worker is posed exactly as one that is not", async () => {
  const runtimes = [new Runtime({ worker: splitWorker }), localRuntime(diskFiles)];
  const poses: number[][] = [];
  for (const runtime of runtimes) {
    const { model } = await runtime.loadHero(KNIGHT);
    const states = Object.fromEntries(
      model.clips.map(({ name }) => [name, { clip: name, inPlace: true, motion: "distance" as const }]),
    );
    const instance = runtime.spawn(model, { graph: { layers: [{ name: "all", states }] }, procedural: true });
    const seen: number[] = [];
    for (const name of Object.keys(states)) {
      instance.play(name);
      instance.move(0, 0, 0.2, 0);
      await advance(runtime, 0.1);
      seen.push(...instance.skinMatrices()!);
    }
    poses.push(seen);
    runtime.dispose();
  }
  assert(poses[0].every((value, at) => value === poses[1][at]));
});

Deno.test("only a clip that travels is stored a second time, in place", async () => {
  const request: LoadRequest = { type: "load", id: 0, kind: "hero", source: KNIGHT };
  const { models: [[, ready]], result } = structuredClone(await runLoad(request, () => diskFiles));
  assert("heroFile" in result);
  const names = result.model.clips.map(({ name }) => name);
  const stilled = names.filter((_, clip) => ready.clips[clip].inPlace !== ready.clips[clip].original);
  assert(
    stilled.includes("Dodge") && !stilled.includes("Run") && !stilled.includes("role:dodge"),
    `${stilled}`,
  );
});

Deno.test("a clip's root motion is what inPlace takes out of it, and a slash has its cut", async () => {
  const runtime = localRuntime(diskFiles);
  const { model } = await runtime.loadHero(KNIGHT);
  const { moveset, roles } = model.hero;
  const clip = (name: string) => model.clips.find((clip) => clip.name === name)!;
  assertEquals([clip("Run").rootMotion, clip("role:run").rootMotion, clip("Run").cut], [null, null, null]);
  assertEquals(clip("role:dodge").rootMotion, moveset.dodge);
  for (const [index, role] of (["slash", "slash2"] as const).entries()) {
    const { active } = moveset.slashes[index];
    assertEquals([clip(`role:${role}`).cut, clip(roles[role]!.clip).cut], [active, active]);
  }

  const instances = [false, true].map((inPlace) => {
    const states = { dodge: { clip: "Dodge", loop: false, inPlace } };
    return runtime.spawn(model, { graph: { layers: [{ name: "all", states, start: "dodge" }] } });
  });
  for (let frame = 0; frame < 30; frame++) await advance(runtime, 0.1);
  const [travelled, stayed] = instances.map((instance) => instance.boneMatrix(mat4.create(), "hips")![14]);
  assertLess(Math.abs(stayed), 0.2);
  assertLess(1, travelled);
  assertAlmostEquals(clip("Dodge").rootMotion!.samples.at(-2)!, travelled - stayed, 1e-3);
});
