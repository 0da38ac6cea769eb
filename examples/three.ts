import { Footwork } from "footwork/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas")!, antialias: true });
renderer.setSize(innerWidth, innerHeight);
const camera = new THREE.PerspectiveCamera(55, innerWidth / innerHeight, 0.1, 500);
const { scene: level } = await new GLTFLoader().loadAsync("assets/keep.glb");

const footwork = new Footwork({ colliders: level });
const hero = await footwork.load(new URLSearchParams(location.search).get("model") ?? "assets/hero.glb");
const player = footwork.character(hero, { camera, position: level.getObjectByName("spawn")?.position });

const torch = new THREE.Mesh(new THREE.SphereGeometry(0.1), new THREE.MeshBasicMaterial({ color: "gold" }));
player.bone("rightHand").add(torch.add(new THREE.PointLight("orange", 2)));

const scene = new THREE.Scene().add(level, player, new THREE.HemisphereLight("white", "slategray", 3));
scene.background = new THREE.Color("lightsteelblue");
renderer.setAnimationLoop(() => {
  footwork.update();
  renderer.render(scene, camera);
});
