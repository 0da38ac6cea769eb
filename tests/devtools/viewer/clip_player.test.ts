import { assertAlmostEquals, assertEquals } from "@std/assert";
import { mat4 } from "gl-matrix";
import { ClipPlayer, mixingGraph } from "../../../src/devtools/viewer/clip_player.ts";
import { memoryFiles } from "../../../src/worker/import/files.ts";
import { advance, localRuntime } from "../../support/local_worker.ts";
import { triangleFile } from "../../worker/import/gltf/gltf_builder.ts";

/** Each clip moves the node a metre a second: `slide` along X for 1 s, and `rise` along Y for 2 s. */
async function openPlayer(): Promise<[ClipPlayer, (seconds: number, x: number, y: number) => Promise<void>]> {
  const file = triangleFile();
  file.clip("slide", { node: 0, path: "translation" }, [0, 1], [0, 0, 0, 1, 0, 0]);
  file.clip("rise", { node: 0, path: "translation" }, [0, 2], [0, 0, 0, 0, 2, 0]);
  const runtime = localRuntime(memoryFiles({ "a.glb": file.glb() }));
  const model = await runtime.load("a.glb");
  const player = new ClipPlayer(runtime.spawn(model, { graph: mixingGraph(model) }), "slide", "rise");
  return [player, async (seconds, x, y) => {
    player.advance(seconds);
    await advance(runtime, 0);
    const matrix = player.instance.boneMatrix(mat4.create(), 0)!;
    assertAlmostEquals(matrix[12], x, 1e-4);
    assertAlmostEquals(matrix[13], y, 1e-4);
  }];
}

Deno.test("a clip loops at its speed, and can be scrubbed to its last frame, with the runtime's clock stopped", async () => {
  const [player, expectAfter] = await openPlayer();
  await expectAfter(0.25, 0.25, 0);
  player.speed = 2;
  await expectAfter(0.5, 0.25, 0);
  Object.assign(player, { playing: false, time: 1 });
  await expectAfter(0.5, 1, 0);
  player.play(null);
  await expectAfter(0, 0, 0);
});

Deno.test("a crossfade mixes both clips as they run, and ends with the two in each other's places", async () => {
  const [player, expectAfter] = await openPlayer();
  await expectAfter(0.9, 0.9, 0);
  player.fadeSeconds = 0.8;
  player.crossfade();
  await expectAfter(0.2, 0.75 * 0.1, 0.25 * 0.2);
  await expectAfter(0.7, 0, 0.9);
  assertEquals([player.clip, player.other, player.mix], ["rise", "slide", 0]);
});

Deno.test("setting the mix stops a crossfade there", async () => {
  const [player, expectAfter] = await openPlayer();
  player.crossfade();
  player.mix = 0.75;
  await expectAfter(0.8, 0.25 * 0.8, 0.75 * 0.8);
});
