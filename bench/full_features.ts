// The hero's own graph with everything on at once, which is more than the game ever asks of him.
import { TUNINGS } from "../src/character/tuning.ts";
import type { Model } from "../src/mod.ts";
import { heroGraph } from "../src/character/animation/graph.ts";
import type { TimedRuntime } from "./handler_runtime.ts";
import type { Contender } from "./timing.ts";
import { FRAME_SECONDS } from "./workload.ts";

/** Each character changes state this often, so one inertial transition or another is always running. */
const FRAMES_IN_A_STATE = 15;
const RIGHT = 1.6, FORWARD = 2;

/**
 * A distance-matched 2D blend, two masked layers and an additive one, inertial transitions, stride warping,
 * turned hips, planted feet on a slope, lean, gaze and the arm's reach, with every bone's global sent back.
 */
export function fullFeatures({ runtime, frame }: TimedRuntime, model: Model, count: number): Contender {
  const graph = heroGraph(model, TUNINGS.default);
  const instances = Array.from({ length: count }, () => {
    const instance = runtime.spawn(model, { graph, procedural: true });
    const parameters = { right: RIGHT, forward: FORWARD, carry: 1.5, standing: 0.3 };
    for (const [name, value] of Object.entries(parameters)) instance.set(name, value);
    instance.play("strafe");
    instance.layer("flinch").play("hit", { loop: true });
    Object.assign(instance.body!, { look: 1, lookAt: [2, 1.5, 3], reach: 0.5 });
    for (const plane of instance.body!.ground) plane.slopeZ = 0.2;
    return instance;
  });
  let frames = 0;
  return () => {
    frames++;
    instances.forEach((instance, index) => {
      instance.move(
        -RIGHT * FRAME_SECONDS,
        0.2 * FORWARD * FRAME_SECONDS,
        FORWARD * FRAME_SECONDS,
        FRAME_SECONDS,
      );
      if ((frames + index) % FRAMES_IN_A_STATE !== 0) return;
      const state = instance.layer("arms").state === "slash" ? "carry" : "slash";
      for (const layer of ["legs", "arms"]) instance.layer(layer).play(state);
    });
    return frame(FRAME_SECONDS);
  };
}
