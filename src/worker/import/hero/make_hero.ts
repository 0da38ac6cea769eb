// From loaded models to a hero. `load_hero.ts` does the reading.
import { type HeroInfo, ROLES, type SwordInfo, TRANSITION_ROLES } from "../../../protocol/hero.ts";
import type { Clip, Model } from "../../model/model.ts";
import { withHeroChains } from "../chains/hero_chains.ts";
import { strayWeightWarnings } from "../stray_weights.ts";
import { baseName } from "../paths.ts";
import { nameClips } from "./clips/clip_names.ts";
import { checkHero } from "./check/check_hero.ts";
import { flawWarnings } from "./check/flawed_clips.ts";
import { withKnownRest } from "./clips/known_rest.ts";
import { adoptClips } from "./clips/merge.ts";
import { withoutJolts } from "./clips/smooth.ts";
import { measureMoveset } from "./moveset.ts";
import { checkOverflow } from "./overflow.ts";
import type { Overrides } from "./overrides.ts";
import { isHumanoid, type Rig } from "./rig/rig.ts";
import { rigOf } from "./rig/rig_of.ts";
import { chooseRoles } from "./roles/choose.ts";
import { type Filled, fillRoles, wantedRoles } from "./roles/fill_roles.ts";
import { isUpright } from "./roles/kinds.ts";
import { gripSword } from "./sword/grip.ts";
import { placeSockets } from "./sword/sockets.ts";

/** A sword's length as a share of its bearer's height, and at most of his shoulder's, so that it fits on his back. */
const SWORD_TO_HEIGHT = 0.64;
const SWORD_TO_SHOULDER = 1.2;
/** The share of a sword's length that is beyond the fist, for placing sockets when there is no sword. */
const USUAL_REACH = 0.84;

export interface HeroParts {
  model: Model;
  clipFiles: Model[];
  /** Files whose clips fill no role, so that adding them to a loaded hero changes nothing else. */
  added?: Model[];
  sword: Model | null;
  /** Called only if there is a role to borrow. */
  library: () => Promise<Model | null>;
  overrides: Overrides;
}

export interface Hero {
  /**
   * In hero space, with the file's node indices. Its clips are the file's, then the merged ones, then one for
   * each filled role. Its warnings are those of all the files.
   */
  model: Model;
  info: HeroInfo;
  sword: { model: Model; info: SwordInfo } | null;
}

export async function makeHero(parts: HeroParts): Promise<Hero> {
  const { model, clipFiles, added = [], sword, library, overrides } = parts;
  const rigs: Rig[] = [];
  const open = (model: Model, overrides: Overrides = { file: model.file }): Rig =>
    rigs[rigs.push(rigOf(model, overrides)) - 1];
  try {
    const rig = open(model, overrides);
    const adopt = (source: Model): Pick<Model, "file" | "clips"> => ({
      file: source.file,
      clips: adoptClips(open(withKnownRest(source, rig)), rig),
    });
    const merged = clipFiles.map(adopt);
    const clips = nameClips([rig.model, ...merged]);
    const choices = chooseRoles(rig, clips, overrides);
    const lender = isHumanoid(rig) && wantedRoles(choices).length > 0 ? await library() : null;
    const filled = fillRoles(rig, clips, choices, lender && open(lender));
    const { roles, warnings } = isHumanoid(rig)
      ? checkHero(rig, filled, overrides)
      : { roles: filled, warnings: [] };

    const length = overrides.swordLength ?? swordLength(rig);
    const held = sword && { model: sword, info: gripSword(sword, length) };
    const reach = held?.info.reach ?? USUAL_REACH * length;
    const sockets = placeSockets(rig, roles, reach, overrides);
    const moveset = measureMoveset(rig, roles, sockets, reach);
    const finished: Model = {
      ...rig.model,
      clips: [
        ...nameClips([rig.model, ...merged, ...added.map(adopt)]),
        ...shownClips(rig, roles),
      ],
      warnings: [
        ...warningsOf(rig, [...clipFiles, ...added], sword),
        ...flawWarnings(choices, roles),
        ...warnings,
      ],
    };
    const travel = [moveset.dodge, ...moveset.slashes.map(({ motion }) => motion)].map(({ samples }) =>
      samples
    );
    checkOverflow(finished, [[rig.height], sockets.back.offset, sockets.hand.offset, ...travel]);
    if (held) checkOverflow(held.model, [held.info.grip, [reach]]);

    const sources = ROLES.map((role) => [role, roles[role]?.source.clip ? roles[role].source : null]);
    const paths = Object.fromEntries(TRANSITION_ROLES.map((role) => [role, roles[role]?.motion]));
    const { humanoid, height, hidden } = rig;
    return {
      model: withHeroChains(finished, rig, rig.model.nodes[model.nodes.length], clips, overrides),
      info: { humanoid, roles: Object.fromEntries(sources), sockets, moveset, paths, height, hidden },
      sword: held,
    };
  } finally {
    for (const { poser } of rigs) poser.dispose();
  }
}

/** The rules have measured each role as it was made, so only what is shown is smoothed. */
function shownClips(rig: Rig, roles: Filled): Clip[] {
  return ROLES.flatMap((role) => {
    if (!roles[role]) return [];
    const { clip, source } = roles[role], loops = isUpright(role) || role === "fall";
    return isHumanoid(rig) && !source.borrowed ? withoutJolts(rig, clip, loops) : clip;
  });
}

function swordLength({ stance, height }: Rig): number {
  const shoulder = stance?.pose.position(stance.humanoid.rightUpperArm)[1] ?? height;
  return Math.max(Math.min(SWORD_TO_HEIGHT * height, SWORD_TO_SHOULDER * shoulder), 0.3);
}

function warningsOf({ model, warnings }: Rig, clipFiles: Model[], sword: Model | null): string[] {
  const from = ({ file }: Model) => (warning: string): string => `${baseName(file)}: ${warning}`;
  return [
    ...model.warnings,
    ...model.appearance.parts.length === 0
      ? ["it has no mesh to draw: give a model first, and this after it"]
      : [],
    ...warnings,
    ...clipFiles.flatMap((file) =>
      [...file.warnings, ...strayWeightWarnings(model, file), ...file.clips.length ? [] : ["it has no clips"]]
        .map(from(file))
    ),
    ...sword?.warnings.map(from(sword)) ?? [],
  ];
}
