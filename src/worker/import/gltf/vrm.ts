import type { Report } from "./report.ts";
import type { Gltf } from "./schema.ts";

type Extended = { extensions?: object | null } | null;

/**
 * Whether a file has anything for vrm/read_vrm.ts. Not every exporter lists the extensions that it uses. It takes the
 * file's own JSON, once that has passed the schema, which gives a field to every extension that it knows.
 */
export function usesVrm(json: unknown): boolean {
  const file = json as Extended & { materials?: Extended[] };
  return [file, ...file.materials ?? []]
    .some((each) =>
      Object.keys(each?.extensions ?? {}).some((name) => /^VRM(C_vrm.*|C_materials_mtoon)?$/.test(name))
    );
}

/** VRM 1.0 renamed the bones of the thumb, each to the name of the one before it. */
function renameThumb(bone: string): string {
  return bone.replace(/ThumbProximal$/, "ThumbMetacarpal").replace(/ThumbIntermediate$/, "ThumbProximal");
}

/**
 * A VRM animation rests in a T-pose, by its specification. Its bones are made a skin, which tells the retargeter
 * to trust that pose.
 */
export function withVrmAnimationSkin(gltf: Gltf, report: Report): Gltf {
  const animation = gltf.extensions?.VRMC_vrm_animation;
  if (!animation) return gltf;
  if (animation.lookAt) report.warn("its gaze is left out");
  const joints = [...new Set(Object.values(readDeclaredHumanoid(gltf) ?? {}))];
  return gltf.skins.length > 0
    ? gltf
    : { ...gltf, skins: [{ name: undefined, joints, inverseBindMatrices: undefined }] };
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
