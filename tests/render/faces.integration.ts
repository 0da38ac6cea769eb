import { assertEquals, assertGreater, assertLess } from "@std/assert";
import { GltfBuilder } from "../worker/import/gltf/gltf_builder.ts";
import { portraitTests } from "./in_portraits.ts";

const SIDE = 80, TARGETS = 60;

/** A sheet over a wall that it shades. Its targets are in the file, or else added to its vertices with `baked` weights. */
function sheet(baked?: Record<number, number>): number[] {
  const file = new GltfBuilder();
  const grid = (each: (x: number, y: number) => number[]): number[] =>
    Array.from(
      { length: SIDE * SIDE },
      (_, at) => each(at % SIDE / SIDE - 0.5, Math.floor(at / SIDE) / SIDE - 0.5),
    ).flat();
  // Targets share three shapes, to keep the file small. The texture that holds them all has several layers.
  const shapes = [0, 1, 2].map((n) => ({
    POSITION: grid((x, y) => x < -0.4 ? [0, 0, 0] : [n * y * 0.3, 0.4 - n * x * 0.5, 0.1]),
    NORMAL: grid((x, y) => x < -0.4 ? [0, 0, 0] : [n * y - 0.5, x, 0]),
  }));
  const summed = (name: "POSITION" | "NORMAL", base: number[]) =>
    file.accessor(
      "VEC3",
      base.map((value, at) =>
        Object.entries(baked ?? {}).reduce(
          (sum, [target, weight]) => sum + weight * shapes[Number(target) % 3][name][at],
          value,
        )
      ),
    );
  const stored = shapes.map(({ POSITION, NORMAL }) => ({
    POSITION: file.accessor("VEC3", POSITION),
    NORMAL: file.accessor("VEC3", NORMAL),
  }));
  const indices = Array.from(
    { length: SIDE * (SIDE - 1) },
    (_, at) => at % SIDE === SIDE - 1 ? [] : [at, at + 1, at + SIDE, at + 1, at + SIDE + 1, at + SIDE],
  ).flat();
  const attributes = {
    POSITION: summed("POSITION", grid((x, y) => [x, y, 0])),
    NORMAL: summed("NORMAL", grid(() => [0, 0, 1])),
  };
  file.meshNode(attributes, {
    indices: file.accessor("SCALAR", Uint16Array.from(indices)),
    targets: baked ? [] : Array.from({ length: TARGETS }, (_, target) => stored[target % 3]),
  });
  file.meshNode({}, {}, { translation: [-2, -2, -0.5], scale: [7, 7, 7] });
  return [...file.glb()];
}

portraitTests("Faces are drawn", {
  "Each instance's 60 targets draw and cast shadows as the same shape does when it is baked": async (
    { inPage },
  ) => {
    const weights: Record<number, number>[] = [{ 0: 0.5, 31: -0.4, 59: 0.8 }, { 58: 1 }];
    const { same, moved, calls } = await inPage(
      async ({ load, runtime, shoot, renderer }, { files, weights }) => {
        const [morphing, ...baked] = await Promise.all(files.map(load));
        const shot = { sun: [1, 0.5, 1] as [number, number, number] };
        const pair = weights.map(() => runtime.spawn(morphing));
        const before = await shoot([[pair[0], -0.6], [pair[1], 0.6]], shot);
        weights.forEach((set, index) =>
          Object.entries(set).forEach(([name, weight]) => pair[index].setMorph(name, weight))
        );
        const after = await shoot([[pair[0], -0.6], [pair[1], 0.6]], shot);
        const calls = renderer.stats().drawCalls;
        const expected = await shoot([[runtime.spawn(baked[0]), -0.6], [runtime.spawn(baked[1]), 0.6]], shot);
        return { same: after.difference(expected), moved: after.difference(before), calls };
      },
      { files: [sheet(), ...weights.map(sheet)], weights },
    );
    assertLess(same, 0.002);
    assertGreater(moved, 0.1);
    assertEquals(calls, 4);
  },
});
