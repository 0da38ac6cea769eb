import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertStringIncludes,
} from "@std/assert";
import { testWith } from "../support/requirements.ts";
import { openStage } from "./support.ts";

function assertNear(found: number[], wanted: number[], within: number) {
  assert(wanted.every((value, at) => Math.abs(value - found[at]) <= within), `${found} is not ${wanted}`);
}

testWith(["browser"], "a character in three.js", async (test) => {
  await using page = await openStage();

  await test.step("is culled and picked by his pose, and takes layers, fog and any material", async () => {
    const seen = await page.run(async ({ Stage, THREE, unlike }) => {
      using stage = new Stage();
      const hero = stage.footwork.character(await stage.footwork.load("assets/hero.glb"));
      const empty = stage.picture(), without = stage.draw().calls;
      stage.scene.add(hero);
      const unposed = unlike(empty, stage.picture());
      await stage.play(3);
      const height = () => new THREE.Box3().setFromObject(hero).max.y,
        chest = () => !!stage.pick(hero, 0, 1.3);
      const standing = { height: height(), chest: chest(), picture: stage.picture() };
      const changed = (
        change: () => void,
        from = standing.picture,
      ) => (change(), unlike(from, stage.picture()));
      const red = changed(() =>
        hero.traverse((mesh) =>
          Object.assign(mesh, { material: new THREE.MeshPhongMaterial({ color: "red" }) })
        )
      );

      hero.play("death", { rootMotion: false, loop: true, speed: 0.5 });
      await stage.play(
        Math.floor(
          1.9 * 10 * hero.model.hero.model.clips.find(({ name }) => name === "role:death")!.duration,
        ),
        undefined,
        0.1,
      );
      const fallen = { height: height(), chest: chest() };
      hero.castShadow = false;
      await stage.play(1, undefined, 0);
      const drawn = stage.draw().calls - without;
      // Where his head was, and no longer is.
      stage.look([5, 3.2, 0], [0, 3.2, 0]);
      const above = stage.draw().calls - without;
      stage.look([0.5, 2.6, 5.5], [0.5, 0.7, 0]);
      hero.layers.set(3);
      await stage.play(1);
      const elsewhere = unlike(empty, stage.picture());
      hero.layers.set(0);
      await stage.play(1);
      stage.scene.fog = new THREE.Fog("skyblue", 0, 1);
      const fogged = unlike(stage.picture(), (hero.removeFromParent(), stage.picture()));
      return {
        unposed,
        standing: { ...standing, picture: null },
        red,
        fallen,
        drawn,
        above,
        elsewhere,
        fogged,
      };
    });
    assertEquals([seen.unposed, seen.above, seen.elsewhere, seen.fogged], [0, 0, 0, 0]);
    assertGreater(seen.drawn, 0);
    assertGreater(seen.red, 1000);
    assertEquals([seen.standing.chest, seen.fallen.chest], [true, false]);
    assertAlmostEquals(seen.standing.height, 1.95, 0.15);
    assertLess(seen.fallen.height, 1);
  });

  await test.step("stands where his object is put, and walks after it, under any parent", async () => {
    const seen = await page.run(async ({ Stage, THREE }) => {
      using stage = new Stage();
      const hero = stage.footwork.character(await stage.footwork.load("assets/hero.glb"));
      const carrier = new THREE.Group().add(hero),
        where = () => hero.bone("hips").getWorldPosition(new THREE.Vector3()).toArray();
      stage.scene.add(carrier);
      carrier.position.set(10, -2, 0);
      carrier.rotation.y = Math.PI / 2;
      hero.position.z = 1;
      await stage.play(30);
      const put = { hips: where(), own: hero.position.toArray(), yaw: hero.character.yaw };
      await stage.play(60, () => hero.position.z += 0.05);
      const walking = { hips: where(), own: hero.position.toArray(), state: hero.character.state };
      hero.intent = { move: [0, 1] };
      await stage.play(60);
      const driven = { hips: where(), own: hero.position.toArray() };
      hero.intent = null;
      hero.follow(new THREE.Vector3(-20, -2, 5), 0);
      await stage.play(30);
      return { put, walking, driven, followed: where() };
    });
    assertNear([...seen.put.own, seen.put.yaw], [0, 0, 1, Math.PI / 2], 1e-6);
    assertNear(seen.put.hips, [11, -1.05, 0], 0.12);
    assertNear(seen.walking.own, [0, 0, 4], 1e-6);
    assertNear(seen.walking.hips, [14, -1.05, 0], 0.2);
    assertEquals(seen.walking.state, "run");
    assertGreater(seen.driven.own[2], 7);
    assertNear(seen.driven.hips, [10 + seen.driven.own[2], -1.05, 0], 0.2);
    assertNear(seen.followed, [-20, -1.05, 5], 0.12);
  });

  await test.step("meets any kind of mesh, and rides a platform", async () => {
    const seen = await page.run(async ({ Stage, THREE, box }) => {
      const lift = box([2, 0.2, 2], [-10, -0.1, 0]), cube = new THREE.BoxGeometry(2, 4, 1);
      const instanced = new THREE.InstancedMesh(cube, undefined, 2),
        batched = new THREE.BatchedMesh(2, 99, 99, new THREE.MeshBasicMaterial());
      instanced.setMatrixAt(1, new THREE.Matrix4().makeTranslation(3, 0, 3));
      instanced.setMatrixAt(0, new THREE.Matrix4().makeTranslation(50, 0, 0));
      const shape = batched.addGeometry(cube), gone = batched.addInstance(shape);
      batched.setMatrixAt(batched.addInstance(shape), new THREE.Matrix4().makeTranslation(6, 0, 3))
        .deleteInstance(gone);
      const mirrored = box([2, 4, 1], [0, 0, 3]),
        decor = Object.assign(box([2, 4, 1], [9, 0, 3]), { name: "Decor" });
      mirrored.scale.x = -1;
      const level = new THREE.Group().add(
        box([16, 1, 40], [5, -0.5, 0]),
        mirrored,
        instanced,
        batched,
        decor,
        lift,
      );
      level.position.y = 1;
      using stage = new Stage({ colliders: level });
      const { footwork } = stage,
        added = footwork.addPlatform(lift),
        model = await footwork.load("assets/hero.glb");
      await added;
      const runners = [0, 3, 6, 9].map((x) =>
        Object.assign(footwork.character(model, { position: [x, 2, 0] }), { intent: { move: [0, 1] } })
      );
      const rider = footwork.character(model, { position: [-10, 1, 0] });
      let slip = 0;
      await stage.play(120, (frame) => {
        if (frame > 20) {
          slip = Math.max(slip, rider.position.distanceTo(lift.position.clone().setY(lift.position.y + 1.1)));
        }
        if (frame > 5) lift.position.add(new THREE.Vector3(-0.03, 0.01, 0));
      }, 1 / 50);
      footwork.removePlatform(lift);
      await stage.play(45);
      return { ends: runners.map(({ position }) => position.toArray()), slip, fallen: rider.position.y };
    });
    seen.ends.slice(0, 3).forEach((end, at) => assertNear(end, [3 * at, 1, 2.2], 0.03));
    assertGreater(seen.ends[3][2], 6);
    assertLess(seen.slip, 0.01);
    assertLess(seen.fallen, 0);
  });

  await test.step("is given colliders that come after him", async () => {
    const height = await page.run(async ({ Stage, box }) => {
      using stage = new Stage();
      const hero = stage.footwork.character(await stage.footwork.load("assets/hero.glb"));
      await stage.footwork.setColliders(box([9, 1, 9], [0, -2.5, 0]));
      await stage.play(60);
      return hero.position.y;
    });
    assertAlmostEquals(height, -2, 0.02);
  });

  await test.step("loads once, and frees all that he took", async () => {
    const seen = await page.run(async ({ Stage, renderer, box }) => {
      using stage = new Stage();
      const { footwork } = stage, options = { sword: "assets/sword.glb" }, torch = box([1, 1, 1], [0, 0, 0]);
      const memory = () => (stage.draw(), { ...renderer.info.memory });
      stage.scene.add(torch);
      const before = memory();
      const [model, again] = await Promise.all([
        footwork.load("assets/hero.glb", options),
        footwork.load("./assets/hero.glb", { ...options }),
      ]);
      const hero = footwork.character(model), crowd = footwork.crowd(model, 3);
      stage.scene.add(hero, crowd);
      crowd.member(0).carry(torch, "head");
      await stage.play(3);
      memory();
      crowd.size = 9;
      await stage.play(3);
      const during = memory();
      model.dispose();
      await stage.play(3);
      const refusal = await Promise.try(() => footwork.character(model)).catch(String);
      const isNew = await footwork.load("assets/hero.glb", options) !== model;
      const missing = await footwork.load(new File(["no"], "junk.glb")).catch(String);
      return {
        isSame: model === again,
        isNew,
        before,
        during,
        after: memory(),
        left: [hero.parent, crowd.parent],
        bytes: footwork.runtime.stats.bytes,
        refusal,
        missing,
      };
    });
    assertEquals([seen.isSame, seen.isNew, seen.left, seen.after], [true, true, [null, null], seen.before]);
    assertGreater(seen.during.geometries, seen.before.geometries);
    assertLess(seen.bytes, 100);
    assertStringIncludes(String(seen.refusal), "hero.glb: this model has been disposed");
    assertStringIncludes(String(seen.missing), "junk.glb");
  });
});

testWith(["browser", "corpus", "wild"], "a character from another tool, in three.js", async (test) => {
  await using page = await openStage();

  await test.step("has bones in metres by three names, meshes by theirs, and no hidden weapon", async () => {
    const seen = await page.run(async ({ Stage, THREE, loadGltf }) => {
      using stage = new Stage();
      const { footwork } = stage,
        hero = footwork.character(await footwork.load("models/mixamo-hero/mixamo.gltf"), {
          position: [2, 0, 0],
        });
      const hand = hero.bone("rightHand"), url = "models/kaykit-knight/Knight.glb";
      await stage.play(3);
      const weapons = [];
      for (const source of [url, await loadGltf(url)]) {
        const knight = footwork.character(await footwork.load(source)), names: string[] = [];
        knight.traverse((each) => "isMesh" in each && names.push(each.name));
        weapons.push([names.includes("Knight_Helmet"), names.some((name) => /sword/i.test(name))]);
      }
      return {
        alike: [
          hero.bone("mixamorig:RightHand"),
          hero.bone("mixamorigRightHand"),
          hero.getObjectByName("mixamorigRightHand"),
        ].map((bone) => bone === hand),
        place: hand.getWorldPosition(new THREE.Vector3()).toArray(),
        wanted: hero.character.bonePosition([0, 0, 0], "rightHand")!,
        scale: hand.getWorldScale(new THREE.Vector3()).toArray(),
        refusal: await Promise.try(() => hero.bone("tail")).catch(String),
        weapons,
      };
    });
    assertEquals([seen.alike, seen.weapons], [[true, true, true], [[true, false], [true, false]]]);
    assertNear(seen.place, seen.wanted, 1e-3);
    assertNear(seen.scale, [1, 1, 1], 1e-4);
    assertStringIncludes(String(seen.refusal), 'there is no bone "tail"');
  });

  await test.step("has his morph targets drawn, in a crowd and in three-vrm's scene too", async () => {
    const seen = await page.run(async ({ Stage, THREE, loadVrm, VRMUtils, unlike }) => {
      using stage = new Stage();
      const { footwork } = stage,
        url = "wild/vrm/Godette_vrm_v4.vrm",
        gltf = await loadVrm(url),
        { vrm } = gltf.userData;
      VRMUtils.removeUnnecessaryVertices(gltf.scene);
      VRMUtils.combineSkeletons(gltf.scene);
      const [own, borrowed] = [await footwork.load(url), await footwork.load(gltf)];
      const crowd = footwork.crowd(own, 1), moved = footwork.character(borrowed, { moveBones: true });
      const figures = [footwork.character(own), footwork.character(borrowed), moved];
      stage.look([0, 1.3, 2], [0, 1.3, 0]);
      async function pictures(weight: number) {
        for (const each of [...figures, crowd.member(0)]) {
          for (const name of own.hero.model.morphTargets) each.setMorph(name, weight);
        }
        await stage.play(3, undefined, 0);
        return [...figures, crowd].map((each) => stage.pictureWith(each));
      }
      const [plain, pulled] = [await pictures(0), await pictures(0.5)];
      vrm.update(0.01);
      const hand = (bone: typeof gltf.scene) => bone.getWorldPosition(new THREE.Vector3()).toArray();
      return {
        changes: plain.map((picture, at) => unlike(picture, pulled[at])),
        warnings: borrowed.warnings,
        copyToMoved: unlike(pulled[1], pulled[2]),
        hands: [hand(vrm.humanoid.getRawBoneNode("leftHand")), hand(moved.bone("leftHand") as never)],
        refusal: await Promise.try(() => footwork.character(borrowed, { moveBones: true })).catch(String),
      };
    });
    for (const change of seen.changes) assertGreater(change, 200);
    assertEquals(seen.warnings, []);
    assertLess(seen.copyToMoved, 100);
    assertNear(seen.hands[0], seen.hands[1], 1e-3);
    assertStringIncludes(String(seen.refusal), "another character is moving its bones");
  });

  await test.step("has his toon shade and his KTX2 textures", async () => {
    const changes = await page.run(async ({ Stage, THREE, unlike }) => {
      using stage = new Stage();
      const changes = [];
      for (const url of ["wild/vrm/Godette_vrm_v4.vrm", "wild/ktx2/jet-fighter.glb"]) {
        const hero = stage.footwork.character(await stage.footwork.load(url, { simplify: false }));
        await stage.play(3);
        const own = stage.pictureWith(hero);
        hero.traverse((mesh) => {
          if (!(mesh instanceof THREE.Mesh)) return;
          // A copy is three.js's plain toon.
          mesh.material = mesh.material.isMeshToonMaterial
            ? mesh.material.clone()
            : Object.assign(mesh.material.clone(), { map: new THREE.Texture() });
        });
        changes.push(unlike(own, stage.pictureWith(hero)));
      }
      return changes;
    });
    for (const change of changes) assertGreater(change, 200);
  });
});
