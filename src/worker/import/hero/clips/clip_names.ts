import { roleClipName, ROLES } from "../../../../protocol/hero.ts";
import type { Clip } from "../../../model/model.ts";
import { baseName } from "../../paths.ts";
import { isGeneric } from "../roles/role_names.ts";

/** The clips of several files under names that all differ. An exporter's default name gives way to the file's. */
export function nameClips(
  sources: { file: string; clips: readonly Clip[] }[],
  reserved: readonly string[] = ROLES.map(roleClipName),
): Clip[] {
  const taken = new Set(reserved);
  const counts = new Map<string, number>();
  return sources.flatMap(({ file, clips }) =>
    clips.map((clip) => {
      // Unity's convention for a clip's file is `model@clip`.
      const wanted = isGeneric(clip.name)
        ? baseName(file).replace(/\.[^.]*$/, "").replace(/.*@/, "")
        : clip.name;
      let name = wanted;
      while (taken.has(name)) {
        name = `${wanted} ${counts.set(wanted, (counts.get(wanted) ?? 1) + 1).get(wanted)}`;
      }
      taken.add(name);
      return { ...clip, name };
    })
  );
}
