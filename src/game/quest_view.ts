// The quest's robots and props as they are seen: each actor is a composite that follows what the rules say of it.
import { mat4, type ReadonlyVec3, vec3 } from "gl-matrix";
import type { Vec3 } from "../math/vector.ts";
import { createPlacement, interpolate } from "../math/placement.ts";
import { Composite, type LinkedPart, type LoadedComposite, type Runtime, STEP_SECONDS } from "../mod.ts";
import { type Actor, QUEST_ASSETS, type QuestEvent } from "./quest/actor.ts";
import { createMatrix, placementMatrix } from "../math/matrix.ts";
import type { Scene } from "../render/scene.ts";

const FADE_SECONDS = 0.12;
/** The parts that never move. They cast as scenery does, so their shadows are kept and are seen from afar. */
const STILL_PARTS: Record<string, string> = { [QUEST_ASSETS.base]: "Hull", [QUEST_ASSETS.beacon]: "Brazier" };

interface Shown {
  actor: Actor;
  composite: Composite;
  still: LinkedPart | null;
  /** For each of the actor's parts: the composite's, and the serial of the clip that it was last given. */
  cues: { part: LinkedPart; serial: number }[];
}

const placement = createPlacement();
const matrix = createMatrix();

export class QuestView {
  readonly #shown: Shown[];

  constructor(runtime: Runtime, actors: readonly Actor[], assets: ReadonlyMap<string, LoadedComposite>) {
    this.#shown = actors.map((actor) => {
      const composite = new Composite(runtime, assets.get(actor.asset)!);
      return {
        actor,
        composite,
        still: actor.asset in STILL_PARTS ? composite.part(STILL_PARTS[actor.asset]) : null,
        cues: actor.parts.map(({ name }) => ({ part: composite.part(name), serial: -1 })),
      };
    });
  }

  /** The composites that are on show. */
  get composites(): Composite[] {
    return this.#shown.filter(({ actor }) => actor.visible).map(({ composite }) => composite);
  }

  /** Sets each part's clip to its time in the frame being drawn, from which the coming update moves it on. */
  animate(fraction: number): void {
    for (const { actor, cues } of this.#shown) {
      actor.parts.forEach(({ clip, loop, rate, seconds, serial }, index) => {
        if (clip === null) return;
        const cue = cues[index];
        const playhead = cue.part.instance.layer();
        if (cue.serial !== serial) playhead.crossfade(clip, FADE_SECONDS, { loop });
        cue.serial = serial;
        playhead.speed = rate;
        playhead.seek(seconds + rate * (fraction - 1) * STEP_SECONDS);
      });
    }
  }

  draw(scene: Scene, fraction: number): void {
    for (const { actor, composite, still, cues } of this.#shown) {
      if (!actor.visible) continue;
      actor.parts.forEach(({ shift }, index) => interpolate(cues[index].part.shift, shift, fraction));
      if (!composite.place(placementMatrix(matrix, interpolate(placement, actor.place, fraction)))) continue;
      scene.addParts(composite.parts, actor.color, actor.flash);
      if (still) scene.reserve(still.instance, 0).scenery = true;
    }
  }

  /** Where an event is seen: at its attachment point, if it has one. */
  locate(out: Vec3, { position, source }: QuestEvent): ReadonlyVec3 {
    const part = source &&
      this.#shown.find(({ actor }) => actor === source.actor)?.composite.part(source.part);
    if (!part) return position;
    return part.instance.attachment(matrix, part.world, source.point)
      ? mat4.getTranslation(out, matrix)
      : vec3.copy(out, position);
  }

  dispose(): void {
    for (const { composite } of this.#shown) composite.dispose();
  }
}
