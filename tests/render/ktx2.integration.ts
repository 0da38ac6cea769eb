import { assertEquals, assertGreater, assertLess, assertStringIncludes } from "@std/assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { signFile } from "../support/ktx2.ts";
import { WILD } from "../support/requirements.ts";
import { portraitTests } from "./in_portraits.ts";

const sample = (kind: string) => new Uint8Array(readFileSync(join(WILD, `ktx2/2d_${kind}.ktx2`)));
const showing = (image: Uint8Array) => [...signFile(image).glb()];

portraitTests("KTX2 textures are transcoded", {
  "The transcoder is fetched only for a model that has one, and the GPU gets a format of its own": async (
    { inPage, fetched },
  ) => {
    const transcoders = () => fetched.filter((path) => /basis|transcode/.test(path)).length;
    await inPage(async ({ runtime }) => void await runtime.load("/wild/vrm/Godette_vrm_v4.vrm"));
    assertEquals(transcoders(), 0);
    const { warnings, compressed } = await inPage(async ({ runtime, shoot }) => {
      const model = await runtime.load("/wild/ktx2/jet-fighter.glb");
      await shoot(runtime.spawn(model));
      return {
        warnings: model.warnings,
        compressed: model.appearance.images.map(({ transcoded }) => !!transcoded?.compression),
      };
    });
    assertEquals([warnings, compressed], [[], [true, true, true]]);
    assertGreater(transcoders(), 0);
  },

  "Each format draws as RGBA does": async ({ inPage }) => {
    const gpus = [
      "EXT_texture_compression_bptc",
      "WEBGL_compressed_texture_astc",
      "WEBGL_compressed_texture_etc",
    ]
      .map((name) => [name]).concat([[
        "WEBGL_compressed_texture_s3tc",
        "WEBGL_compressed_texture_s3tc_srgb",
      ]]);
    const formats = new Set<number | undefined>();
    for (const kind of ["etc1s", "uastc"]) {
      const results = await inPage(async ({ load, runtime, shoot, transcodeFor }, { file, gpus }) => {
        const draw = async (extensions: string[] | null) => {
          const model = await load(file);
          await transcodeFor(model, extensions);
          const { pixels } = await shoot(runtime.spawn(model), { eye: [0.5, 0.5, 1], target: [0.5, 0.5, 0] });
          return { pixels, format: model.appearance.images[0].transcoded?.compression?.linear };
        };
        const rgba = await draw([]), results = [];
        for (const gpu of [null, ...gpus]) {
          const { pixels, format } = await draw(gpu);
          results.push({
            format,
            error: pixels.reduce((sum, value, at) => sum + Math.abs(value - rgba.pixels[at]), 0) /
              pixels.length,
          });
        }
        return results;
      }, { file: showing(sample(kind)), gpus });
      const [bare, ...textured] = results;
      assertGreater(bare.error, 15);
      for (const { format, error } of textured) {
        // The coarsest format has five bits a channel, which rounds by up to four levels.
        assertLess(error, 4, `${kind} as ${format}`);
        formats.add(format);
      }
    }
    assertGreater(formats.size, 4);
  },

  "A damaged one is a warning that names it": async ({ inPage }) => {
    const warnings = await inPage(async ({ load, runtime, shoot }, file) => {
      const model = await load(file);
      await shoot(runtime.spawn(model));
      return model.warnings;
    }, showing(sample("etc1s").slice(0, 300)));
    assertEquals(warnings.length, 1);
    assertStringIncludes(warnings[0], 'the KTX2 texture "sign" cannot be transcoded: it is damaged');
  },
});
