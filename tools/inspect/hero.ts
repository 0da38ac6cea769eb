import { type Moveset, type Role, roleClipName, ROLES, type RootMotion } from "../../src/protocol/hero.ts";
import type { LoadedHero } from "../../src/worker/import/hero/load_hero.ts";
import type { Clip } from "../../src/worker/model/model.ts";

export interface HeroFindings {
  file: string;
  counts: { nodes: number; joints: number; triangles: number; materials: number; images: number };
  /** By node index. */
  nodeNames: string[];
  /** The nodes whose meshes are not drawn: what the file hides, what the hands held, and what a hero file hides. */
  hidden: string[];
  /** Metres. */
  height: number;
  /** From the file's space to the hero's. */
  placement: { translation: readonly number[]; rotation: readonly number[]; scale: number };
  /** `duration` is the time of the last key, as glTF viewers give it. */
  clips: { index: number; name: string; start: number; duration: number }[];
  humanoid: Record<string, string> | null;
  /** Only clips from the files that were named. */
  roles: Record<Role, string | null>;
  /** The built-in hero's clip for each role that borrows one. */
  borrowed: Partial<Record<Role, string>>;
  sockets: Record<string, { bone: string; offset: number[] }>;
  moveset: Pick<Moveset, "draw" | "jumpStart" | "jumpEnd" | "hit"> & {
    slashes: { duration: number; active: [number, number]; distance: number }[];
    dodge: { duration: number; distance: number };
  };
  warnings: readonly string[];
}

/** The clips of the files, without those that were made for roles. */
export function fileClips({ model }: LoadedHero): Clip[] {
  const made = new Set(ROLES.map(roleClipName));
  return model.clips.filter(({ name }) => !made.has(name));
}

export function heroFindings(hero: LoadedHero): HeroFindings {
  const { model, info, original } = hero;
  const { parts, geometries, materials, images } = model.appearance;
  const nameOf = (node: number): string => model.nodes[node].name || `node ${node}`;
  const bones = Object.entries(info.humanoid ?? {}).filter(([, node]) => node < original.nodes.length);
  const root = model.nodes[model.sceneRoots[0]];
  const distance = ({ samples }: RootMotion): number => Math.hypot(...samples.slice(-3, -1));
  const roles = ROLES.map((role) => ({ role, ...info.roles[role] }));
  const { slashes, dodge, finisher: _finisher, heavy: _heavy, ...timings } = info.moveset;
  return {
    file: model.file,
    counts: {
      nodes: original.nodes.length,
      joints: new Set(
        model.skins.flatMap(({ first, count }) => [...model.palette.nodes.slice(first, first + count)]),
      ).size,
      triangles: parts.reduce((total, part) => total + geometries[part.geometry].indices.length / 3, 0),
      materials: materials.length,
      images: images.length,
    },
    nodeNames: original.nodes.map(({ name }) => name),
    hidden: [...new Set([...original.hidden ?? [], ...info.hidden])].map(nameOf),
    height: info.height,
    placement: { translation: root.translation, rotation: root.rotation, scale: root.scale[0] },
    clips: fileClips(hero).map(({ name, start, end }, index) => ({ index, name, start, duration: end })),
    humanoid: info.humanoid && Object.fromEntries(bones.map(([bone, node]) => [bone, nameOf(node)])),
    roles: Object.fromEntries(
      roles.map(({ role, clip, borrowed }) => [role, borrowed ? null : clip ?? null]),
    ) as HeroFindings["roles"],
    borrowed: Object.fromEntries(
      roles.filter(({ borrowed }) => borrowed).map(({ role, clip }) => [role, clip]),
    ),
    sockets: Object.fromEntries(
      Object.entries(info.sockets ?? {}).map((
        [name, { node, offset }],
      ) => [name, { bone: nameOf(node), offset }]),
    ),
    moveset: {
      ...timings,
      slashes: slashes.map(({ duration, active, motion }) => ({
        duration,
        active,
        distance: distance(motion),
      })),
      dodge: { duration: dodge.duration, distance: distance(dodge) },
    },
    warnings: model.warnings,
  };
}
