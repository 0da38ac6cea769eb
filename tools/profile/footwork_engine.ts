// Footwork: the game's own session, crowd, worker and renderer, with a script or a bot at the controls.
import { Controls } from "../../src/input/controls.ts";
import { readSettings } from "../../src/input/settings.ts";
import { Runtime } from "../../src/mod.ts";
import { heroSource, trackLoading } from "../../src/game/content.ts";
import { FrameLog } from "../../src/devtools/profiler/frame_log.ts";
import { Session } from "../../src/game/session.ts";
import { Store } from "../../src/game/store.ts";
import { createRenderer, type RendererOptions } from "../../src/render/renderer.ts";
import { cutMeshes } from "./cut_meshes.ts";
import { playIntoFight } from "./game_script.ts";
import {
  CANVAS,
  type Engine,
  FRAME_SECONDS,
  HERO_TURN,
  nextFrame,
  SHADOW,
  type Staging,
  TRIANGLES,
} from "./script.ts";

/** What three.js draws too. */
const LIKE_THREE: RendererOptions = {
  sky: false,
  overrides: { detailTolerance: 0, shadowSize: SHADOW.size, shadowReach: SHADOW.reach },
};
const VIEW = { aspect: CANVAS.width / CANVAS.height };

export async function stageFootwork({ canvas, sources, crowd: size, cut, mode }: Staging): Promise<Engine> {
  const renderer = createRenderer(canvas, { quality: "low", ...!mode && LIKE_THREE });
  const runtime = new Runtime({ worker: () => new Worker("worker.js", { type: "module" }) });
  const store = new Store(runtime, renderer);
  const loading = trackLoading(sources.files);
  const hero = await store.hero(heroSource(sources), loading);
  if (cut) {
    for (
      const [model, triangles] of [[hero.model, TRIANGLES.character], [
        hero.sword?.model,
        TRIANGLES.sword,
      ]] as const
    ) {
      if (!model) continue;
      renderer.release(model.appearance);
      await cutMeshes(model.appearance, triangles);
    }
  }

  const controls = new Controls(readSettings({}), () => {});
  const setting = await store.setting(sources, "default", loading, mode);
  const session = new Session({ store, sources, controls, playSound: () => {} }, setting, hero, "default");
  async function playUndrawn(seconds: number): Promise<void> {
    session.frame(seconds, VIEW);
    await runtime.settled();
  }
  // No time passes meanwhile, so the crowd sets out as the other engines' do.
  for (session.crowd.size = size; session.crowd.isGrowing;) await playUndrawn(0);
  if (mode) await playIntoFight(session, playUndrawn);
  else {
    controls.press("legs", "forward");
    controls.press("hand", "draw");
  }
  let log: FrameLog | null = null;

  return {
    frame(): void {
      log?.enter("input");
      if (!mode) controls.turn(HERO_TURN, 0);
      log?.enter("rules");
      const description = session.frame(FRAME_SECONDS, VIEW);
      log?.enter("upload");
      if (description) renderer.upload(description);
      log?.enter("draw");
      if (description) renderer.draw(description);
      log?.endFrame();
    },
    counts(): ReturnType<Engine["counts"]> {
      const { drawCalls, triangles } = renderer.stats(), { posed, latePoses } = runtime.stats;
      return { drawCalls, triangles, posed, latePoses, joints: hero.model.joints.length };
    },
    prepareLoad: (other) =>
      Promise.resolve(async () => {
        session.changeHero(await store.hero(heroSource(other), trackLoading(other.files)));
        do await nextFrame(); while (session.snapshot() === null);
      }),
    showSpans: () => log = new FrameLog(runtime),
  };
}
