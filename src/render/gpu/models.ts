// The models that are on the GPU. One is put there when it is first drawn, or ahead of that in small steps.
import type { Appearance, Material, MeshPart, TextureRole } from "../../protocol/appearance.ts";
import { PALETTE_START, SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import type { BlendedPart } from "../blend_order.ts";
import type { Frame } from "../frame.ts";
import type { Settings } from "../quality.ts";
import { type PartVariants, partVariants } from "./features.ts";
import type { GpuGeometry } from "./geometry.ts";
import { drawableRoles, type GpuMaterial } from "./material.ts";
import { hasMorphedNormals } from "./morphs.ts";
import { nextTask, type Owned, SLICE_BYTES, type Steps } from "./owned.ts";
import { keyOf, type Program, type Programs, type Variant } from "./programs.ts";
import type { Queue } from "./queue.ts";
import type { Contents, Uploader } from "./uploader.ts";

export interface GpuPart extends BlendedPart {
  readonly geometry: GpuGeometry;
  readonly material: GpuMaterial;
  readonly solid: Program | null;
  readonly blended: Program | null;
  readonly caster: Program | null;
  readonly outline: Program | null;
  /** As a `Toon` has them. */
  readonly writesDepth: boolean;
  readonly queue: number;
  /** What `u_morphs` in shaders/mesh_common.ts holds, if its geometry has targets. */
  readonly morphs: Int32Array | null;
  readonly mirrored: boolean;
  readonly doubleSided: boolean;
  readonly alphaMode: Material["alphaMode"];
}

export interface GpuModel {
  readonly parts: readonly GpuPart[];
  /** Those of `parts` that have a blended program, in the order of their queues. */
  readonly blended: readonly GpuPart[];
  readonly hasSimplified: boolean;
}

interface Entry {
  readonly owned: Owned;
  readonly steps: Steps<Contents>;
  contents?: Contents;
  /** Calls of `prepare` that are waiting for the compiler. */
  compiles: number;
  /** Its programs depend on the settings, and on materials that a crowd may replace. */
  linked?: {
    readonly settings: Settings;
    readonly materials: Appearance["materials"];
    readonly model: GpuModel;
  };
}

/** What a step is taken to cost besides its bytes, so that many tiny ones are spread out too. */
const STEP_OVERHEAD_BYTES = 4096;

export class Models {
  readonly #entries = new Map<Appearance, Entry>();

  constructor(
    readonly owned: Owned,
    readonly programs: Programs,
    readonly uploader: Uploader,
    readonly queue: Queue,
  ) {}

  /** Finishes at once whatever `prepare` has not, unless the model can go on with its old materials meanwhile. */
  get(appearance: Appearance, settings: Settings): GpuModel {
    const entry = this.#entryOf(appearance);
    const { materials } = appearance;
    if (entry.linked?.settings !== settings || entry.linked.materials !== materials && entry.compiles === 0) {
      entry.linked = {
        settings,
        materials,
        model: this.#link(appearance, finish(entry), settings),
      };
    }
    return entry.linked.model;
  }

  async prepare(appearance: Appearance, settings: Settings): Promise<void> {
    const entry = this.#entryOf(appearance);
    const isWanted = (): boolean => this.#entries.get(appearance) === entry && !this.owned.gl.isContextLost();
    entry.compiles++;
    await this.programs.prepare(allVariants([appearance], settings), isWanted).finally(() =>
      entry.compiles--
    );
    while (isWanted()) {
      const next = advance(entry);
      if (next === "done") return;
      await (next === "asks" ? this.queue.catchUp(isWanted) : nextTask());
    }
  }

  /** Compiles what every model would need under other settings. */
  compileFor(settings: Settings, isWanted: () => boolean): Promise<void> {
    return this.programs.prepare(allVariants([...this.#entries.keys()], settings), isWanted);
  }

  /** Whether all of a frame's models are on the GPU. */
  hasAll({ batches }: Frame): boolean {
    return batches.every(({ appearance, count }) => count === 0 || this.#entries.get(appearance)?.contents);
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
      this.#entries.set(
        appearance,
        entry = { owned, steps: this.uploader.upload(appearance, owned), compiles: 0 },
      );
    }
    return entry;
  }

  #link(appearance: Appearance, contents: Contents, settings: Settings): GpuModel {
    const programOf = (variant: Variant | null): Program | null => variant && this.programs.get(variant);
    // Parts that the file puts in order are not sorted among themselves by distance.
    const hasQueues = appearance.materials.some(({ toon, alphaMode }) =>
      toon?.queue && alphaMode === "BLEND"
    );
    const parts = appearance.parts.map((part): GpuPart => {
      const material = contents.materials[part.material];
      const { doubleSided, alphaMode, toon } = appearance.materials[part.material];
      const { solid, blended, caster, outline } = variantsOf(appearance, part, material.roles, settings);
      return {
        geometry: contents.geometries[part.geometry],
        material,
        solid: programOf(solid),
        blended: programOf(blended),
        caster: programOf(caster),
        outline: programOf(outline),
        writesDepth: toon?.writesDepth ?? false,
        queue: toon?.queue ?? 0,
        paletteSlot: PALETTE_START + part.paletteIndex,
        middle: blended && !part.skinned && !hasQueues ? contents.middles[part.geometry] : null,
        morphs: morphsUniformOf(appearance, part, contents.geometries[part.geometry]),
        mirrored: part.mirrored,
        doubleSided,
        alphaMode,
      };
    });
    return {
      parts,
      blended: parts.filter(({ blended }) => blended).sort((a, b) => a.queue - b.queue),
      hasSimplified: appearance.geometries.some(({ simplified }) => simplified.length > 0),
    };
  }
}

/** Uploads about a slice more of a model, and says what comes next. */
function advance(entry: Entry): "uploads" | "asks" | "done" {
  for (let budget = SLICE_BYTES; !entry.contents && budget > 0;) {
    const step = entry.steps.next();
    if (step.done) entry.contents = step.value;
    else if (step.value === "asks") return "asks";
    else budget -= step.value + STEP_OVERHEAD_BYTES;
  }
  return entry.contents ? "done" : "uploads";
}

function finish(entry: Entry): Contents {
  while (!entry.contents) advance(entry);
  return entry.contents;
}

function morphsUniformOf({ face }: Appearance, part: MeshPart, { morphs }: GpuGeometry): Int32Array | null {
  if (!morphs || !face) return null;
  const weights = face.slot * SLOT_FLOATS + part.firstWeight!;
  return Int32Array.of(weights, weights + face.weightCount, morphs.targetCount, morphs.rowCount);
}

/** Each comes once. */
function allVariants(appearances: readonly Appearance[], settings: Settings): Variant[] {
  const variants = appearances.flatMap((appearance) => {
    const roles = appearance.materials.map((material) => drawableRoles(material, appearance.images));
    return appearance.parts
      .flatMap((part) => Object.values(variantsOf(appearance, part, roles[part.material], settings)));
  }).filter((variant) => variant !== null);
  return [...new Map(variants.map((each) => [keyOf(each), each])).values()];
}

function variantsOf(
  { materials, geometries }: Appearance,
  part: MeshPart,
  roles: readonly TextureRole[],
  settings: Settings,
): PartVariants {
  const { skinning, morphs } = geometries[part.geometry];
  const shape = {
    SKINNED: part.skinned && skinning !== null,
    MORPHED: morphs !== undefined,
    MORPHED_NORMALS: morphs !== undefined && hasMorphedNormals(morphs),
  };
  return partVariants(materials[part.material], roles, shape, settings);
}
