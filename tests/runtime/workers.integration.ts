// The two workers as real threads.
import { assert, assertEquals, assertGreater } from "@std/assert";
import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Runtime } from "../../src/mod.ts";
import { ASSETS } from "../../tools/cli.ts";
import { advance } from "../support/local_worker.ts";
import { PROJECT_ROOT } from "../support/requirements.ts";
import { SLIDER, xOf } from "../support/rigs.ts";
import { scratchFolder } from "../support/scratch_folder.ts";

class WatchedWorker extends Worker {
  readonly ended = Promise.withResolvers<void>();

  constructor() {
    super(import.meta.resolve("../../tools/disk_worker.ts"), { type: "module" });
  }

  override terminate(): void {
    super.terminate();
    this.ended.resolve();
  }
}

async function start() {
  const folder = scratchFolder({ "rig.glb": SLIDER }), path = join(folder.path, "rig.glb");
  const workers: WatchedWorker[] = [];
  const runtime = new Runtime({ worker: () => workers[workers.push(new WatchedWorker()) - 1] });
  const instance = runtime.spawn(await runtime.load(path));
  instance.play("LongRamp");
  await advance(runtime, 0);
  return {
    runtime,
    instance,
    workers,
    path,
    [Symbol.dispose]() {
      runtime.dispose();
      folder[Symbol.dispose]();
    },
  };
}

const SANITIZED = { sanitizeOps: true, sanitizeResources: true };

Deno.test("poses keep arriving while a hero is imported", SANITIZED, async () => {
  using scene = await start();
  let isLoaded = false, poses = 0;
  const loading = scene.runtime.loadHero({ paths: [join(ASSETS, "hero.glb")] }).finally(() =>
    isLoaded = true
  );
  for (; !isLoaded; poses++) await advance(scene.runtime, 0.001);
  await loading;
  // One worker that did both would answer two at most: one before the import, and one after.
  assertGreater(poses, 10);
});

Deno.test(
  "the importer ends by itself, a restart needs neither it nor a file, and a load brings it back",
  SANITIZED,
  async () => {
    using scene = await start();
    const { runtime, instance, workers, path } = scene;
    await workers[1].ended.promise;
    rmSync(path);
    workers[0].onerror!(new ErrorEvent("error", { message: "out of memory" }));
    await advance(runtime, 2);
    assertEquals([xOf(instance), workers.length], [1, 3]);
    assert((await runtime.load(join(ASSETS, "sword.glb"))).appearance.parts.length > 0);
    assertEquals(workers.length, 4);
  },
);

Deno.test("a program ends by itself once its runtime is disposed", () => {
  const script = `import { startDiskRuntime } from "./tools/disk_runtime.ts";
    const runtime = startDiskRuntime();
    console.log((await runtime.load("assets/sword.glb")).file);
    runtime.dispose();`;
  const options = { cwd: PROJECT_ROOT, encoding: "utf8", timeout: 60_000 } as const;
  const { status, stdout, stderr } = spawnSync(Deno.execPath(), ["eval", script], options);
  assertEquals([status, stdout], [0, "assets/sword.glb\n"], stderr);
});
