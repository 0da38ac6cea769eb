import { type Graph, Runtime } from "footwork";

const graph: Graph = {
  parameters: { speed: {} },
  layers: [{
    name: "body",
    start: "move",
    states: {
      move: {
        blend: "speed",
        clips: [{ clip: "Idle", at: 0 }, { clip: "Walk", at: 1.5 }, { clip: "Run", at: 4.5 }],
      },
      death: { clip: "Death", loop: false },
    },
    transitions: [{ seconds: 0.2 }],
  }],
};

const runtime = new Runtime();
const hero = runtime.spawn(await runtime.load("assets/hero.glb"), { graph });
hero.set("speed", 3);
runtime.update(1 / 60);
hero.play("death");
console.log(hero.layer().state); // death
runtime.dispose();
