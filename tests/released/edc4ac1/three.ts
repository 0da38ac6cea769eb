// three.js draws, and Footwork's worker animates: there is no AnimationMixer. `?model=URL` names the character.
import { Runtime } from "footwork";
import { Color, DirectionalLight, HemisphereLight, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { createPuppet } from "./three_puppet.ts";

// Both read the same file: three.js for its meshes and materials, and Footwork for its skeleton and clips.
const path = new URLSearchParams(location.search).get("model") ?? "assets/hero.glb";
const runtime = new Runtime();
const [{ model }, gltf] = await Promise.all([
  runtime.loadHero({ paths: [path], library: "assets/hero.glb" }),
  new GLTFLoader().loadAsync(path),
]);
const hero = runtime.spawn(model);
const puppet = await createPuppet(gltf, hero);
puppet.group.rotation.y = 0.8;

hero.play("role:idle");
addEventListener(
  "click",
  () => hero.crossfade(hero.layer().state === "role:run" ? "role:idle" : "role:run", 0.3),
);

const sun = new DirectionalLight("white", 3);
sun.position.set(1, 2, 2);
const scene = new Scene().add(puppet.group, sun, new HemisphereLight("white", "gray", 2));
scene.background = new Color("lightsteelblue");
const camera = new PerspectiveCamera(30);
camera.position.set(0, 1, 5);

const renderer = new WebGLRenderer({ canvas: document.querySelector("canvas")!, antialias: true });
function resize(): void {
  renderer.setSize(innerWidth, innerHeight, false);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

let last = 0;
renderer.setAnimationLoop((now) => {
  runtime.update(Math.min((now - last) / 1000, 0.1));
  last = now;
  puppet.update();
  renderer.render(scene, camera);
});
