// A model's materials, as GLTFLoader would make them.
import {
  DoubleSide,
  FrontSide,
  type Material as ThreeMaterial,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type MeshToonMaterial,
  type Texture,
} from "three";
import type { Appearance, Material, TextureRole } from "../protocol/appearance.ts";
import type { Disposable } from "./surface.ts";
import { Textures } from "./textures.ts";
import { createToonMaterial } from "./toon.ts";

type MapOf = (role: TextureRole) => Texture | null;

export class Materials {
  readonly #made = new Map<string, ThreeMaterial>();
  readonly #textures: Textures;
  readonly #appearance: Appearance;
  readonly #owned: Set<Disposable>;

  /** Whatever is made is added to `owned`. */
  constructor(appearance: Appearance, owned: Set<Disposable>) {
    this.#appearance = appearance;
    this.#owned = owned;
    this.#textures = new Textures(appearance.images, owned);
  }

  get(index: number, vertexColors: boolean): ThreeMaterial {
    const key = `${index} ${vertexColors}`, source = this.#appearance.materials[index];
    const material = this.#made.get(key) ??
      toMaterial(source, vertexColors, (role) => this.#textures.make(source.textures[role], role));
    this.#made.set(key, material);
    this.#owned.add(material);
    return material;
  }
}

function toMaterial(source: Material, vertexColors: boolean, mapOf: MapOf): ThreeMaterial {
  const { name, baseColor, alphaMode, alphaCutoff, doubleSided, toon } = source;
  const material = source.unlit && !toon ? new MeshBasicMaterial() : toLit(source, mapOf);
  material.color.fromArray(baseColor);
  material.setValues({
    name,
    vertexColors: vertexColors && !toon,
    map: mapOf("baseColor"),
    opacity: baseColor[3],
    transparent: alphaMode === "BLEND",
    depthWrite: alphaMode !== "BLEND" || (toon?.writesDepth ?? false),
    alphaTest: alphaMode === "MASK" ? alphaCutoff : 0,
    side: doubleSided ? DoubleSide : FrontSide,
  });
  return material;
}

function toLit(source: Material, mapOf: MapOf): MeshStandardMaterial | MeshToonMaterial {
  const material = source.toon ? createToonMaterial(source.toon, mapOf("shade")) : toStandard(source, mapOf);
  material.emissive.fromArray(source.emissive);
  material.emissiveMap = mapOf("emissive");
  material.normalMap = mapOf("normal");
  // Without tangents, three.js takes green to point the other way from glTF.
  material.normalScale.set(source.normalScale, -source.normalScale);
  return material;
}

function toStandard(source: Material, mapOf: MapOf): MeshStandardMaterial {
  const packed = mapOf("metallicRoughness");
  return new MeshStandardMaterial({
    metalness: source.metallic,
    roughness: source.roughness,
    metalnessMap: packed,
    roughnessMap: packed,
    aoMap: mapOf("occlusion"),
    aoMapIntensity: source.occlusionStrength,
  });
}
