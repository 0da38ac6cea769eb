import type { Gltf } from "./schema.ts";

/** VRM 1.0 renamed the bones of the thumb, each to the name of the one before it. */
function renameThumb(bone: string): string {
  return bone.replace(/ThumbProximal$/, "ThumbMetacarpal").replace(/ThumbIntermediate$/, "ThumbProximal");
}

/** The bone map of a VRM 0.x or 1.0 file, or of a VRM animation: node indices by VRM 1.0 name. */
export function readDeclaredHumanoid({ extensions }: Gltf): Record<string, number> | null {
  const current = extensions?.VRMC_vrm ?? extensions?.VRMC_vrm_animation;
  const bones = current
    ? Object.entries(current.humanoid.humanBones).flatMap(([name, bone]) => bone ? [[name, bone.node]] : [])
    : extensions?.VRM?.humanoid.humanBones.flatMap((bone) =>
      bone ? [[renameThumb(bone.bone), bone.node]] : []
    );
  return bones?.length ? Object.fromEntries(bones) : null;
}
