// A character who is moved by someone else, as in a network game. His place comes ten times a second, late and
// unevenly. `?model=URL` names a character of your own.
import { Character, createWorld, FollowCamera, Runtime } from "footwork";
import { createPainter } from "footwork/draw";
import { connect } from "./fake_network.ts";

const runtime = new Runtime(), painter = createPainter(document.querySelector("canvas")!, runtime);
const paths = [new URLSearchParams(location.search).get("model") ?? "assets/hero.glb"];
const hero = await runtime.loadHero({ paths, library: "assets/clips.glb" });
const { model, level } = await runtime.loadLevel("assets/flat.glb");
const ground = runtime.spawn(model);

const stranger = new Character(runtime, hero, { world: createWorld(level.bvh) });
const camera = new FollowCamera(stranger, { distance: 6 });
const receive = connect();

requestAnimationFrame(function frame(now, last = now): void {
  const seconds = Math.min((now - last) / 1000, 0.1);
  const latest = receive(seconds);
  stranger.follow(seconds, latest.position, latest.yaw);
  camera.update();
  runtime.update(seconds);
  painter.addScenery(ground);
  painter.add(stranger);
  painter.draw(camera);
  requestAnimationFrame((next) => frame(next, now));
});
