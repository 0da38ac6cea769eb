import type { Humanoid } from "../../../../protocol/hero.ts";
import { isHelper, type Side, SIDES } from "../names.ts";
import type { Figure } from "../rig/figure.ts";

/** No rig has more spellings of one bone. */
const MAX_NAMESAKES = 16;

/** What each bone is called, in order of trust: "shoulder" is the upper arm only if nothing else is. */
const SPELLINGS = {
  LowerArm: [/(forearm|lowerarm|lowarm|armlower)(bend)?$/, /elbow$/],
  UpperArm: [/(upperarm|uparm|armupper|shldr|bicep)(bend)?$/, /arm$/, /shoulder$/],
  Hand: [/(?<!middle)hand$/, /wrist$/, /palm$/],
  UpperLeg: [/(upperleg|upleg|legupper|thigh)(bend)?$/, /^leg$/, /hip$/],
  LowerLeg: [/(lowerleg|lowleg|leglower|shin|calf)$/, /knee$/, /leg$/],
  Foot: [/ankle$/, /foot$/],
  Toes: [/(toebase|ball)$/, /toes?$/, /foot$/],
};

/** Those of the limbs' bones that their names give away. */
export function limbsByName({ tree, names, isJoint, mass }: Figure): Humanoid {
  const carried = tree.totals(mass);
  // A control often shares its bone's name, but does not move the mesh.
  const rank = (node: number): number => Number(carried[node] > 0);
  const candidates = tree.order
    .filter((node) => names[node].side && !isHelper(names[node]))
    .sort((a, b) => rank(b) - rank(a));

  /** A bone may be in pieces, as `thigh` and `thigh.001` are. Where neither holds the other, their numbers tell. */
  function firstPiece(pieces: number[]): number {
    const tops = pieces.filter((node) =>
      node === pieces[0] || (rank(node) === rank(pieces[0]) && tree.parent(node) === tree.parent(pieces[0]))
    );
    return tops.sort((a, b) => names[a].key.localeCompare(names[b].key, "en", { numeric: true }))[0];
  }

  const found: Humanoid = {};
  function find(
    side: Side,
    part: keyof typeof SPELLINGS,
    fits: (node: number) => boolean = () => true,
  ): void {
    if (side + part in found) return;
    const taken = new Set(Object.values(found));
    const free = candidates.filter((node) => names[node].side === side && !taken.has(node) && fits(node));
    // Joints first, since a mesh may be named like a bone.
    for (const nodes of [free.filter((node) => isJoint[node]), free]) {
      for (const spelling of SPELLINGS[part]) {
        const matching = nodes.filter((node) => spelling.test(names[node].part)).slice(0, MAX_NAMESAKES);
        const [node, next] = matching;
        // Bones side by side, such as three palms, are the parts of a hand and not its wrist.
        const isOneOfSeveral = part === "Hand" && next !== undefined &&
          tree.parent(next) === tree.parent(node);
        if (node !== undefined && !isOneOfSeveral) return void (found[side + part] = firstPiece(matching));
      }
    }
  }

  for (const side of SIDES) {
    const below = (part: string) => (node: number): boolean =>
      side + part in found && tree.holds(found[side + part], node);
    find(side, "LowerArm");
    find(
      side,
      "UpperArm",
      (node) => `${side}LowerArm` in found && tree.holds(node, found[`${side}LowerArm`]),
    );
    // Some exporters hang every joint from the root.
    const apartFrom = (part: string) => (node: number): boolean =>
      side + part in found && isJoint[node] && carried[node] > 0 && !below(part)(node) &&
      names[node].part !== names[found[side + part]].part;
    find(side, "UpperArm", apartFrom("LowerArm"));
    find(side, "Hand", below("LowerArm"));
    find(side, "UpperLeg");
    find(side, "LowerLeg", below("UpperLeg"));
    find(side, "LowerLeg", apartFrom("UpperLeg"));
    find(side, "Foot", below("LowerLeg"));
    // Rigs made for IK hang hands and feet from the root.
    find(side, "Hand", (node) => isJoint[node] && carried[node] > 0 && !below("LowerArm")(node));
    find(side, "Foot", (node) => isJoint[node] && carried[node] > 0);
    find(side, "Toes", below("Foot"));
    find(side, "Toes", apartFrom("Foot"));
  }
  return found;
}
