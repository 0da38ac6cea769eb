// Characters and clips as people really export them.
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertMatch,
} from "@std/assert";
import { vec3 } from "gl-matrix";
import { join } from "node:path";
import { extent, mean, minus, positionOf } from "../../../../src/math/expressions.ts";
import type { Role } from "../../../../src/protocol/hero.ts";
import { LIMB_BONES } from "../../../../src/worker/import/hero/humanoid/bones.ts";
import { findHumanoid } from "../../../../src/worker/import/hero/humanoid/find_humanoid.ts";
import { type LoadedHero, loadHero } from "../../../../src/worker/import/hero/load_hero.ts";
import { figureOf } from "../../../../src/worker/import/hero/rig/figure.ts";
import { fleshOf } from "../../../../src/worker/import/hero/rig/flesh.ts";
import { gripOf } from "../../../../src/worker/import/hero/sword/socket.ts";
import { Poser } from "../../../../src/worker/kernel/poser.ts";
import { ASSETS } from "../../../../tools/cli.ts";
import { diskFiles } from "../../../../tools/disk_files.ts";
import { testWith, WILD } from "../../../support/requirements.ts";
import { assertNear, leanOf, lowestIn, watch } from "./support.ts";

const MIXAMO = "../models/mixamo-hero/mixamo.gltf";

function load(...files: string[]): Promise<LoadedHero> {
  return loadHero(diskFiles, {
    paths: files.map((file) => join(WILD, file)),
    library: join(ASSETS, "clips.glb"),
  });
}

const boneName = ({ model, info }: LoadedHero, bone: string): string =>
  model.nodes[info.humanoid![bone]].name;

function ownClips({ info }: LoadedHero, roles: Role[]): (string | null)[] {
  return roles.map((role) => info.roles[role]!.borrowed ? null : info.roles[role]!.clip);
}

interface Expected {
  /** Its one warning about its rig. */
  warning?: RegExp;
  more?(hero: LoadedHero): void;
}

const BORROWED_RUN: Expected = {
  warning: /"Running" stands still, so its run is borrowed/,
  more: (hero) => assertEquals(ownClips(hero, ["run", "swordRun"]), [null, null]),
};

const HEROES: Record<string, Expected> = {
  "characters/low-poly-rigged/scene.gltf": { warning: /no bone moves the mesh "Character"/ },
  "characters/toeless/scene.gltf": {},
  "characters/big-head/human-zombie.glb": {},
  "characters/girl/scene.gltf": {},
  "characters/banana/scene.gltf": { more: (hero) => assertEquals(boneName(hero, "head"), "head_068") },
  "characters/auto-rig/player.glb": BORROWED_RUN,
  "characters/lumberjack/lumberjack.glb": {
    warning: /hid what its hands hold/,
    more(hero): void {
      const [gap] = watch(
        hero,
        "swordIdle",
        1,
        (at, global) => vec3.distance(at("rightHand"), positionOf(gripOf(hero.info.sockets!.hand, global))),
      );
      assertLess(gap, 0.2);
    },
  },
  "variants/two-spine-icosphere.glb": { warning: /no part of its body: "Icosphere"/ },
  "variants/two-rigs.glb": {},
  "variants/ik-ends.glb": {},
  "variants/loose-hat.glb": {},
  "variants/flat.glb": {},
  "variants/zero-scale-rest.glb": {},
  "variants/head-leaf.glb": {},
  "variants/run-that-stands.glb": BORROWED_RUN,
  "variants/mmd-twist.glb": {
    more: (hero) =>
      assertEquals(
        ["UpperArm", "LowerArm", "Hand", "UpperLeg"].map((part) => boneName(hero, `left${part}`)),
        ["左腕", "左ひじ", "左手首", "左足"],
      ),
  },
  "fbx/blender_293_barbarian_7400_binary.fbx": {
    warning: /no part of its body.*hid what its hands hold/,
    more: (hero) =>
      assertEquals(["hips", "leftUpperArm"].map((bone) => boneName(hero, bone)), ["bassin", "bras gauche"]),
  },
  "fbx/maya_kenney_character_7700_binary.fbx": {},
};

for (const [file, { warning = /^$/, more }] of Object.entries(HEROES)) {
  testWith(["wild"], `${file} is as tall as it is drawn, runs on its soles, and stays whole`, async () => {
    const hero = await load(file);
    assert(hero.info.humanoid);
    assertMatch(hero.model.warnings.filter((each) => !hero.original.warnings.includes(each)).join(), warning);
    const heights = (role: Role): number[] =>
      watch(
        hero,
        role,
        1,
        (_, global) => extent(fleshOf(hero.model, global, 4000).map(({ position }) => position[1]))[1],
      );
    assertAlmostEquals(heights("idle")[0], hero.info.height, 0.12);
    assertAlmostEquals(hero.info.height, 1.8, 0.2);
    assertAlmostEquals(lowestIn(hero, "run"), 0, 0.035);
    // Whatever stayed in its T-pose would still stand.
    assertLess(heights("death")[1], 0.6 * hero.info.height);
    more?.(hero);
  });
}

testWith(["wild"], "MikuMikuDance's twist bones are passed over without their names too", async () => {
  const { original, info } = await load("variants/mmd-twist.glb");
  const nameless = findHumanoid(
    figureOf({ ...original, nodes: original.nodes.map((node) => ({ ...node, name: "" })) }),
    {},
  )!;
  for (const bone of [...LIMB_BONES, "leftHand", "rightFoot", "head"]) {
    assertEquals(nameless[bone], info.humanoid![bone], bone);
  }
});

testWith(
  ["wild", "corpus"],
  "KayKit's knight is upright in clips whose armature is turned otherwise",
  async () => {
    const [knight, manny] = await Promise.all(
      ["kaykit-knight/Knight.glb", "animation-only/manny_med_mod.gltf"]
        .map((file) => load(`../models/${file}`, "../models/animation-only/Med_MovementAdvanced.glb")),
    );
    const [actual, expected] = [knight, manny].map(({ model, info }) => {
      const poser = new Poser(model);
      const { scale: [scale] } = model.nodes[model.sceneRoots[0]];
      const heads = model.clips.filter(({ name }) => name.startsWith("Rig_Medium")).map((clip) => {
        poser.pose(clip, clip.end / 2);
        return vec3.scale([], positionOf(poser.global([], info.humanoid!.head)), 1 / scale);
      });
      poser.dispose();
      return heads;
    });
    assertEquals(actual.length, 13);
    actual.forEach((head, clip) => assertNear(head, expected[clip], 0.06));
  },
);

testWith(["wild", "corpus"], "a run keeps its lean, though its file rests in its first frame", async () => {
  const lean = leanOf(await load("morph/human-sintel.glb", "variants/posed-clip/Run.glb"), "run");
  assertAlmostEquals(lean, leanOf(await load(MIXAMO), "run"), 4);
  assertGreater(lean, 12);
});

testWith(
  ["wild"],
  "a Mixamo pack's sword clips run, jump and slash, and its stance stays side-on",
  async () => {
    const names = ["Idle", "Run", "Jump", "Slash"].map((name) => `Sword And Shield ${name}`);
    const hero = await load("fbx/mixamo/Swing Dancing.fbx", ...names.map((name) => `fbx/mixamo/${name}.fbx`));
    assertEquals(ownClips(hero, ["swordIdle", "run", "jumpStart", "slash"]), names);
    assertEquals(hero.model.warnings, []);
    const [feet] = watch(hero, "swordIdle", 1, (at) => minus(at("leftFoot"), at("rightFoot")));
    assertGreater(feet[2], 0.3);
  },
);

testWith(
  ["wild", "corpus"],
  "captured clips stand, walk and run forward, and a kick is no gait",
  async () => {
    const names = ["Male1_A1_Stand", "Male1_B3_Walk", "Male1_C03_Run"];
    const hero = await load(
      "variants/head-leaf.glb",
      ...[...names, "10_03"].map((name) => `bvh/${name}.bvh`),
    );
    assertEquals(ownClips(hero, ["idle", "walk", "run", "walkBack", "strafeLeft", "strafeRight"]), [
      ...names,
      null,
      null,
      null,
    ]);
    for (const role of ["idle", "walk", "run"] as const) {
      const spans = watch(hero, role, 12, (at) => minus(at("leftUpperLeg"), at("rightUpperLeg")));
      assertLess(vec3.angle(mean(spans), [1, 0, 0]), 0.2, role);
      assertAlmostEquals(lowestIn(hero, role), 0, 0.045, role);
      assertAlmostEquals(leanOf(hero, role), 4, 12, role);
    }
  },
);

testWith(["wild"], "thick knees stay out of the floor at the end of a borrowed death", async () => {
  for (const file of ["morph/human-sintel.glb", "characters/low-poly-rigged/scene.gltf"]) {
    const hero = await load(file), shin = hero.info.humanoid!.leftLowerLeg;
    const [, lying] = watch(
      hero,
      "death",
      1,
      (_, global) => fleshOf(hero.model, global).filter(({ node }) => node === shin),
    );
    assertAlmostEquals(extent(lying.map(({ position }) => position[1]))[0], 0, 0.045, file);
  }
});
