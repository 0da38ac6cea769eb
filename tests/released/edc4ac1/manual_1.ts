import { createFreeCamera, Runtime, updateFreeCamera } from "footwork";
import { createPainter } from "footwork/draw";

const runtime = new Runtime();
const painter = createPainter(document.querySelector("canvas")!, runtime);
const hero = runtime.spawn(await runtime.load("assets/hero.glb"));
hero.play("Run");

const camera = createFreeCamera();
camera.position[1] = 1;

let last = 0;
requestAnimationFrame(function frame(now) {
  const seconds = Math.min((now - last) / 1000, 0.1);
  last = now;
  runtime.update(seconds);
  updateFreeCamera(camera, { move: [0, 0], rise: 0, look: [0, 0], sprint: false }, seconds);
  painter.add(hero, { position: [0, 0, 3], yaw: now / 1000 });
  painter.draw(camera);
  requestAnimationFrame(frame);
});
