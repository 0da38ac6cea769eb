// Draws runs of instances, and skips every GL call that would change nothing.
import type { Poses } from "../../protocol/pose_layout.ts";
import type { BlendedDraw } from "../blend_order.ts";
import type { DrawList, Run } from "../draw_list.ts";
import { INSTANCE } from "../frame.ts";
import { ATTRIBUTE, MOVING_MAP, SCENERY_MAP } from "../shaders/bindings.ts";
import type { ChunkDrawer } from "./chunk_drawer.ts";
import { type GpuGeometry, pointAtInstances } from "./geometry.ts";
import { bindMaterial, type GpuMaterial } from "./material.ts";
import type { GpuModel, GpuPart } from "./models.ts";
import { bindMorphs } from "./morphs.ts";
import type { Owned } from "./owned.ts";
import type { Program } from "./programs.ts";

/** What a frame has drawn so far, shadows included. */
export interface Tally {
  drawCalls: number;
  triangles: number;
}

type Runs = readonly Run<GpuModel>[];

export class MeshPass {
  readonly #gl: WebGL2RenderingContext;
  readonly #tally: Tally;
  readonly #drawChunks: ChunkDrawer | null;
  readonly #instances: WebGLBuffer;
  #capacity = 0;
  #program: Program | null = null;
  #material: GpuMaterial | null = null;
  #geometry: GpuGeometry | null = null;
  #isCulling = false;
  #isMirrored = false;

  constructor(owned: Owned, tally: Tally, drawChunks: ChunkDrawer | null) {
    this.#drawChunks = drawChunks;
    this.#gl = owned.gl;
    this.#tally = tally;
    this.#instances = owned.add("buffers", owned.gl.createBuffer());
    // What a geometry without vertex colours reads.
    owned.gl.vertexAttrib4f(ATTRIBUTE.color, 1, 1, 1, 1);
  }

  /** Sends the frame's instances. Their buffer must stay bound until the last mesh is drawn. */
  upload({ instances, count }: DrawList<GpuModel>): void {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#instances);
    if (instances.byteLength > this.#capacity) {
      gl.bufferData(gl.ARRAY_BUFFER, this.#capacity = instances.byteLength, gl.DYNAMIC_DRAW);
    }
    if (count > 0) gl.bufferSubData(gl.ARRAY_BUFFER, 0, instances, 0, count * INSTANCE.floats);
  }

  /** `map` is the index of the shadow map in the scene's uniforms. */
  drawCasters(runs: Runs, map: number): void {
    this.#forgetBindings();
    // Both sides cast, or light would leak through walls that have only one.
    this.#setCulling(false);
    for (const run of runs) {
      for (const part of run.model.parts) {
        if (part.alphaMode !== "OPAQUE") this.#useMaterial(part.material);
        this.#bind(run, part, part.caster!, map);
        this.#count(this.#drawWhole(run, part));
      }
    }
  }

  /** Draws whatever hides the things behind it, which includes the opaque patches of blended parts. */
  drawSolids(runs: Runs, poses: Poses): void {
    this.#forgetBindings();
    for (const run of runs) {
      for (const part of run.model.parts) {
        if (!part.solid) continue;
        this.#setCulling(!part.doubleSided);
        this.#drawSurface(run, part, part.solid, poses);
        if (part.outline) this.#drawBacks(run, part, part.outline, poses);
      }
    }
    // The sky and effects are drawn from either side.
    this.#setCulling(false);
  }

  drawBlended(draws: readonly BlendedDraw<GpuModel, GpuPart>[], poses: Poses): void {
    const gl = this.#gl;
    this.#forgetBindings();
    for (const { run, part } of draws) {
      this.#setCulling(true);
      if (part.writesDepth) gl.depthMask(true);
      // With no depth to hide it, an outline has to go under its surface.
      if (part.outline && !part.writesDepth) this.#drawBacks(run, part, part.outline, poses);
      // The inside of a shell is behind its outside.
      if (part.doubleSided) this.#drawBacks(run, part, part.blended!, poses);
      this.#drawSurface(run, part, part.blended!, poses);
      if (!part.writesDepth) continue;
      if (part.outline) this.#drawBacks(run, part, part.outline, poses);
      gl.depthMask(false);
    }
    this.#setCulling(false);
  }

  #drawBacks(run: Run<GpuModel>, part: GpuPart, program: Program, poses: Poses): void {
    const gl = this.#gl;
    this.#setCulling(true);
    gl.cullFace(gl.FRONT);
    this.#drawSurface(run, part, program, poses);
    gl.cullFace(gl.BACK);
  }

  #drawSurface(run: Run<GpuModel>, part: GpuPart, program: Program, poses: Poses): void {
    const gl = this.#gl;
    const isMirrored = part.mirrored !== run.mirrored;
    if (isMirrored !== this.#isMirrored) gl.frontFace(isMirrored ? gl.CW : gl.CCW);
    this.#isMirrored = isMirrored;
    this.#useMaterial(part.material);
    this.#bind(run, part, program, run.scenery ? SCENERY_MAP : MOVING_MAP);
    this.#count(this.#drawChunks?.(run, part, poses) ?? this.#drawWhole(run, part));
  }

  #bind(run: Run<GpuModel>, { geometry, paletteSlot, morphs }: GpuPart, program: Program, map: number): void {
    const gl = this.#gl;
    if (program !== this.#program) gl.useProgram(program.handle);
    if (paletteSlot !== program.paletteSlot || map !== program.map) {
      gl.uniform2i(program.drawUniform, program.paletteSlot = paletteSlot, program.map = map);
    }
    if (morphs) {
      gl.uniform4iv(program.morphsUniform, morphs);
      bindMorphs(gl, geometry.morphs!.texture);
    }
    if (geometry !== this.#geometry) gl.bindVertexArray(geometry.vertexArray);
    this.#program = program;
    this.#geometry = geometry;
    pointAtInstances(gl, geometry, run.first);
  }

  /** Gives the number of indices that it drew. */
  #drawWhole({ detail, count }: Run<GpuModel>, { geometry }: GpuPart): number {
    const gl = this.#gl;
    const { indexCount, byteOffset } = geometry.details[detail];
    gl.drawElementsInstanced(gl.TRIANGLES, indexCount, gl.UNSIGNED_INT, byteOffset, count);
    return indexCount * count;
  }

  #count(indices: number): void {
    this.#tally.drawCalls++;
    this.#tally.triangles += indices / 3;
  }

  #forgetBindings(): void {
    this.#program = this.#material = this.#geometry = null;
  }

  #useMaterial(material: GpuMaterial): void {
    if (material !== this.#material) bindMaterial(this.#gl, material);
    this.#material = material;
  }

  #setCulling(isCulling: boolean): void {
    if (isCulling === this.#isCulling) return;
    this.#isCulling = isCulling;
    if (isCulling) this.#gl.enable(this.#gl.CULL_FACE);
    else this.#gl.disable(this.#gl.CULL_FACE);
  }
}
