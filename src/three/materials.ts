// A model's materials, as GLTFLoader would make them.
import {
  DoubleSide,
  FrontSide,
  type Material as ThreeMaterial,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type Texture,
} from "three";
import type { Appearance, Material, TextureRole } from "../protocol/appearance.ts";
import type { Disposable } from "./surface.ts";
import { Textures } from "./textures.ts";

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
  const { name, baseColor, alphaMode, alphaCutoff, doubleSided } = source;
  const material = source.unlit ? new MeshBasicMaterial() : toStandard(source, mapOf);
  material.color.fromArray(baseColor);
  material.setValues({
    name,
    vertexColors,
    map: mapOf("baseColor"),
    opacity: baseColor[3],
    transparent: alphaMode === "BLEND",
    depthWrite: alphaMode !== "BLEND",
    alphaTest: alphaMode === "MASK" ? alphaCutoff : 0,
    side: doubleSided ? DoubleSide : FrontSide,
  });
  return material;
}

function toStandard(source: Material, mapOf: MapOf): MeshStandardMaterial {
  const packed = mapOf("metallicRoughness");
  const material = new MeshStandardMaterial({
    metalness: source.metallic,
    roughness: source.roughness,
    metalnessMap: packed,
    roughnessMap: packed,
    normalMap: mapOf("normal"),
    aoMap: mapOf("occlusion"),
    aoMapIntensity: source.occlusionStrength,
    emissiveMap: mapOf("emissive"),
  });
  material.emissive.fromArray(source.emissive);
  // Without tangents, three.js takes green to point the other way from glTF.
  material.normalScale.set(source.normalScale, -source.normalScale);
  return material;
}
