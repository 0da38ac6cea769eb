import type { Vec3 } from "../collision/vector.ts";
import type { HeroView } from "./hero/hero_view.ts";

/**
 * Where a hero's bones were in the last frame. Between frames the worker's next reply may already have come, and
 * would put them a frame ahead of the rest of a snapshot.
 */
export class DrawnBones {
  readonly #bones: { name: string; node: number; position: Vec3 }[];

  constructor(readonly view: HeroView) {
    const bones = Object.entries(view.hero.model.hero.humanoid ?? {});
    this.#bones = bones.map(([name, node]) => ({ name, node, position: [0, 0, 0] }));
  }

  /** Call it once a frame, after the hero has been placed. */
  note(): void {
    for (const { node, position } of this.#bones) this.view.nodePosition(position, node);
  }

  /** By VRM 1.0 name. */
  read(): Record<string, Vec3> {
    return Object.fromEntries(this.#bones.map(({ name, position }) => [name, [...position]]));
  }
}
