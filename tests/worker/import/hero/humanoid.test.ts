import { assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { quat } from "gl-matrix";
import { findHumanoid } from "../../../../src/worker/import/hero/humanoid/find_humanoid.ts";
import { parseBoneName } from "../../../../src/worker/import/hero/names.ts";
import { figureOf } from "../../../../src/worker/import/hero/rig/figure.ts";
import { type Dummy, dummy, type DummyOptions, FLAT, withLegs } from "./dummy.ts";

const PARTS = "hips spine chest neck head Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot Toes".split(
  " ",
);

/** Each convention's words for PARTS, and its patterns for a middle, a left and a right bone. */
const CONVENTIONS: Record<string, [string, ...string[]]> = {
  "Mixamo": [
    "Hips Spine Spine1 Neck Head Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase",
    "mixamorig1:#",
    "mixamorig1:Left#",
    "mixamorig1:Right#",
  ],
  "Mixamo by way of Sketchfab": [
    "Hips Spine Spine1 Neck Head Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase",
    "mixamorig_#_01",
    "mixamorig_Left#_02",
    "mixamorigRight#_03",
  ],
  "VRoid": [
    "Hips Spine Chest Neck Head Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot ToeBase",
    "J_Bip_C_#",
    "J_Bip_L_#",
    "J_Bip_R_#",
  ],
  "Rigify": [
    "spine spine.001 spine.002 spine.004 spine.006 shoulder upper_arm forearm hand thigh shin foot toe",
    "DEF-#",
    "DEF-#.L",
    "DEF-#.R",
  ],
  "Unreal": [
    "pelvis spine_01 spine_02 neck_01 head clavicle upperarm lowerarm hand thigh calf foot ball",
    "#",
    "#_l",
    "#_r",
  ],
  "Biped": [
    "Pelvis Spine Spine1 Neck Head Clavicle UpperArm Forearm Hand Thigh Calf Foot Toe0",
    "Bip01 #",
    "Bip01 L #",
    "Bip01 R #",
  ],
  "Daz": [
    "hip abdomenLower chestLower neckLower head Collar ShldrBend ForearmBend Hand ThighBend Shin Foot Toe",
    "#",
    "l#",
    "r#",
  ],
  "Character Creator": [
    "Hip Waist Spine01 NeckTwist01 Head Clavicle Upperarm Forearm Hand Thigh Calf Foot ToeBase",
    "CC_Base_#",
    "CC_Base_L_#",
    "CC_Base_R_#",
  ],
  "MikuMikuDance": [
    "下半身 上半身 上半身2 首 頭 肩 腕 ひじ 手首 足 ひざ 足首 つま先",
    "#",
    "左#",
    "右#",
  ],
  "SMPL": [
    "pelvis spine1 spine2 neck head collar shoulder elbow wrist hip knee ankle foot",
    "#",
    "left_#",
    "right_#",
  ],
};

function found(model: Dummy, given = {}): Record<string, number> | null {
  return findHumanoid(figureOf(model), given);
}

function trueBones({ bones }: Dummy): Record<string, number> {
  return Object.fromEntries(Object.entries(bones).filter(([name]) => !/root|Twist/.test(name)));
}

for (const [convention, [words, ...patterns]] of Object.entries(CONVENTIONS)) {
  Deno.test(`bones are found by their names in ${convention}`, () => {
    const rename = (name: string): string => {
      const [, side, part] = /^(left|right|)(.*)/.exec(name)!;
      return patterns[["", "left", "right"].indexOf(side)].replace(
        "#",
        words.split(" ")[PARTS.indexOf(part)] ?? part,
      );
    };
    // One arm is so short that no pair of arms could be found by shape.
    const model = dummy({ rename, twists: true });
    const nodes = model.nodes.map((node, index) =>
      index === model.bones.leftLowerArm || index === model.bones.leftHand
        ? { ...node, translation: [0.01, 0, 0] }
        : node
    );
    const lopsided = { ...model, nodes, skins: [], appearance: { ...model.appearance, parts: [] } };
    assertEquals(found(lopsided), trueBones(model));
  });
}

Deno.test("every spelling of a bone's name has one key", () => {
  const keys = [
    "mixamorig:LeftHand",
    "mixamorig1:LeftHand",
    "mixamorig_LeftHand",
    "DEF-hand.L",
    "hand_l",
    "L Hand",
  ]
    .map((name) => parseBoneName(name).key);
  assertEquals(new Set(keys).size, 1);
  assertEquals(
    new Set(["hand.L", "hand.R", "spine.001", "spine.002"].map((name) => parseBoneName(name).key)).size,
    4,
  );
});

Deno.test("bones with meaningless names are found by shape, whatever the axes, units and proportions", async () => {
  const turn = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -180, max: 180 })))
    .map(([x, y, z]) => quat.fromEuler([], x, y, z));
  const options = fc.record({
    twists: fc.boolean(),
    armDrop: fc.integer({ min: 0, max: 75 }),
    reshape: fc.integer({ min: 50, max: 130 }).map((percent) => withLegs(percent / 100)),
    axes: fc.array(turn, { minLength: 32, maxLength: 32 }).map((turns) => (joint: number) => turns[joint]),
    wrapper: fc.record({ rotation: turn, scale: fc.constantFrom(0.01, 1, 100) }),
  });
  await fc.assert(
    fc.property(options, (options) => {
      const model = dummy({ ...options, rename: () => "Bone" });
      assertEquals(found(model), trueBones(model));
    }),
    { seed: 5, numRuns: 60 },
  );
});

const ODD_TREES: Record<string, DummyOptions> = {
  "feet that hang from the root": { parents: { "*Foot": "root" }, without: /Toes/ },
  "limbs that all hang from the root": { parents: { "*UpperLeg": "root", "*Shoulder": "root" } },
  "every joint on the root": { parents: FLAT },
  "no toes and no hands": { without: /Toes|Hand/ },
};

for (const [oddity, options] of Object.entries(ODD_TREES)) {
  Deno.test(`a rig with ${oddity} is a humanoid`, () => {
    const model = dummy(options);
    assertEquals(found(model), trueBones(model));
  });
}

Deno.test("feet that hang from the root are found without their names", () => {
  const model = dummy({ ...ODD_TREES["feet that hang from the root"], rename: () => "" });
  assertEquals(found(model), trueBones(model));
});

Deno.test("left and right are put right in a rig that has them swapped", () => {
  const model = dummy({
    rename: (name) => name.replace(/left|right/, (side) => side === "left" ? "right" : "left"),
  });
  assertEquals(found(model), trueBones(model));
});

Deno.test("a head that moves no mesh is found by its name, and a flap beside it is not taken for it", () => {
  const model = dummy({ bare: /head|neck/, extra: [["flap", "chest", [0.05, 1.7, 0], [0.05, 0.1, 0.05]]] });
  assertEquals(found(model)?.head, model.bones.head);
});

Deno.test("a full Rigify rig's bones are those that move its mesh, and not its controls or an ear", () => {
  const deforming = {
    hips: "spine",
    spine: "spine.001",
    chest: "spine.002",
    neck: "spine.004",
    head: "spine.006",
  };
  const model = dummy({
    rename: (name) =>
      name in deforming ? `DEF-${deforming[name as "hips"]}` : name.replace("Control", "head"),
    parents: { "*Shoulder": "ORG-spine.003", "*UpperLeg": "torso" },
    extra: [
      ["torso", "root", [0, 1, 0]],
      ["ORG-spine.003", "torso", [0, 1.3, 0]],
      ["Control", "ORG-spine.003", [0, 1.6, 0]],
      ["DEF-ear.L", "Control", [0.1, 1.7, 0], [0.01, 0.02, 0.02]],
    ],
  });
  const bones = found(model)!;
  for (const bone of Object.keys(deforming)) assertEquals(bones[bone], model.bones[bone], bone);
});

Deno.test("a nameless head is the joint at the base of the skull, though its end moves the mesh", () => {
  const extra: DummyOptions["extra"] = [["end", "head", [0, 1.79, 0]]];
  const model = dummy({ rename: () => "", extra });
  const { joints } = model.appearance.geometries[0].skinning!;
  joints.forEach((joint, at) => joints[at] = joint === model.bones.head - 1 ? model.bones.end - 1 : joint);
  assertEquals(found(model)?.head, model.bones.head);
});

Deno.test("nameless twist bones that are not halfway along a limb are passed over", () => {
  const model = dummy({
    rename: () => "",
    twists: true,
    reshape: ([x, y, z], joint) => [/(Arm|Wrist)Twist/.test(joint) ? x + 0.03 : x, y, z],
    bare: /Twist/,
  });
  assertEquals(found(model), trueBones(model));
});

Deno.test("a quadruped is not a humanoid, with a humanoid's names or without", () => {
  const onAllFours: DummyOptions["reshape"] = ([x, y, z], joint) => {
    if (/Arm|Hand/.test(joint)) return [0.18, 0.92 - (x - 0.18) * 1.4, 0.53 + z];
    return y > 0.95 ? [x, 0.92 - z, y - 0.92] : [x, y, z];
  };
  assertEquals(found(dummy({ reshape: onAllFours })), null);
  assertEquals(found(dummy({ reshape: onAllFours, rename: () => "" })), null);
});

Deno.test("a bone that is given wins over the guess, and takes its node from any other bone", () => {
  const model = dummy();
  const { neck, ...others } = trueBones(model);
  const bones = found(model, { head: neck });
  assertEquals(bones, { ...others, head: neck });
});

Deno.test("legs of one bone and a foot are not a humanoid's", () => {
  assertEquals(found(dummy({ without: /LowerLeg|Toes/ })), null);
});

Deno.test("one of several palms is not taken for the hand", () => {
  const model = dummy({ rename: (name) => name.replace("Hand", "Palm1") });
  const palm = { ...model.nodes[model.bones.leftHand], name: "leftPalm2" };
  assertEquals(found({ ...model, nodes: [...model.nodes, palm], skins: [] })?.leftHand, undefined);
});
