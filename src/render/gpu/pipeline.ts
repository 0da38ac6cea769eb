// Everything that lives and dies with one GL context, and the order in which a frame is drawn.
import { orderBlended } from "../blend_order.ts";
import { addBatch, createDrawList, resetDrawList } from "../draw_list.ts";
import type { Frame } from "../frame.ts";
import type { Settings } from "../quality.ts";
import { MOVING_MAP, SCENERY_MAP, UNIT } from "../shaders/bindings.ts";
import { createShadowPlan, planShadows } from "../shadow_plan.ts";
import { aimView, createView } from "../view.ts";
import { createChunkDrawer } from "./chunk_drawer.ts";
import { createEffectsPass } from "./effects_pass.ts";
import { MeshPass, type Tally } from "./mesh_pass.ts";
import { type GpuModel, Models } from "./models.ts";
import { noObjects, type ObjectCounts, Owned } from "./owned.ts";
import { createPoseTexture } from "./pose_texture.ts";
import { Programs } from "./programs.ts";
import { Queue } from "./queue.ts";
import { Samplers } from "./samplers.ts";
import { SceneBlock } from "./scene_block.ts";
import { createSkyPass } from "./sky_pass.ts";
import { Screen, ShadowMap } from "./targets.ts";
import { Uploader } from "./uploader.ts";

export interface Pipeline {
  readonly models: Models;
  /** Resolves when a frame can change to these settings, and resize the canvas, without blocking. */
  prepareFor(settings: Settings): Promise<void>;
  /** Whether a frame can be left undrawn, so that what is being prepared need not block. One with a new model cannot. */
  wouldRatherSkip(frame: Frame): boolean;
  uploadPoses(frame: Frame): void;
  /** `page` is the canvas's size in CSS pixels. */
  draw(frame: Frame, settings: Settings, page: { width: number; height: number }): void;
  countObjects(): ObjectCounts;
  dispose(): void;
}

export interface PipelineOptions {
  /** Skip instances whose posed bounds are off screen and cast no shadow there. On by default. */
  culling?: boolean;
  /** Draw the sky. Without it the background is plain. On by default. */
  sky?: boolean;
  /** Hears of what the GPU refuses, which is then left out. By default that is logged as an error. */
  onWarning?: (message: string) => void;
}

/** Casters are pushed back by this many texels' worth of their slope, and this many steps of depth. */
const CASTER_BIAS = [1, 2] as const;
/** On a character, this level is off by about one texel of the shadow map. */
const COARSE_CASTER_DETAIL = 2;
const PLAIN_BACKGROUND = [0.62, 0.7, 0.82, 1] as const;

export function createPipeline(gl: WebGL2RenderingContext, options: PipelineOptions, tally: Tally): Pipeline {
  const { culling = true, sky = true, onWarning = (message) => console.error(message) } = options;
  const owned = new Owned(gl, noObjects());
  const queue = new Queue(gl);
  const programs = new Programs(owned, queue);
  const samplers = new Samplers(owned);
  const models = new Models(owned, programs, new Uploader(gl, samplers, onWarning), queue);
  const sceneBlock = new SceneBlock(owned);
  const drawSky = sky ? createSkyPass(owned, programs, tally) : null;
  const drawEffects = createEffectsPass(owned, programs, tally);
  const movingMap = new ShadowMap(owned.another(), UNIT.movingShadow);
  const sceneryMap = new ShadowMap(owned.another(), UNIT.sceneryShadow);
  const screen = new Screen(owned.another());
  const view = createView();
  const shadows = createShadowPlan();
  const list = createDrawList<GpuModel>();
  const meshes = new MeshPass(owned, tally, culling ? createChunkDrawer(gl, list, view) : null);
  let isDisposed = false;
  const isAlive = (): boolean => !isDisposed && !gl.isContextLost();

  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.LEQUAL);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.polygonOffset(...CASTER_BIAS);
  gl.clearColor(...PLAIN_BACKGROUND);

  /** Scenery comes last, so that what stands in front of it saves shading it. */
  function listInstances({ batches }: Frame, settings: Settings): void {
    const { smallThingRange } = settings;
    resetDrawList(list, batches);
    for (const isScenery of [false, true]) {
      const map = isScenery ? (shadows.sceneryIsStale ? shadows.scenery : null) : shadows.moving;
      const shadow = settings.shadowSize > 0 ? map : null;
      for (const batch of batches) {
        if (batch.count === 0 || !!batch.scenery !== isScenery) continue;
        const model = models.get(batch.appearance, settings);
        const detailTolerance = model.hasSimplified ? settings.detailTolerance : 0;
        const casterDetail = detailTolerance > 0 && !settings.rich ? COARSE_CASTER_DETAIL : 0;
        addBatch(list, model, batch, {
          view,
          shadow,
          culling,
          detailTolerance,
          casterDetail,
          smallThingRange,
        });
      }
    }
  }

  function drawShadows(): void {
    gl.enable(gl.POLYGON_OFFSET_FILL);
    if (shadows.sceneryIsStale) {
      sceneryMap.begin(shadows.scenery.size);
      meshes.drawCasters(list.scenery, SCENERY_MAP);
      shadows.sceneryIsStale = false;
    }
    movingMap.begin(shadows.moving.size);
    meshes.drawCasters(list.moving, MOVING_MAP);
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }

  function drawColor({ effects, poses }: Frame, settings: Settings): void {
    screen.begin(settings.samples);
    meshes.drawSolids(list.seen, poses);
    gl.depthMask(false);
    drawSky?.();
    gl.enable(gl.BLEND);
    meshes.drawBlended(orderBlended(list, poses), poses);
    if (effects) drawEffects(effects);
    gl.disable(gl.BLEND);
    gl.depthMask(true);
    screen.end();
  }

  return {
    models,
    async prepareFor(settings): Promise<void> {
      await models.compileFor(settings, isAlive);
      await queue.drain(isAlive);
    },
    wouldRatherSkip: (frame) => queue.isDraining && models.hasAll(frame),
    uploadPoses: createPoseTexture(owned, onWarning),
    draw(frame, settings, page): void {
      aimView(view, frame.camera, page.width / page.height, gl.drawingBufferHeight);
      planShadows(shadows, frame, view, settings);
      listInstances(frame, settings);
      samplers.setRich(settings.rich);
      sceneBlock.upload(frame, view, shadows, settings.maxLights, page.height);
      meshes.upload(list);
      if (settings.shadowSize > 0) drawShadows();
      drawColor(frame, settings);
    },
    countObjects: () => ({ ...owned.counts }),
    dispose(): void {
      isDisposed = true;
      models.releaseAll();
      for (const owner of [owned, movingMap.owned, sceneryMap.owned, screen.owned]) owner.deleteAll();
    },
  };
}
