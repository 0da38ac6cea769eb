// Places the two shadow maps. Moving things get a small map by the focus, drawn every frame. Scenery gets a
// wide one, which is kept until the sun, the scenery or the focus has moved.
import { vec3 } from "gl-matrix";
import { BOX, DEFAULT_SUN, type Frame, INSTANCE } from "./frame.ts";
import type { Settings } from "./quality.ts";
import { aimShadowView, createShadowView, relateShadowView, type ShadowView } from "./shadow_view.ts";
import type { View } from "./view.ts";

export interface ShadowPlan {
  readonly toSun: [number, number, number];
  readonly moving: ShadowView;
  readonly scenery: ShadowView;
  /** The scenery's map must be drawn again. Whoever draws it clears this. */
  sceneryIsStale: boolean;
  readonly sceneryFocus: [number, number, number];
  /** Everything that the scenery's map was drawn from. */
  readonly sceneryInputs: unknown[];
}

const SCENERY_REACH = 60;
/** Metres that the focus may move before the scenery's map follows it. */
const SCENERY_SLACK = 12;
/** The map of moving things lies ahead of the focus by this share of its reach, where the camera looks. */
export const SHADOW_LEAD = 0.35;
const WORLD_FLOATS = 12;

const ahead: [number, number, number] = [0, 0, 0];

export function createShadowPlan(): ShadowPlan {
  return {
    toSun: [0, 1, 0],
    moving: createShadowView(),
    scenery: createShadowView(),
    sceneryIsStale: true,
    sceneryFocus: [0, 0, 0],
    sceneryInputs: [],
  };
}

export function planShadows(plan: ShadowPlan, frame: Frame, view: View, settings: Settings): void {
  const { toSun, moving, scenery } = plan;
  const { shadowReach, shadowSize } = settings;
  vec3.normalize(toSun, frame.sun && vec3.length(frame.sun) > 0 ? frame.sun : DEFAULT_SUN);
  vec3.scaleAndAdd(
    ahead,
    frame.focus,
    vec3.set(ahead, view.forward[0], 0, view.forward[2]),
    shadowReach * SHADOW_LEAD,
  );
  aimShadowView(moving, toSun, ahead, shadowReach, shadowSize || 1);

  const isNeeded = shadowSize > 0 && frame.batches.some((batch) => batch.scenery);
  const size = isNeeded ? settings.sceneryShadowSize : 1;
  if (noteSceneryInputs(plan, frame, size) || vec3.distance(frame.focus, plan.sceneryFocus) > SCENERY_SLACK) {
    aimShadowView(scenery, toSun, vec3.copy(plan.sceneryFocus, frame.focus), SCENERY_REACH, size);
    plan.sceneryIsStale = true;
  }
  relateShadowView(moving, view.origin);
  relateShadowView(scenery, view.origin);
}

/** Records what the scenery's map depends on, and says whether any of it has changed. */
function noteSceneryInputs({ sceneryInputs, toSun }: ShadowPlan, frame: Frame, size: number): boolean {
  let count = 0;
  let changed = false;
  const note = (input: unknown): void => {
    if (!Object.is(sceneryInputs[count], input)) {
      sceneryInputs[count] = input;
      changed = true;
    }
    count++;
  };
  note(size);
  toSun.forEach(note);
  for (const batch of frame.batches) {
    if (!batch.scenery) continue;
    note(batch.appearance);
    for (let at = 0; at < batch.count * INSTANCE.floats; at += INSTANCE.floats) {
      for (let i = 0; i < WORLD_FLOATS; i++) note(batch.instances[at + INSTANCE.world + i]);
    }
    for (let at = 0; at < batch.count * BOX.floats; at++) note(batch.boxes[at]);
  }
  changed ||= sceneryInputs.length !== count;
  sceneryInputs.length = count;
  return changed;
}
