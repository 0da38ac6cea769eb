// Puts a model's meshes and materials on the GPU, in steps, and reports whatever the GPU refuses.
import type { Vec3 } from "../../math/vector.ts";
import type { Appearance, Geometry, TextureImage, TextureRole } from "../../protocol/appearance.ts";
import { quote } from "../../protocol/quote.ts";
import { TEXTURE_ROLES } from "../shaders/bindings.ts";
import { type GpuGeometry, uploadGeometry } from "./geometry.ts";
import { type BoundTexture, drawableRoles, type GpuMaterial, uploadMaterialBlock } from "./material.ts";
import type { Owned, Steps } from "./owned.ts";
import type { Samplers } from "./samplers.ts";
import { uploadCompressed, uploadImage } from "./texture.ts";

/** What a model's parts refer to, by the same indices. Those that no part uses are holes. */
export interface Contents {
  readonly geometries: GpuGeometry[];
  readonly materials: GpuMaterial[];
  /** Of each geometry that is blended. */
  readonly middles: Vec3[];
}

const COLOR_ROLES: readonly TextureRole[] = ["baseColor", "emissive", "back", "shade", "matcap", "rim"];

export class Uploader {
  readonly #maxTextureSize: number;

  constructor(
    readonly gl: WebGL2RenderingContext,
    readonly samplers: Samplers,
    readonly warn: (message: string) => void,
  ) {
    this.#maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  }

  *upload({ parts, geometries, materials, images, face }: Appearance, owned: Owned): Steps<Contents> {
    const { gl } = this;
    const contents: Contents = { geometries: [], materials: [], middles: [] };
    for (const { geometry, material } of parts) {
      contents.geometries[geometry] ??= yield* uploadGeometry(gl, owned, geometries[geometry]);
      if (materials[material].alphaMode === "BLEND") {
        contents.middles[geometry] ??= middleOf(geometries[geometry]);
      }
    }
    yield* this.#wasAccepted("a model's meshes");

    const uploaded: Record<GLenum, (WebGLTexture | null)[]> = { [gl.SRGB8_ALPHA8]: [], [gl.RGBA8]: [] };
    for (const index of new Set(parts.map(({ material }) => material))) {
      const material = materials[index];
      const roles: TextureRole[] = [];
      const textures: BoundTexture[] = [];
      for (const role of drawableRoles(material, images)) {
        const use = material.textures[role]!;
        const format = COLOR_ROLES.includes(role) ? gl.SRGB8_ALPHA8 : gl.RGBA8;
        if (!(use.image in uploaded[format])) {
          uploaded[format][use.image] = yield* this.#uploadTexture(images[use.image], format, owned);
        }
        const texture = uploaded[format][use.image];
        if (!texture) continue;
        roles.push(role);
        textures.push({ unit: TEXTURE_ROLES.indexOf(role), texture, sampler: this.samplers.get(use) });
      }
      contents.materials[index] = {
        block: uploadMaterialBlock(gl, owned, material, roles, face),
        roles,
        textures,
      };
    }
    return contents;
  }

  /** A texture that was refused would be black, so it is better left out. */
  *#uploadTexture(
    { name, bitmap, transcoded }: TextureImage,
    format: GLenum,
    owned: Owned,
  ): Steps<WebGLTexture | null> {
    const { gl } = this, maxSize = this.#maxTextureSize;
    const texture = yield* bitmap
      ? uploadImage(gl, owned, bitmap, format, maxSize)
      : uploadCompressed(gl, owned, transcoded!, format === gl.SRGB8_ALPHA8, maxSize);
    return (yield* this.#wasAccepted(`the texture ${quote(name)}`)) ? texture : null;
  }

  /** It waits for the browser's GPU process, so it is asked once for each thing and not for each slice. */
  *#wasAccepted(what: string): Steps<boolean> {
    yield "asks";
    const { gl } = this;
    const errors: string[] = [];
    for (let error = gl.getError(); error !== gl.NO_ERROR; error = gl.getError()) {
      if (gl.isContextLost()) return false;
      errors.push(error === gl.OUT_OF_MEMORY ? "it is out of memory" : `WebGL error 0x${error.toString(16)}`);
    }
    if (errors.length > 0) this.warn(`The GPU refused ${what}: ${errors.join(", ")}`);
    return errors.length === 0;
  }
}

function middleOf({ positions }: Geometry): Vec3 {
  const middle: Vec3 = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity, max = -Infinity;
    for (let at = axis; at < positions.length; at += 3) {
      min = Math.min(min, positions[at]);
      max = Math.max(max, positions[at]);
    }
    middle[axis] = (min + max) / 2;
  }
  return middle;
}
