// The game's whole hero, in the keep, with his camera. `?model=URL` names a character of your own.
import { Character, createPlayerInput, createWorld, FollowCamera, Runtime } from "footwork";
import { createPainter } from "footwork/draw";

const canvas = document.querySelector("canvas")!, runtime = new Runtime();
const paths = [new URLSearchParams(location.search).get("model") ?? "assets/hero.glb"];
const hero = await runtime.loadHero({ paths, library: "assets/clips.glb", sword: "assets/sword.glb" });
const { model, level } = await runtime.loadLevel("assets/keep.glb");

const player = new Character(runtime, hero, { world: createWorld(level.bvh), ...level.spawn });
const camera = new FollowCamera(player);
const input = createPlayerInput(canvas);
const painter = createPainter(canvas, runtime), keep = runtime.spawn(model);

requestAnimationFrame(function frame(now, last = now): void {
  const seconds = Math.min((now - last) / 1000, 0.1);
  player.update(seconds, input);
  camera.update(input);
  runtime.update(seconds);
  painter.addScenery(keep);
  painter.add(player);
  painter.draw(camera);
  requestAnimationFrame((next) => frame(next, now));
});
