// The three banners with their rings, and the small one that each captain wears on his back.
import { mat4, vec3 } from "gl-matrix";
import { createMatrix } from "../../math/matrix.ts";
import { ease } from "../../math/scalars.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { Character, Instance, Model, Runtime } from "../../mod.ts";
import { addRibbon, type Effects, type RibbonEdge } from "../../render/effects.ts";
import type { Scene } from "../../render/scene.ts";
import { ENEMY_COLOR, PLAYER_COLOR } from "../quest/actor.ts";
import { BANNER_RING, captainOf, type Siege } from "./state.ts";

const BANNER_SCALE = 2;
const WORN = { scale: 0.5, behind: 0.24, below: 0.1, color: [0.9, 0.55, 0.03] };
const RING = { pieces: 48, height: 0.5, open: [2.2, 1.4, 0.2], taken: [0.2, 0.8, 3] };

const matrix = createMatrix();
const point: Vec3 = [0, 0, 0];

export class Standards {
  readonly #cloth: Instance;

  constructor(readonly runtime: Runtime, model: Model, readonly siege: Siege) {
    this.#cloth = runtime.spawn(model, { bones: [] });
    this.#cloth.play("wave");
  }

  draw(scene: Scene): void {
    this.siege.banners.forEach(({ position, progress }, wing) => {
      mat4.rotateY(matrix, mat4.fromTranslation(matrix, position), Math.PI);
      mat4.scale(matrix, matrix, [BANNER_SCALE, BANNER_SCALE, BANNER_SCALE]);
      scene.add(this.#cloth, matrix, vec3.lerp(point, ENEMY_COLOR, PLAYER_COLOR, ease(progress)));
      if (progress < 1 && !captainOf(this.siege, wing)) drawRing(scene.effects, position, progress);
    });
  }

  /** It stays upright, whatever way the rig's bones point. */
  drawOn(scene: Scene, captain: Character): void {
    if (!captain.hero.model.hero.humanoid || !captain.bonePosition(point, "spine")) return;
    mat4.rotateY(matrix, mat4.fromTranslation(matrix, point), captain.yaw + Math.PI);
    mat4.translate(matrix, matrix, [0, -WORN.below, WORN.behind]);
    scene.add(this.#cloth, mat4.scale(matrix, matrix, [WORN.scale, WORN.scale, WORN.scale]), WORN.color);
  }

  dispose(): void {
    this.runtime.remove(this.#cloth);
  }
}

/** It turns to the hero's colour as he holds it. */
function drawRing(effects: Effects, [x, , z]: Vec3, progress: number): void {
  const edge = (piece: number): RibbonEdge => {
    const angle = 2 * Math.PI * piece / RING.pieces;
    const [atX, atZ] = [x + BANNER_RING * Math.sin(angle), z + BANNER_RING * Math.cos(angle)];
    return { base: [atX, RING.height, atZ], tip: [atX, 0.02, atZ], opacity: 1 };
  };
  for (let piece = 0; piece < RING.pieces; piece++) {
    addRibbon(effects, edge(piece), edge(piece + 1), piece < progress * RING.pieces ? RING.taken : RING.open);
  }
}
