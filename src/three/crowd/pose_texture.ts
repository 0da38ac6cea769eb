import { DataTexture, FloatType, RGBAFormat, Skeleton, Vector2, type WebGLRenderer } from "three";
import type { Parcel } from "../../protocol/pose_layout.ts";
import { PoseUploads, TEXTURE_WIDTH } from "../../render/pose_uploads.ts";

const floatTexture = (height: number): DataTexture =>
  new DataTexture(null, TEXTURE_WIDTH, height, RGBAFormat, FloatType);

const source = floatTexture(1), corner = new Vector2();

/** The worker's parcels as a bone texture, with no copy. As a skeleton, three.js binds it to any material. */
export class PoseTexture extends Skeleton {
  /** Set them before each `Runtime.update`, which takes away those that are no longer among them. */
  parcels: readonly Parcel[] = [];
  readonly #copies = new Map<WebGLRenderer, Copy>();

  /** Call it before a mesh is drawn with it. */
  bind(renderer: WebGLRenderer): void {
    let copy = this.#copies.get(renderer);
    if (!copy) this.#copies.set(renderer, copy = new Copy(renderer));
    this.boneTexture = copy.holding(this.parcels);
  }

  override update(): void {}

  override dispose(): void {
    for (const copy of this.#copies.values()) copy.dispose();
    this.#copies.clear();
    this.boneTexture = null;
  }
}

/** The texture that one renderer has. Only the GPU holds its texels. */
class Copy {
  #texture = floatTexture(1);
  #uploads: PoseUploads | null = null;
  readonly #forget = (): void => void (this.#uploads = null);

  constructor(readonly renderer: WebGLRenderer) {
    renderer.domElement.addEventListener("webglcontextrestored", this.#forget);
  }

  holding(parcels: readonly Parcel[]): DataTexture {
    const { renderer } = this;
    this.#uploads ??= new PoseUploads({
      mostRows: renderer.capabilities.maxTextureSize,
      resize: (rows) => {
        this.#texture.dispose();
        this.#texture = floatTexture(rows);
        this.#texture.source.dataReady = false;
        this.#texture.needsUpdate = true;
      },
      upload: (data, firstRow, width, height) => {
        Object.assign(source.image, { data, width, height });
        renderer.copyTextureToTexture(source, this.#texture, null, corner.set(0, firstRow));
        source.image.data = null;
      },
      warn: (message) => console.error(message),
    });
    this.#uploads.send(parcels);
    return this.#texture;
  }

  dispose(): void {
    this.renderer.domElement.removeEventListener("webglcontextrestored", this.#forget);
    this.#texture.dispose();
  }
}
