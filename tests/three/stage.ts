// The page that the adapter's tests run in: three.js, its loaders, and a small lit scene that is stepped by hand.
import { VRMLoaderPlugin, VRMUtils } from "@pixiv/three-vrm";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Footwork, type FootworkOptions } from "../../src/three/mod.ts";

export interface Picture {
  width: number;
  data: Uint8ClampedArray;
}

const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(30, 1, 0.1, 1000);
  readonly sun = new THREE.DirectionalLight("white", 3);
  readonly floor = new THREE.Mesh(
    new THREE.PlaneGeometry(400, 400).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: "tan" }),
  );
  readonly footwork;

  constructor(options?: FootworkOptions) {
    this.footwork = new Footwork(options);
    this.sun.position.set(-3, 4, 2);
    this.sun.castShadow = this.floor.receiveShadow = true;
    this.sun.shadow.normalBias = 0.03;
    this.scene.background = new THREE.Color("skyblue");
    this.scene.add(this.sun, this.floor, new THREE.HemisphereLight("white", "gray", 1));
    this.look([0.5, 2.6, 5.5], [0.5, 0.7, 0]);
    this.resize(192, 192);
  }

  resize(width: number, height: number) {
    renderer.setSize(width, height);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  look(from: number[], at: number[]) {
    this.camera.position.fromArray(from);
    this.camera.lookAt(at[0], at[1], at[2]);
  }

  /** Each frame waits for its poses, so nothing depends on the machine's speed. */
  async play(frames: number, each?: (frame: number) => void, seconds = 1 / 60) {
    for (let frame = 0; frame < frames; frame++) {
      each?.(frame);
      this.footwork.update(seconds);
      await this.footwork.runtime.settled();
    }
  }

  draw() {
    renderer.render(this.scene, this.camera);
    return { ...renderer.info.render };
  }

  picture(): Picture {
    this.draw();
    const { width, height } = renderer.domElement,
      context = new OffscreenCanvas(width, height).getContext("2d")!;
    context.drawImage(renderer.domElement, 0, 0);
    return { width, data: context.getImageData(0, 0, width, height).data };
  }

  /** The picture with one more object in it. */
  pictureWith(object: THREE.Object3D): Picture {
    this.scene.add(object);
    const picture = this.picture();
    this.scene.remove(object);
    return picture;
  }

  /** What a ray from in front hits at a height, and to one side. */
  pick(object: THREE.Object3D, x: number, y: number) {
    this.scene.updateMatrixWorld();
    return new THREE.Raycaster(new THREE.Vector3(x, y, 20), new THREE.Vector3(0, 0, -1)).intersectObject(
      object,
    )[0];
  }

  [Symbol.dispose]() {
    this.footwork.dispose();
  }
}

/** How many pixels are plainly unlike in two pictures. */
function unlike(a: Picture, b: Picture): number {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > 24)) count++;
  }
  return count;
}

function box(size: number[], position: number[], color = "gray") {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshLambertMaterial({ color }));
  mesh.position.fromArray(position);
  return mesh;
}

const loadGltf = (url: string) => new GLTFLoader().loadAsync(url);
const loadVrm = (url: string) =>
  new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser)).loadAsync(url);

const kit = { THREE, Stage, renderer, unlike, box, loadGltf, loadVrm, VRMUtils };
export type Kit = typeof kit;
Object.assign(globalThis, { kit });
