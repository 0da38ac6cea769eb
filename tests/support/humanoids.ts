// Every humanoid among the shared files, by its paths from the corpus.

const SWORD_AND_SHIELD = ["Idle", "Walk", "Run", "Jump", "Slash", "Impact", "Death"];
/** Mixamo's hero, each with one change. */
const VARIANTS = [
  "flat",
  "head-leaf",
  "ik-ends",
  "loose-hat",
  "mmd-twist",
  "run-that-stands",
  "two-rigs",
  "two-spine-icosphere",
  "zero-scale-rest",
];

export const HUMANOIDS: Record<string, string[]> = {
  "the knight": [],
  "Mixamo": ["mixamo-hero/mixamo.gltf"],
  "KayKit": ["kaykit-knight/Knight.glb"],
  "Quaternius's knight": ["quaternius-knight/KnightCharacter.glb"],
  "Quaternius's library": ["quaternius-ual/AnimationLibrary_Godot_Standard.gltf"],
  "Mannequiny": ["gdquest-mannequiny/mannequiny-0.3.0.glb"],
  "CesiumMan": ["khronos/CesiumMan/CesiumMan.gltf"],
  "RiggedFigure": ["khronos/RiggedFigure/RiggedFigure.gltf"],
  "manny": ["animation-only/manny_med_mod.gltf"],
  "manny with strafes": ["animation-only/manny_med_mod.gltf", "animation-only/Med_MovementAdvanced.glb"],
  "auto-rig": ["../wild/characters/auto-rig/player.glb"],
  "banana": ["../wild/characters/banana/scene.gltf"],
  "big-head": ["../wild/characters/big-head/human-zombie.glb"],
  "girl": ["../wild/characters/girl/scene.gltf"],
  "low-poly": ["../wild/characters/low-poly-rigged/scene.gltf"],
  "lumberjack": ["../wild/characters/lumberjack/lumberjack.glb"],
  "toeless": ["../wild/characters/toeless/scene.gltf"],
  "barbarian": ["../wild/fbx/blender_293_barbarian_7400_binary.fbx"],
  "Kenney": ["../wild/fbx/maya_kenney_character_7700_binary.fbx"],
  "Godette": ["../wild/vrm/Godette_vrm_v4.vrm"],
  "Sintel": ["../wild/morph/human-sintel.glb"],
  "the dancer": ["../wild/fbx/mixamo/Swing Dancing.fbx"],
  "the dancer with sword clips": [
    "Swing Dancing",
    ...SWORD_AND_SHIELD.map((clip) => `Sword And Shield ${clip}`),
  ].map((name) => `../wild/fbx/mixamo/${name}.fbx`),
  "the MToon sample": ["../wild/vrm/VRMC_materials_mtoon_UV_Animation_Test.vrm"],
  "the expressions sample": ["../wild/vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm"],
  "the collider sample": ["../wild/vrm/springbone_collider_sphere_x0p02_r0p05.vrm"],
  "the chain sample": ["../wild/vrm/swing_springbone_stiffness_0p2.vrm"],
  "CesiumMan in Draco": ["compressed/CesiumMan-draco.glb"],
  "KayKit in meshopt": ["compressed/Knight-meshopt.glb"],
  ...Object.fromEntries(VARIANTS.map((name) => [name, [`../wild/variants/${name}.glb`]])),
};
