// The page that draws sheets, with the library's runtime and painter.
import { mat4 } from "gl-matrix";
import { createPainter } from "../../src/draw.ts";
import { RADIANS } from "../../src/math/angles.ts";
import { createMatrix, placementMatrix } from "../../src/math/matrix.ts";
import { type Camera, type LoadedHero, Runtime } from "../../src/mod.ts";
import type { SiteManifest } from "../../src/ui/site.ts";
import { Board, VIEW } from "./board.ts";
import { type Film, Filmer } from "./filmstrip.ts";
import { clipShots, MOMENTS, roleShots, type Shot } from "./shots.ts";

export interface SheetPage {
  draw(
    manifest: SiteManifest,
    clips: string[] | Film,
  ): Promise<{ dataUrl: string; warnings: readonly string[] }>;
}

/** The camera looks along -X, with the sun behind it, and the hero turns: to face it, and to show his sword arm. */
const YAWS = [90 * RADIANS, 180 * RADIANS];
/** In the hero's heights: how much a picture takes in from top to bottom, and where the camera is. */
const FRAME = { span: 1.36, eye: 0.56, distance: 3.4 };

/** Metres. A low creature is long, and needs as wide a picture as a person. */
const MIN_HEIGHT = 1.5;

const canvas = document.querySelector("canvas")!;
canvas.style.cssText = `width: ${VIEW.width}px; height: ${VIEW.height}px`;
const runtime = new Runtime();
const painter = createPainter(canvas, runtime);
const ground = runtime.load("assets/flat.glb");

async function draw(
  { files, hero: paths, sword }: SiteManifest,
  clips: string[],
): ReturnType<SheetPage["draw"]> {
  const loaded = await runtime.loadHero({
    paths: paths.length > 0 ? paths : ["assets/hero.glb"],
    library: "assets/hero.glb",
    defaultSword: "assets/sword.glb",
    sword: sword ?? undefined,
  }, { files });
  const { model } = loaded;
  try {
    const shots = clips.length > 0 ? clips.flatMap((name) => clipShots(model, name)) : roleShots(model);
    const heading = [`${model.file.split("/").at(-1)}, ${model.hero.height.toFixed(2)} m`, ...model.warnings];
    const board = new Board(heading, shots.length, MOMENTS, YAWS.length);
    await shoot(loaded, shots, board);
    return { dataUrl: board.toDataUrl(), warnings: model.warnings };
  } finally {
    for (const each of [model, loaded.sword!.model]) {
      painter.release(each);
      runtime.unload(each);
    }
  }
}

async function shoot({ model, sword }: LoadedHero, shots: Shot[], board: Board): Promise<void> {
  const states = Object.fromEntries(shots.map(({ clip }) => [clip, { clip, loop: false }]));
  const graph = { layers: [{ name: "base", states }] };
  const heroes = shots.map(({ clip, time }) => {
    const hero = runtime.spawn(model, { graph });
    hero.play(clip, { time });
    return hero;
  });
  const [blade, floor] = [sword!.model, await ground].map((model) => runtime.spawn(model));
  runtime.update(0);
  await runtime.settled();

  const { height, sockets, humanoid } = model.hero;
  const fieldOfView = 2 * Math.atan(FRAME.span / 2 / FRAME.distance) / RADIANS;
  shots.forEach(({ title, caption, socket }, panel) => {
    board.label(panel, title, caption);
    const hero = heroes[panel];
    // A clip may travel, and a fallen hero lies to one side, so the camera stays on the hips.
    const hips = humanoid ? hero.boneMatrix(createMatrix(), "hips")! : createMatrix();
    YAWS.forEach((yaw, view) => {
      const world = placementMatrix(createMatrix(), { position: [0, 0, 0], yaw });
      mat4.translate(world, world, [-hips[12], 0, -hips[14]]);
      const grip = hero.attachment(createMatrix(), world, sockets![socket])!;
      painter.addScenery(floor);
      painter.add(hero, [...world]);
      painter.add(blade, [...mat4.multiply(grip, grip, sword!.info.grip)]);
      painter.draw(cameraFor(Math.max(height, MIN_HEIGHT)), fieldOfView);
      board.paste(panel, view, canvas);
    });
  });
  runtime.remove(floor);
}

function cameraFor(height: number): Camera {
  const position: Camera["position"] = [FRAME.distance * height, FRAME.eye * height, 0];
  return { position, view: [...mat4.lookAt([], position, [0, position[1], 0], [0, 1, 0])] };
}

let filmer: Filmer | undefined;
const sheetPage: SheetPage = {
  draw: (manifest, clips) =>
    Array.isArray(clips) ? draw(manifest, clips) : (filmer ??= new Filmer()).draw(manifest, clips),
};
Object.assign(globalThis, { sheetPage });
