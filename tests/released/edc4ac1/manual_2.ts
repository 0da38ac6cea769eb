import { Runtime } from "footwork";

const runtime = new Runtime({
  worker: () => new Worker("/worker.js", { type: "module" }),
  onError: (error) => alert(error.message),
});
const { clips } = await runtime.load("assets/hero.glb");
console.log(clips[0].name); // Idle
runtime.dispose();
