// A character of your own, who runs about a level with a camera behind him. `?model=URL` names him.
import * as footwork from "footwork";
import { createPainter } from "footwork/draw";

const RUN_SPEED = 4.5, TURN_SPEED = 3, GRAVITY = 22;

const runtime = new footwork.Runtime();
const painter = createPainter(document.querySelector("canvas")!, runtime);

// Any clip that he lacks is borrowed from the `library`.
const path = new URLSearchParams(location.search).get("model") ?? "assets/hero.glb";
const { model } = await runtime.loadHero({ paths: [path], library: "assets/hero.glb" }, { simplify: true });
const flat = await runtime.loadLevel("assets/flat.glb");
const hero = runtime.spawn(model), ground = runtime.spawn(flat.model);

const world = footwork.createWorld(flat.level.bvh);
const motor = footwork.createMotor(), camera = footwork.createSpringArm();
footwork.placeMotor(motor, world, flat.level.spawn.position);

const held: Record<string, number> = { ArrowUp: 0, ArrowLeft: 0, ArrowRight: 0 };
addEventListener("keydown", ({ code }) => held[code] = 1);
addEventListener("keyup", ({ code }) => held[code] = 0);

let yaw = 0, last = 0;
requestAnimationFrame(function frame(now): void {
  const seconds = Math.min((now - last) / 1000, 0.1);
  last = now;
  yaw += (held.ArrowLeft - held.ArrowRight) * TURN_SPEED * seconds;
  motor.velocity[0] = Math.sin(yaw) * held.ArrowUp * RUN_SPEED;
  motor.velocity[2] = Math.cos(yaw) * held.ArrowUp * RUN_SPEED;
  footwork.stepMotor(motor, world, GRAVITY, seconds);
  footwork.updateSpringArm(camera, world, motor.position, { yaw, pitch: -0.25 }, seconds);

  const clip = held.ArrowUp ? "role:run" : "role:idle";
  if (hero.layer().state !== clip) hero.crossfade(clip, 0.2);
  runtime.update(seconds);

  painter.addScenery(ground);
  painter.add(hero, { position: motor.position, yaw });
  painter.draw(camera);
  requestAnimationFrame(frame);
});
