import { assertEquals, assertGreater, assertLess, assertStringIncludes } from "@std/assert";
import { testWith } from "../support/requirements.ts";
import { openStage } from "./support.ts";

testWith(["browser"], "a crowd in three.js", async (test) => {
  await using page = await openStage();

  await test.step("costs the same calls at any size, less far off, and nothing out of sight", async () => {
    const seen = await page.run(async ({ Stage }) => {
      using stage = new Stage();
      const crowd = stage.footwork.crowd(await stage.footwork.load("assets/hero.glb"), 0);
      const without = stage.draw();
      stage.scene.add(crowd);
      async function cost(size: number, z: number) {
        crowd.size = size;
        await stage.play(3, () => {
          for (let index = 0; index < size; index++) crowd.member(index).follow([0, 0, z], 0);
        });
        stage.draw();
        const { calls, triangles } = stage.draw();
        return { calls: calls - without.calls, triangles: triangles - without.triangles };
      }
      stage.look([0, 1, 1.5], [0, 1, 0]);
      return {
        none: await cost(0, 0),
        few: await cost(2, 0),
        many: await cost(12, 0),
        far: await cost(12, -80),
        behind: await cost(12, 80),
      };
    });
    assertEquals(seen.many, { calls: seen.few.calls, triangles: 6 * seen.few.triangles });
    assertGreater(seen.far.triangles, 0);
    assertLess(seen.far.triangles, seen.many.triangles / 10);
    assertEquals([seen.none, seen.behind], [{ calls: 0, triangles: 0 }, { calls: 0, triangles: 0 }]);
  });

  await test.step("casts shadows from out of sight, by the sun or a lamp", async () => {
    const shadows = await page.run(async ({ Stage, THREE, unlike }) => {
      using stage = new Stage();
      const crowd = stage.footwork.crowd(await stage.footwork.load("assets/hero.glb"), 1);
      const lamp = Object.assign(new THREE.PointLight("white", 900), { castShadow: true });
      await stage.play(3);
      stage.look([4.5, 2, 0], [4.5, 0, 0]);
      return [stage.sun, lamp].map((light) => {
        stage.scene.remove(stage.sun).add(light);
        light.position.set(-4, light === lamp ? 2.4 : 1, 0);
        stage.pictureWith(crowd);
        return unlike(stage.picture(), stage.pictureWith(crowd));
      });
    });
    for (const pixels of shadows) assertGreater(pixels, 2000);
  });

  await test.step("poses fewer out of view, shows no stale pose after a cut, and outlives a GPU reset", async () => {
    const seen = await page.run(async ({ Stage, renderer, unlike }) => {
      using stage = new Stage();
      const model = await stage.footwork.load("assets/hero.glb");
      const crowds = [stage.footwork.crowd(model, 16), stage.footwork.crowd(model, 16)];
      const [reduced, full] = crowds;
      full.fullRate = true;
      for (const crowd of crowds) {
        crowd.castShadow = false;
        for (let index = 0; index < 16; index++) {
          crowd.member(index).follow([index % 8 - 3.5, 0, index < 8 ? 14 : -14], 0);
          crowd.member(index).play("run", { loop: true, fade: 0 });
        }
      }
      /** The pixels by which the reduced crowd is unlike the full one, and unlike no crowd. */
      async function frame() {
        stage.footwork.update(1 / 60);
        const [ours, theirs] = crowds.map((crowd) => stage.pictureWith(crowd)), none = stage.picture();
        await stage.footwork.runtime.settled();
        return { off: unlike(ours, theirs), shown: unlike(ours, none) / unlike(theirs, none) };
      }
      stage.look([0, 1, 0], [0, 1, 1]);
      for (let count = 0; count < 18; count++) await frame();
      const steady = await frame(), { posed } = stage.footwork.runtime.stats;
      stage.look([0, 1, 0], [0, 1, -1]);
      const cut = await frame(), after = await frame();

      const event = (name: string) =>
        new Promise((resolve) =>
          renderer.domElement.addEventListener(name, () => setTimeout(resolve), { once: true })
        );
      const before = stage.pictureWith(reduced);
      stage.footwork.update(0);
      await stage.footwork.runtime.settled();
      const held = stage.pictureWith(reduced);
      renderer.forceContextLoss();
      await event("webglcontextlost");
      renderer.forceContextRestore();
      await event("webglcontextrestored");
      return {
        steady,
        posed,
        cut,
        after,
        moved: unlike(before, held),
        restored: unlike(held, stage.pictureWith(reduced)),
      };
    });
    for (const each of [seen.steady, seen.after]) assertEquals(each, { off: 0, shown: 1 });
    // Each crowd has a sword too.
    assertLess(seen.posed, 2 + 16 + 8 + 2);
    assertLess(seen.cut.shown, 0.5);
    assertGreater(seen.moved, 0);
    assertEquals(seen.restored, 0);
  });

  await test.step("gives each member its own colour, action and props, and is picked by its pose", async () => {
    const seen = await page.run(async ({ Stage, THREE, box, unlike }) => {
      using stage = new Stage();
      const model = await stage.footwork.load("assets/hero.glb"), crowd = stage.footwork.crowd(model, 2);
      const [left, right] = [crowd.member(0), crowd.member(1)],
        hat = box([0.3, 0.3, 0.3], [0, 0.8, 0], "red");
      stage.scene.add(crowd);
      crowd.position.x = 5;
      crowd.castShadow = false;
      left.follow([-5.8, 0, 0], 0);
      right.follow(new THREE.Vector3(-4.2, 0, 0), 0);
      await stage.play(3);

      /** The pixels that change about the left member, and about the right. */
      async function effect(change: () => void) {
        const pictures = () =>
          [-0.8, 0.8].map((x) => (stage.look([x, 1.5, 2.6], [x, 1.5, 0]), stage.picture()));
        // Poses come a frame late, so time must have stood still for a while.
        await stage.play(2, undefined, 0);
        const before = pictures();
        change();
        await stage.play(4, undefined, 0);
        return pictures().map((after, side) => unlike(before[side], after) > 100);
      }
      const picked = (y: number) => [-0.8, 0, 0.8].map((x) => stage.pick(crowd, x, y)?.instanceId ?? null);
      const effects = [
        await effect(() => left.setColor("lime")),
        await effect(() => right.carry(hat, "head")),
        await effect(() => right.play("slash", { upperBody: true, time: 0.2, fade: 0 })),
      ];
      const action = right.action;
      await stage.play(30, undefined, 0.1);
      const picks = [picked(1.2), picked(2.35)];
      right.drop(hat);
      left.play("death", {
        time: model.hero.model.clips.find(({ name }) => name === "role:death")!.duration - 0.01,
        speed: 0,
        fade: 0,
      });
      await stage.play(3);
      picks.push(picked(1.2), picked(2.35));
      const mine = new THREE.MeshToonMaterial({ color: "white" });
      effects.push(await effect(() => crowd.traverse((mesh) => Object.assign(mesh, { material: mine }))));
      return {
        effects,
        actions: [action, right.action],
        picks,
        refusal: await Promise.try(() => crowd.member(2)).catch(String),
      };
    });
    assertEquals(seen.effects, [[true, false], [false, true], [false, true], [false, true]]);
    assertEquals(seen.actions, ["role:slash", null]);
    assertEquals(seen.picks, [[0, null, 1], [null, null, 1], [null, null, 1], [null, null, null]]);
    assertStringIncludes(String(seen.refusal), "from 0 to 1, found 2");
  });

  await test.step("holds a prop where a character does", async () => {
    const { size, off } = await page.run(async ({ Stage, box, unlike }) => {
      using stage = new Stage();
      const model = await stage.footwork.load("assets/hero.glb"),
        crowd = stage.footwork.crowd(model, 1),
        hero = stage.footwork.character(model);
      const staff = box([0.1, 1.5, 0.2], [0.1, 0.3, 0], "red");
      for (const { material } of model.surfaces) Object.assign(material, { visible: false });
      crowd.member(0).play("Run", { fade: 0, loop: true, time: -1 / 120 });
      hero.play("Run", { fade: 0, loop: true, rootMotion: false });
      crowd.member(0).carry(staff, "leftHand");
      const hand = hero.bone("leftHand");
      await stage.play(10);
      const bare = stage.pictureWith(hero);
      hand.add(Object.assign(staff, { castShadow: true, receiveShadow: true }));
      const armed = stage.pictureWith(hero);
      return { size: unlike(bare, armed), off: unlike(armed, stage.pictureWith(crowd)) };
    });
    assertGreater(size, 300);
    assertLess(off, size / 50);
  });
});
