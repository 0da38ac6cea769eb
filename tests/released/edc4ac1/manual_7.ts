import { type Graph, Runtime } from "footwork";

const graph: Graph = {
  parameters: { speed: {} },
  layers: [
    {
      name: "body",
      start: "move",
      transitions: [{ kind: "inertial", seconds: 0.2 }],
      states: {
        move: {
          blend: "speed",
          smoothing: 0.16,
          motion: "distance",
          clips: [{ clip: "role:idle", at: 0 }, { clip: "role:walk", at: 1.5 }, {
            clip: "role:run",
            at: 4.5,
          }],
        },
        roll: { clip: "role:dodge", loop: false, freeFeet: true },
      },
    },
    {
      name: "arms",
      mask: { bone: "spine" },
      keepFacing: true,
      transitions: [{ seconds: 0.15 }],
      states: { slash: { clip: "role:slash", loop: false, events: [{ name: "cut", time: 0.25 }] } },
    },
  ],
};

const runtime = new Runtime();
// Put your own character in `paths`. It borrows the roles that it lacks from `library`.
const { model } = await runtime.loadHero({ paths: ["assets/hero.glb"], library: "assets/hero.glb" });
const hero = runtime.spawn(model, { graph, procedural: true });
hero.layer("arms").onEvent = (name) => console.log(name);
hero.layer("arms").play("slash");

// Each frame:
hero.set("speed", 4.5);
hero.move(0, 0, 4.5 / 60);
runtime.update(1 / 60);
