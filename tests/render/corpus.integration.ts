import { assertEquals, assertGreater } from "@std/assert";
import { readdirSync } from "node:fs";
import { MODELS } from "../support/requirements.ts";
import { pixelTests } from "./in_browser.ts";
import type { Rgb } from "./stage.ts";

pixelTests(["browser", "corpus"], "Real models are drawn", {
  "Each covers the pixels that its posed triangles do": async (inPage) => {
    const files = readdirSync(MODELS, { recursive: true, encoding: "utf8" }).filter((path) =>
      /\.(glb|gltf)$/.test(path)
    );
    const results = await inPage(async (kit, files) => {
      const { shoot, renderer, canvas } = kit.openStage({ quality: "low" });
      const empty = shoot(kit.frameOf([]));
      const size = canvas.width;
      const results = [];
      for (const file of files) {
        const { thing, corners } = await kit.posedFile(file);
        if (corners.length === 0) continue;
        const [min, max] = thing.bounds!;
        const middle = [0, 1, 2].map((axis) => (min[axis] + max[axis]) / 2) as Rgb;
        const reach = Math.max(...[0, 1, 2].map((axis) => max[axis] - min[axis]));
        const eye: Rgb = [middle[0], middle[1], max[2] + reach * 0.6];
        // The reference fills both sides, and white differs from any background.
        for (const material of thing.appearance.materials) material.doubleSided = true;
        const camera = { ...kit.cameraAt(eye, middle), near: reach / 10, far: reach * 10 };
        const { pixels } = shoot(
          kit.frameOf([{ ...thing, placements: [{ flash: 1 }] }], { camera, focus: middle }),
        );
        renderer.release(thing.appearance);

        const reference = new OffscreenCanvas(size, size).getContext("2d", { willReadFrequently: true })!;
        reference.globalCompositeOperation = "lighter";
        corners.forEach(([x, y, z], i) => {
          if (i % 3 === 0) reference.beginPath();
          reference.lineTo(
            (0.5 + (x - eye[0]) / (eye[2] - z) / 2) * size,
            (0.5 + (y - eye[1]) / (eye[2] - z) / 2) * size,
          );
          if (i % 3 === 2) reference.fill();
        });
        const { data } = reference.getImageData(0, 0, size, size);
        let covered = 0, wrong = 0;
        for (let at = 0; at < data.length; at += 4) {
          const isDrawn = pixels[at] !== empty.pixels[at];
          if (isDrawn) covered++;
          if (data[at + 3] === (isDrawn ? 0 : 255)) wrong++;
        }
        results.push({ file, covered, wrongShare: wrong / covered });
      }
      return results;
    }, files);
    assertGreater(results.length, 0);
    // Where triangles overlap along an outline, the reference counts a part-covered pixel as full.
    assertEquals(results.filter(({ covered, wrongShare }) => covered === 0 || wrongShare > 0.1), []);
  },
});
