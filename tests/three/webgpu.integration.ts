import { assertGreater, assertStringIncludes } from "@std/assert";
import { testWith } from "../support/requirements.ts";
import { openStage } from "./support.ts";
import type { WebGpuKit } from "./webgpu_page.ts";

testWith(["browser"], "under WebGPURenderer a character moves, and a crowd says that it cannot", async () => {
  await using stage = await openStage<WebGpuKit>("tests/three/webgpu_page.ts");
  const seen = await stage.run(async ({ THREE, Footwork }) => {
    // A machine with no GPU has only its WebGL backend.
    const renderer = await new THREE.WebGPURenderer({ forceWebGL: true }).init();
    const footwork = new Footwork(),
      model = await footwork.load("assets/hero.glb"),
      hero = footwork.character(model);
    const scene = new THREE.Scene().add(hero, new THREE.AmbientLight()),
      camera = new THREE.PerspectiveCamera();
    renderer.setSize(64, 64);
    camera.position.set(0, 1, 3);
    async function heightAfter(frames: number) {
      for (let frame = 0; frame < frames; frame++) {
        footwork.update(0.1);
        await footwork.runtime.settled();
      }
      await new Promise(requestAnimationFrame);
      renderer.render(scene, camera);
      const context = new OffscreenCanvas(64, 64).getContext("2d")!;
      context.drawImage(renderer.domElement, 0, 0);
      const first = context.getImageData(0, 0, 64, 64).data.findIndex((value) => value > 0);
      return first < 0 ? 0 : 64 - first / 256;
    }
    const standing = await heightAfter(3);
    hero.character.rules.kill();
    const fallen = await heightAfter(30);
    scene.add(footwork.crowd(model, 2));
    return { standing, fallen, refusal: await heightAfter(3).catch(String) };
  });
  assertGreater(seen.fallen, 5);
  assertGreater(seen.standing, seen.fallen + 15);
  assertStringIncludes(String(seen.refusal), "needs three.js's WebGLRenderer");
});
