import { Object3D } from "three";

/** What characters and crowds have in common: to a user each is one thing, though it is many meshes. */
export class WholeObject extends Object3D {
  #castShadow = true;
  #receiveShadow = true;
  #frustumCulled = true;
  #layers = 1;

  /** @internal */
  constructor() {
    super();
    this.castShadow = this.receiveShadow = true;
  }

  /** It throws: a copy would have no pose of its own. */
  override clone(): never {
    throw new Error(
      "A character or a crowd cannot be cloned. Make another with footwork.character or footwork.crowd",
    );
  }

  /** @internal three.js does not hand these down, so a change to one is given to all that is within. */
  handDown(): void {
    const { castShadow, receiveShadow, frustumCulled, layers: { mask } } = this;
    if (castShadow !== this.#castShadow) this.traverse((each) => each.castShadow = castShadow);
    if (receiveShadow !== this.#receiveShadow) this.traverse((each) => each.receiveShadow = receiveShadow);
    if (frustumCulled !== this.#frustumCulled) this.traverse((each) => each.frustumCulled = frustumCulled);
    if (mask !== this.#layers) this.traverse((each) => each.layers.mask = mask);
    this.#castShadow = castShadow;
    this.#receiveShadow = receiveShadow;
    this.#frustumCulled = frustumCulled;
    this.#layers = mask;
  }

  /** @internal Gives the same to something that has come later. */
  adopt(part: Object3D): Object3D {
    const { castShadow, receiveShadow, layers: { mask } } = this;
    part.traverse((each) => Object.assign(each, { castShadow, receiveShadow }).layers.mask = mask);
    return part;
  }
}
