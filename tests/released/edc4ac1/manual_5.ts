import { Runtime } from "footwork";

const runtime = new Runtime();
const { model, sword } = await runtime.loadHero({ paths: ["assets/hero.glb"], sword: "assets/sword.glb" });
console.log(model.hero.roles.run?.clip); // Run

const hero = runtime.spawn(model);
hero.play("role:slash");
runtime.update(0.3);
await runtime.settled();

// A sword is drawn at: the hero's world matrix × the socket's node × its offset × the sword's grip.
const { node, offset } = model.hero.sockets!.hand;
const inHand = new DOMMatrix(hero.boneMatrix(new Array<number>(16), node)!)
  .multiply(new DOMMatrix(offset)).multiply(new DOMMatrix(sword!.info.grip));
console.log(inHand.m42 > 0.5); // true
runtime.dispose();
