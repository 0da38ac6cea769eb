// How long a character who is being posed waits while something else is imported, through real workers.
import { Logger, WebIO } from "@gltf-transform/core";
import { readFile } from "node:fs/promises";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { median, times } from "../src/math/expressions.ts";
import { type Model, Runtime } from "../src/mod.ts";
import { addAccessor, createDocument, writeGlb } from "../tools/assets/kit/glb.ts";
import { startDiskRuntime } from "../tools/disk_runtime.ts";

export interface ImportWait {
  /** From asking for the load to having its model. */
  importMs: number;
  /** The longest time between two poses, from then until the new model has played each of its clips. */
  waitMs: number;
}

export type ImportWaits = Record<"hero" | "manyJoints" | "largeLevel", ImportWait>;

export const MANY_JOINTS = 1000;
const STRAND_JOINTS = 10, KEYS = 31;
/** The level is a square of tiles, each a node with a mesh of its own. */
const TILES = 40, TILE_CELLS = 12;
export const LEVEL_TRIANGLES = 2 * (TILES * TILE_CELLS) ** 2;
const ROUNDS = 3;

/** The built-in hero, with strands of joints that every clip sways. */
async function manyJointedHero(builtIn: string): Promise<Uint8Array> {
  // It would warn of leaving out his cloth.
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.ERROR));
  const document = await io.readBinary(await readFile(builtIn)), root = document.getRoot();
  const [skin] = root.listSkins(), own = skin.listJoints();
  const added = times(MANY_JOINTS - own.length, (at) => document.createNode(`strand${at}`));
  added.forEach((node, at) => {
    (at % STRAND_JOINTS ? added[at - 1] : own.at(-1)!).addChild(node.setTranslation([0, 0.01, 0]));
    skin.addJoint(node);
  });
  const binds = skin.getInverseBindMatrices()!, ownBinds = [...binds.getArray()!];
  binds.setArray(Float32Array.from([...ownBinds, ...added.flatMap(() => ownBinds.slice(-16))]));

  const sway = times(KEYS, (key) => 0.1 * Math.sin(2 * Math.PI * key / (KEYS - 1)));
  const keys = Float32Array.from(sway.flatMap((half) => [Math.sin(half), 0, 0, Math.cos(half)]));
  for (const clip of root.listAnimations()) {
    const end = Math.max(...clip.listSamplers().map((sampler) => sampler.getInput()!.getMax([])[0]));
    const sampler = document.createAnimationSampler().setOutput(addAccessor(document, "VEC4", keys))
      .setInput(addAccessor(document, "SCALAR", Float32Array.from(sway, (_, key) => end * key / (KEYS - 1))));
    clip.addSampler(sampler);
    for (const node of added) {
      clip.addChannel(
        document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath("rotation"),
      );
    }
  }
  return writeGlb(document);
}

/** Hills, in cells of a metre. */
function largeLevel(): Promise<Uint8Array> {
  const document = createDocument("hills"), side = TILE_CELLS + 1;
  const corners = times(TILE_CELLS ** 2, (cell) => cell + Math.floor(cell / TILE_CELLS))
    .flatMap((at) => [at, at + side, at + 1, at + 1, at + side, at + side + 1]);
  const indices = addAccessor(document, "SCALAR", Uint16Array.from(corners));
  for (let tile = 0; tile < TILES ** 2; tile++) {
    const positions = times(side ** 2, (at) => {
      const x = tile % TILES * TILE_CELLS + at % side;
      const z = Math.floor(tile / TILES) * TILE_CELLS + Math.floor(at / side);
      return [x, Math.sin(x / 4) * Math.sin(z / 5), z];
    });
    const primitive = document.createPrimitive().setIndices(indices)
      .setAttribute("POSITION", addAccessor(document, "VEC3", Float32Array.from(positions.flat())));
    const node = document.createNode(`tile${tile}`).setMesh(document.createMesh().addPrimitive(primitive));
    document.getRoot().getDefaultScene()!.addChild(node);
  }
  return writeGlb(document);
}

async function waitDuring(runtime: Runtime, load: () => Promise<{ model: Model }>): Promise<ImportWait> {
  let waitMs = 0, importMs = 0, posedAt = performance.now();
  async function frame(): Promise<void> {
    // Frames with no pause between them would take a core from the import, and lengthen it.
    await pause(1);
    runtime.update(1 / 60);
    await runtime.settled();
    waitMs = Math.max(waitMs, performance.now() - posedAt);
    posedAt = performance.now();
  }

  const started = performance.now();
  const loading = load().finally(() => importMs = performance.now() - started);
  const [{ model }] = await Promise.all([
    loading,
    (async () => {
      while (importMs === 0) await frame();
    })(),
  ]);
  const instance = runtime.spawn(model);
  await frame();
  for (const { name } of model.clips) {
    instance.play(name);
    await frame();
  }
  runtime.unload(model);
  return { importMs, waitMs };
}

/** The median of each figure, while `playing` runs. It ends the runtime. */
async function measure(
  runtime: Runtime,
  playing: string | URL,
  load: (runtime: Runtime) => Promise<{ model: Model }>,
): Promise<ImportWait> {
  try {
    runtime.spawn(await runtime.load(playing)).play("Run");
    runtime.update(0);
    await runtime.settled();
    const rounds: ImportWait[] = [];
    while (rounds.length < ROUNDS) rounds.push(await waitDuring(runtime, () => load(runtime)));
    return {
      importMs: median(rounds.map(({ importMs }) => importMs)),
      waitMs: median(rounds.map(({ waitMs }) => waitMs)),
    };
  } finally {
    runtime.dispose();
  }
}

/** For the hero at `path`, and for a hero and a level that are built here. */
export async function measureImportWaits(path: string, builtIn: string): Promise<ImportWaits> {
  const worker = (): Worker => new Worker(import.meta.resolve("../src/worker/main.ts"), { type: "module" });
  const blobOf = (bytes: Uint8Array): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>]);
  const files = {
    "hero.glb": blobOf(await manyJointedHero(builtIn)),
    "level.glb": blobOf(await largeLevel()),
  };
  return {
    hero: await measure(
      startDiskRuntime(),
      builtIn,
      (runtime) => runtime.loadHero({ paths: [path], library: builtIn }),
    ),
    manyJoints: await measure(
      new Runtime({ worker }),
      pathToFileURL(builtIn),
      (runtime) => runtime.loadHero({ paths: ["hero.glb"] }, { files }),
    ),
    largeLevel: await measure(
      new Runtime({ worker }),
      pathToFileURL(builtIn),
      (runtime) => runtime.loadLevel("level.glb", { files }),
    ),
  };
}
