import { Runtime } from "footwork";

const runtime = new Runtime();
const model = await runtime.load("assets/hero.glb");
const hero = runtime.spawn(model);
hero.play("Idle");
hero.crossfade("Slash", 0.2, { loop: false });
console.log(hero.skinMatrices()); // null

runtime.update(1);
await runtime.settled();
console.log(hero.layer().finished); // true
console.log(hero.skinMatrices()!.length === 12 * model.skins[0].count); // true
const head = hero.boneMatrix(new Float32Array(16), "head")!;
console.log(head[13] > 1); // true

runtime.remove(hero);
runtime.dispose();
