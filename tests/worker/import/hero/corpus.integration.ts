import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Role, ROLES } from "../../../../src/protocol/hero.ts";
import { loadModel } from "../../../../src/worker/import/load_model.ts";
import { LIMB_BONES } from "../../../../src/worker/import/hero/humanoid/bones.ts";
import { findHumanoid } from "../../../../src/worker/import/hero/humanoid/find_humanoid.ts";
import { type LoadedHero, loadHero } from "../../../../src/worker/import/hero/load_hero.ts";
import { extent, mean, minus, positionOf, transformed } from "../../../../src/math/expressions.ts";
import { figureOf } from "../../../../src/worker/import/hero/rig/figure.ts";
import { fleshOf } from "../../../../src/worker/import/hero/rig/flesh.ts";
import { gripOf } from "../../../../src/worker/import/hero/sword/socket.ts";
import { ASSETS } from "../../../../tools/cli.ts";
import { diskFiles } from "../../../../tools/disk_files.ts";
import { MODELS, testWith } from "../../../support/requirements.ts";
import { toeSlide, watch } from "./support.ts";

const MIXAMO = "mixamo-hero/mixamo.gltf";
const KAYKIT = "kaykit-knight/Knight.glb";

/** Files, and the roles that their own clips should fill. `null` is a role that must be borrowed. */
const HEROES: [string[], Partial<Record<Role, string | null>>][] = [
  [[MIXAMO], {
    walk: null,
    run: "Run",
    draw: "DrawGreatSword",
    swordRun: "RunGreatSword",
    slash2: "SlashGreatSword",
  }],
  [[KAYKIT], { idle: "Idle", run: "Running_A", dodge: "Dodge_Forward", fall: "Jump_Idle", death: "Death_A" }],
  [["quaternius-knight/KnightCharacter.glb"], { swordIdle: "HumanArmature|Idle_swordRight", slash: null }],
  [["quaternius-ual/AnimationLibrary_Godot_Standard.gltf"], {
    idle: "Idle_Loop",
    run: "Jog_Fwd_Loop",
    dodge: "Roll_RM",
  }],
  [["gdquest-mannequiny/mannequiny-0.3.0.glb"], {
    run: "run",
    dodge: "dash",
    jumpEnd: "air_land",
    slash: null,
  }],
  [["khronos/CesiumMan/CesiumMan.gltf"], { walk: "CesiumMan", idle: null }],
  [["khronos/RiggedFigure/RiggedFigure.gltf"], { walk: null, idle: null }],
  [
    ["animation-only/manny_med_mod.gltf", "animation-only/Med_MovementAdvanced.glb"],
    { run: null, strafeLeft: "Rig_Medium|Running_Strafe_Left" },
  ],
];

function load(...files: string[]): Promise<LoadedHero> {
  const paths = files.map((file) => join(MODELS, file));
  return loadHero(diskFiles, {
    paths,
    library: join(ASSETS, "hero.glb"),
    defaultSword: join(ASSETS, "sword.glb"),
  });
}

for (const [files, roles] of HEROES) {
  testWith(
    ["corpus"],
    `${files[0]} stands at human size, runs forward in place, and carries the sword`,
    async () => {
      const hero = await load(...files);
      const { model, info, sword } = hero;
      assertEquals(ROLES.filter((role) => role !== "sprint" && !info.roles[role]), []);
      for (const [role, clip] of Object.entries(roles)) {
        const source = info.roles[role as Role]!;
        assertEquals(source.borrowed ? null : source.clip, clip, role);
      }
      const [[sole, top]] = watch(hero, "idle", 1, (_, global) =>
        extent(
          fleshOf(model, global).map(({ position }) => position[1]),
        ));
      assertAlmostEquals(sole, 0, 0.03);
      assertAlmostEquals(top, 1.65, 0.25);

      const run = watch(
        hero,
        "run",
        24,
        (at) => ({ hips: at("hips"), across: minus(at("leftUpperLeg"), at("rightUpperLeg")) }),
      );
      assertLess(vec3.angle(mean(run.map(({ across }) => across)), [1, 0, 0]), 0.3);
      for (const { hips } of run) assertLess(Math.hypot(hips[0], hips[2]), 0.2);
      if (info.roles.walk!.borrowed && "leftToes" in info.humanoid!) assertLess(toeSlide(hero, "walk"), 0.02);

      for (const role of ["idle", "run", "jumpEnd"] as const) {
        const tips = watch(
          hero,
          role,
          24,
          (_, global) => transformed([0, sword!.info.reach, 0], gripOf(info.sockets!.back, global)),
        );
        for (const tip of tips) assertGreater(tip[1], 0, role);
      }
      const [{ toHilt, toFist }] = watch(hero, "idle", 1, (at, global) => {
        const [hilt, fist] = [info.sockets!.back, info.sockets!.hand].map((socket) =>
          positionOf(gripOf(socket, global))
        );
        const [shoulder, elbow] = ["rightUpperArm", "rightLowerArm"].map(at);
        return {
          toHilt: vec3.distance(shoulder, hilt),
          toFist: vec3.distance(shoulder, elbow) + vec3.distance(elbow, fist),
        };
      });
      assertLess(toHilt, 0.9 * toFist, "the hand can reach the hilt");
    },
  );

  testWith(["corpus"], `${files[0]} has the same limbs with its names taken away`, async () => {
    const model = await loadModel(diskFiles, join(MODELS, files[0]));
    const [named, nameless] = [model, { ...model, nodes: model.nodes.map((node) => ({ ...node, name: "" })) }]
      .map((model) => findHumanoid(figureOf(model), {})!);
    for (const bone of [...LIMB_BONES, "hips", "head", "leftFoot", "rightFoot"]) {
      assertEquals(nameless[bone], named[bone], bone);
    }
  });
}

testWith(
  ["corpus"],
  "a draw with no reach hands over at once, and a short dodge keeps its own travel",
  async () => {
    assertEquals((await load(MIXAMO)).info.moveset.draw.handover, 0);
    assertAlmostEquals((await load(KAYKIT)).info.moveset.dodge.samples.at(-2)!, 0.18, 0.005);
  },
);

testWith(["corpus"], "whatever is not a humanoid plays with what it has", async () => {
  const creatures = /Fox|fox|kenney|sword|Box|Simple|Interpolation|Morph|asset-generator/;
  const files = readdirSync(MODELS, { recursive: true, encoding: "utf8" }).filter((file) =>
    /\.gl(b|tf)$/.test(file)
  );
  for (const file of files.filter((file) => creatures.test(file))) {
    const hero = await load(file);
    assertEquals(hero.info.humanoid, null, file);
    for (const role of ["idle", "run"] as const) {
      const grips = watch(hero, role, 4, (_, global) => [...gripOf(hero.info.sockets!.back, global)]);
      assert(grips.flat().every(Number.isFinite), file);
    }
  }
  const { roles } = (await load("khronos/Fox/Fox.gltf")).info;
  assertEquals([roles.idle?.clip, roles.walk?.clip, roles.run?.clip], ["Survey", "Walk", "Run"]);
});
