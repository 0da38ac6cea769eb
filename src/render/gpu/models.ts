// The models that are on the GPU. One is put there when it is first drawn, or ahead of that in small steps.
import type { Appearance, Material, TextureRole } from "../../protocol/appearance.ts";
import { PALETTE_START } from "../../protocol/pose_layout.ts";
import type { Frame } from "../frame.ts";
import type { Settings } from "../quality.ts";
import { TEXTURE_ROLES } from "../shaders/bindings.ts";
import { casterVariant, surfaceVariant } from "./features.ts";
import { type GpuGeometry, uploadGeometry } from "./geometry.ts";
import { type BoundTexture, drawableRoles, type GpuMaterial, uploadMaterialBlock } from "./material.ts";
import { nextTask, type Owned, SLICE_BYTES, type Steps } from "./owned.ts";
import { keyOf, type Program, type Programs, type Variant } from "./programs.ts";
import type { Samplers } from "./samplers.ts";
import { uploadImage } from "./texture.ts";

export interface GpuPart {
  readonly geometry: GpuGeometry;
  readonly material: GpuMaterial;
  readonly surface: Program;
  readonly caster: Program | null;
  /** Slots from the start of an instance's block to this part's matrices. */
  readonly paletteSlot: number;
  readonly mirrored: boolean;
  readonly doubleSided: boolean;
  readonly alphaMode: Material["alphaMode"];
}

export interface GpuModel {
  readonly parts: readonly GpuPart[];
  readonly hasSimplified: boolean;
}

/** What a model's parts refer to, by the same indices. Those that no part uses are holes. */
interface Contents {
  readonly geometries: GpuGeometry[];
  readonly materials: GpuMaterial[];
}

interface Entry {
  readonly owned: Owned;
  readonly steps: Steps<Contents>;
  contents?: Contents;
  /** Its programs depend on the settings. */
  linked?: { readonly settings: Settings; readonly model: GpuModel };
}

const COLOR_ROLES: readonly TextureRole[] = ["baseColor", "emissive", "back"];
/** What a step is taken to cost besides its bytes, so that many tiny ones are spread out too. */
const STEP_OVERHEAD_BYTES = 4096;

export class Models {
  readonly #entries = new Map<Appearance, Entry>();
  readonly #maxTextureSize: number;

  constructor(readonly owned: Owned, readonly programs: Programs, readonly samplers: Samplers) {
    this.#maxTextureSize = owned.gl.getParameter(owned.gl.MAX_TEXTURE_SIZE);
  }

  /** Finishes at once whatever `prepare` has not. */
  get(appearance: Appearance, settings: Settings): GpuModel {
    const entry = this.#entryOf(appearance);
    if (entry.linked?.settings !== settings) {
      entry.linked = { settings, model: this.#link(appearance, advance(entry, Infinity)!, settings) };
    }
    return entry.linked.model;
  }

  async prepare(appearance: Appearance, settings: Settings): Promise<void> {
    const entry = this.#entryOf(appearance);
    const isWanted = (): boolean => this.#entries.get(appearance) === entry && !this.owned.gl.isContextLost();
    const variants = variantsOf(appearance, settings).flat().filter((variant) => variant !== null);
    await this.programs.prepare([...new Map(variants.map((each) => [keyOf(each), each])).values()], isWanted);
    while (isWanted() && !advance(entry, SLICE_BYTES)) await nextTask();
  }

  /** Whether a frame can be left undrawn, so that `prepare` need not block. One that has a new model cannot. */
  wouldRatherSkip({ batches }: Frame): boolean {
    return this.programs.isDraining &&
      batches.every(({ appearance, count }) => count === 0 || this.#entries.get(appearance)?.contents);
  }

  release(appearance: Appearance): void {
    this.#entries.get(appearance)?.owned.deleteAll();
    this.#entries.delete(appearance);
  }

  releaseAll(): void {
    for (const appearance of this.#entries.keys()) this.release(appearance);
  }

  #entryOf(appearance: Appearance): Entry {
    let entry = this.#entries.get(appearance);
    if (!entry) {
      const owned = this.owned.another();
      this.#entries.set(appearance, entry = { owned, steps: this.#upload(appearance, owned) });
    }
    return entry;
  }

  *#upload({ parts, geometries, materials, images }: Appearance, owned: Owned): Steps<Contents> {
    const { gl } = owned;
    const contents: Contents = { geometries: [], materials: [] };
    const uploaded: Record<GLenum, WebGLTexture[]> = { [gl.SRGB8_ALPHA8]: [], [gl.RGBA8]: [] };
    for (const part of parts) {
      contents.geometries[part.geometry] ??= yield* uploadGeometry(gl, owned, geometries[part.geometry]);
      if (contents.materials[part.material]) continue;
      const material = materials[part.material];
      const textures: BoundTexture[] = [];
      for (const role of drawableRoles(material, images)) {
        const use = material.textures[role]!;
        const format = COLOR_ROLES.includes(role) ? gl.SRGB8_ALPHA8 : gl.RGBA8;
        const texture = uploaded[format][use.image] ??= yield* uploadImage(
          gl,
          owned,
          images[use.image].bitmap!,
          format,
          this.#maxTextureSize,
        );
        textures.push({ unit: TEXTURE_ROLES.indexOf(role), texture, sampler: this.samplers.get(use) });
      }
      contents.materials[part.material] = { block: uploadMaterialBlock(gl, owned, material), textures };
    }
    return contents;
  }

  #link(appearance: Appearance, contents: Contents, settings: Settings): GpuModel {
    const parts = variantsOf(appearance, settings).map(([surface, caster], index): GpuPart => {
      const { geometry, material, paletteIndex, mirrored } = appearance.parts[index];
      const { doubleSided, alphaMode } = appearance.materials[material];
      return {
        geometry: contents.geometries[geometry],
        material: contents.materials[material],
        surface: this.programs.get(surface),
        caster: caster && this.programs.get(caster),
        paletteSlot: PALETTE_START + paletteIndex,
        mirrored,
        doubleSided,
        alphaMode,
      };
    });
    return { parts, hasSimplified: appearance.geometries.some(({ simplified }) => simplified.length > 0) };
  }
}

/** Uploads about `budget` bytes more of a model, and gives its contents once they are complete. */
function advance(entry: Entry, budget: number): Contents | undefined {
  while (!entry.contents && budget > 0) {
    const step = entry.steps.next();
    if (step.done) entry.contents = step.value;
    else budget -= step.value + STEP_OVERHEAD_BYTES;
  }
  return entry.contents;
}

/** Each part's shaders: for its colour, and for its shadow. */
function variantsOf(appearance: Appearance, settings: Settings): [Variant, Variant | null][] {
  return appearance.parts.map((part) => {
    const material = appearance.materials[part.material];
    const roles = drawableRoles(material, appearance.images);
    const skinned = part.skinned && appearance.geometries[part.geometry].skinning !== null;
    const caster = settings.shadowSize > 0 ? casterVariant(material, roles, skinned) : null;
    return [surfaceVariant(material, roles, skinned, settings), caster];
  });
}
