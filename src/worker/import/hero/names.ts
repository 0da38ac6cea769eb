// Names as exporters and artists write them. A model keeps its own; these keys are only for matching.

export const SIDES = ["left", "right"] as const;
export type Side = typeof SIDES[number];

/** Begins the name of each node that we add to a model. */
export const ADDED = "added:";

/** Lower-case words and numbers: `LeftHandIndex1` and `left_hand.index-1` give the same four. */
export function words(name: string): string[] {
  return (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\d+/gu) ?? []).map((word) =>
    word.toLowerCase()
  );
}

/** A name without the namespaces that exporters put before it, as in `mixamorig:Hips` and `Armature|Run`. */
export function withoutNamespace(name: string): string {
  return name.slice(Math.max(name.lastIndexOf(":"), name.lastIndexOf("|")) + 1);
}

const RIG_PREFIX = /^(mixamorig\d*|def(?=[-_.])|cc_base|j_bip(_c(?=_))?|bip\d*(?![a-z])|valvebiped\.bip\d*)/i;

const SIDE_WORDS: Record<Side, RegExp> = {
  left: /^(l|left|gauche|izq(uierd[ao])?|link(s|er?)|sinistr[ao]|esquerd[ao])$/,
  right: /^(r|right|droite?|der(ech[ao])?|recht(s|er?)|destr[ao]|direit[ao])$/,
};

/** MikuMikuDance's names, each before any that it contains. A leg's last "D" marks the copy that moves the mesh. */
const JAPANESE = Object.entries({
  "左": "left",
  "右": "right",
  "捩": "twist",
  "親指": "thumb",
  "人差?し?指": "index",
  "中指": "middle",
  "薬指": "ring",
  "小指": "little",
  "手首": "wrist",
  "足首D?": "ankle",
  "つま先|足先EX": "toe",
  "(ひざ|膝)D?": "knee",
  "足D?": "thigh",
  "ひじ|肘": "elbow",
  "腕": "upper arm",
  "肩": "shoulder",
  "上半身": "spine",
  "下半身": "pelvis",
  "首": "neck",
  "頭": "head",
}).map(([word, english]) => ({ word: new RegExp(word, "u"), english: ` ${english} ` }));

function inEnglish(name: string): string {
  if (!/\p{Script=Han}/u.test(name)) return name;
  return JAPANESE.reduce((name, { word, english }) => name.replace(word, english), name.normalize("NFKC"));
}

/** Words that mark a control, a helper or an end marker, which is named like the bone that it serves. */
const HELPER_WORDS = new Set(
  "ik fk pole target twist roll ctrl ctl control end nub tip mch org vis share helper slot socket tweak adj sec"
    .split(" "),
);

export const isHelper = ({ words }: BoneName): boolean => words.some((word) => HELPER_WORDS.has(word));

export interface BoneName {
  side: Side | null;
  /** The words that are left, run together, without numbers: `upperarm`. */
  part: string;
  words: string[];
  /** The same for every spelling of one bone's name. */
  key: string;
}

export function parseBoneName(name: string): BoneName {
  const bare = inEnglish(withoutNamespace(name)).replace(RIG_PREFIX, "").replace(
    /^(left|right)(?=[a-z])/i,
    "$1_",
  );
  const all = words(bare);
  const isSide = (word: string, side: Side): boolean => SIDE_WORDS[side].test(word);
  const side = SIDES.find((side) => all.some((word) => isSide(word, side))) ?? null;
  const rest = all.filter((word) => !side || !isSide(word, side));
  const letters = rest.filter((word) => !/^\d/.test(word));
  const key = `${side ?? ""} ${rest.map((word) => word.replace(/^0+(?=\d)/, "")).join("")}`;
  return { side, part: letters.join(""), words: letters, key };
}

export function listNodes(nodes: readonly { name: string }[], chosen: readonly number[]): string {
  return listNames(chosen.map((node) => nodes[node].name || `node ${node}`));
}

const MAX_LISTED = 40;

/** Names for a message that says what there is to choose from. */
export function listNames(names: readonly string[]): string {
  const named = [...new Set(names.filter(Boolean))];
  const shown = named.slice(0, MAX_LISTED).map((name) => JSON.stringify(name)).join(", ") || "none";
  return named.length > MAX_LISTED ? `${shown} and ${named.length - MAX_LISTED} more` : shown;
}
