import { assertEquals } from "@std/assert";
import { CASTER } from "../../src/render/shaders/caster.ts";
import { COMMON } from "../../src/render/shaders/common.ts";
import { LINE, RIBBON, SPRITE } from "../../src/render/shaders/effects.ts";
import { MATTE } from "../../src/render/shaders/matte.ts";
import { SKY } from "../../src/render/shaders/sky.ts";
import { SURFACE } from "../../src/render/shaders/surface.ts";

Deno.test("No shader has what is slow or imprecise on a phone's GPU", () => {
  for (const { name, vertex, fragment } of [CASTER, LINE, MATTE, RIBBON, SKY, SPRITE, SURFACE]) {
    const code = (COMMON + vertex + fragment).replace(/\/\/.*/g, "");
    assertEquals([name, code.match(/\b(flat|struct|lowp|mediump)\b/g)], [name, null]);
    const types = new Set(code.match(/\b(float|int|[iu]?sampler\w+)\b/g));
    assertEquals([...types].filter((type) => !code.includes(`precision highp ${type};`)), []);
  }
});
