// The importer's look at its own result: the mesh, skinned in each role. See docs/rigs.md.
import { vec3 } from "gl-matrix";
import { type Role, ROLES } from "../../../../protocol/hero.ts";
import { best, extent, positionOf } from "../../../../math/expressions.ts";
import type { Clip } from "../../../model/model.ts";
import { LIMB_BONES } from "../humanoid/bones.ts";
import { evenTimes } from "../clips/bake.ts";
import { distanceTo, segmentsOf } from "../mend/segments.ts";
import { listNodes, SIDES } from "../names.ts";
import type { Overrides } from "../overrides.ts";
import type { FleshPoint } from "../rig/flesh.ts";
import type { HumanoidRig } from "../rig/rig.ts";
import type { Filled } from "../roles/fill_roles.ts";
import { isGait, isUpright } from "../roles/kinds.ts";
import { heroLine } from "./hero_line.ts";
import { outOfGround } from "./sinking.ts";
import { measureMesh, type Sample, sampleOf } from "./sample.ts";

const POSES = 4;
/** An edge is torn if it grows by this share of the hero's height, and to this many times its length. */
const TORN = { growth: 0.2, ratio: 2.5 };
/** In the hero's heights. A part is left behind if it gets this much further from its bone. */
const LEFT_BEHIND = 0.25;
/** He lies down if nothing is above the first, and glides if nothing below the second moves by the third. */
const LYING = 0.45;
const KNEES = 0.25;
const STEP = 0.03;

/** What one pose shows. Lengths are in the hero's heights. */
interface Glance {
  top: number;
  /** How far each of the lowest points is from the one before it. */
  low: number[];
  tear?: { ends: FleshPoint[]; growth: number };
  straggler?: { point: FleshPoint; gap: number };
}

interface Finding {
  role: Role;
  glances: Glance[];
}

/** Mends what it can of the roles' clips, and says of the rest which line of a hero file would. */
export function checkHero(
  rig: HumanoidRig,
  roles: Filled,
  overrides: Overrides,
): { roles: Filled; warnings: string[] } {
  if (rig.stance.flesh.length === 0) return { roles, warnings: [] };
  const sample = sampleOf(rig);
  const look = looker(rig, sample);
  const mended: Filled = {};
  const findings = ROLES.flatMap((role): Finding[] => {
    const filled = roles[role];
    if (!filled) return [];
    const clip = outOfGround(rig, sample, role, filled.clip);
    mended[role] = { ...filled, clip };
    // What a hero file chose is wanted as it is, and a death may well scatter a body.
    const isMeant = overrides.roles?.[role] || (role === "death" && !filled.source.borrowed);
    return isMeant || !filled.source.clip ? [] : [{ role, glances: look(clip) }];
  });
  const warnings = [
    stretching(rig, roles, findings),
    overrides.hide?.length === 0 ? undefined : leftBehind(rig, roles, findings),
    lyingDown(roles, findings),
    gliding(findings.filter(({ role }) => roles[role]!.source.borrowed)),
  ];
  return { roles: mended, warnings: warnings.filter((warning) => warning !== undefined) };
}

function looker(rig: HumanoidRig, { points, seams }: Sample): (clip: Clip) => Glance[] {
  const { tree, height, stance: { humanoid, pose } } = rig;
  const bones = new Set(Object.values(humanoid));
  const carriers = tree.nearest((node) => bones.has(node));
  const segments = segmentsOf(humanoid, (node) => pose.position(node));
  const tethered = points.map((point) => {
    const bone = carriers[point.node] ??
      humanoid[best(segments, (segment) => -distanceTo(segment, point.position))?.bone ?? "hips"];
    return { point, bone, length: vec3.distance(point.position, pose.position(bone)) };
  });
  // A skirt stretches between the legs in every stride.
  const isOnLegs = ({ node }: FleshPoint): boolean =>
    carriers[node] === humanoid.hips || SIDES.some((side) => tree.holds(humanoid[`${side}UpperLeg`], node));
  const edges = seams.filter((ends) => !ends.every(isOnLegs))
    .map((ends) => ({ ends, length: vec3.distance(ends[0].position, ends[1].position) }));

  return (clip) =>
    measureMesh(rig, clip, evenTimes([0, clip.end], POSES + 1).slice(1, -1), (place, global) => {
      const places = points.map(place);
      const low = places.filter((_, index) => points[index].position[1] < KNEES * height);
      const tears = edges.map(({ ends, length }) => {
        const now = vec3.distance(place(ends[0]), place(ends[1]));
        return { ends, growth: now > TORN.ratio * length ? (now - length) / height : 0 };
      });
      const stragglers = tethered.map(({ point, bone, length }, index) => (
        { point, gap: (vec3.distance(places[index], positionOf(global(bone))) - length) / height }
      ));
      return {
        top: extent(places.map(([, y]) => y))[1] / height,
        low: low.map((point, index) => vec3.distance(point, low.at(index - 1)!) / height),
        tear: best(tears, ({ growth }) => growth > TORN.growth ? growth : -Infinity),
        straggler: best(stragglers, ({ gap }) => gap > LEFT_BEHIND ? gap : -Infinity),
      };
    });
}

/** The worst of a kind of fault, and the roles that show it. */
function worstOf<Fault>(
  findings: Finding[],
  faultIn: (glance: Glance) => Fault | undefined,
  size: (fault: Fault) => number,
): { fault: Fault; role: Role; roles: Role[] } | undefined {
  const faults = findings.flatMap(({ role, glances }) =>
    glances.map(faultIn).filter((fault) => fault !== undefined).map((fault) => ({ fault, role }))
  );
  const worst = best(faults, ({ fault }) => size(fault));
  return worst && { ...worst, roles: [...new Set(faults.map(({ role }) => role))] };
}

/** The line that borrows these roles, if the fault is only in the hero's own clips. */
function borrowing(roles: Filled, faulty: Role[]): string | undefined {
  if (faulty.some((role) => roles[role]!.source.borrowed)) return undefined;
  return `To borrow instead, ${heroLine({ roles: Object.fromEntries(faulty.map((role) => [role, null])) })}`;
}

function stretching(
  { tree, height, stance }: HumanoidRig,
  roles: Filled,
  findings: Finding[],
): string | undefined {
  const worst = worstOf(findings, ({ tear }) => tear, ({ growth }) => growth);
  if (!worst) return undefined;
  const nodes = worst.fault.ends.map(({ node }) => node);
  const bones = Object.keys(stance.humanoid).filter((bone) =>
    nodes.some((node) => tree.holds(stance.humanoid[bone], node))
  );
  const remedy = borrowing(roles, worst.roles) ??
    `If its weights are sound, a bone was mistaken: ${
      heroLine({ bones: { [bones.at(-1) ?? "hips"]: "NAME" } })
    }`;
  const centimetres = Math.round(100 * worst.fault.growth * height);
  return `in its ${worst.role}, its mesh stretches by ${centimetres} cm at ${
    listNodes(tree.nodes, nodes)
  }. ${remedy}`;
}

function leftBehind({ tree, hidden }: HumanoidRig, roles: Filled, findings: Finding[]): string | undefined {
  const worst = worstOf(findings, ({ straggler }) => straggler, ({ gap }) => gap);
  if (!worst) return undefined;
  const { node } = worst.fault.point;
  const hide = [...new Set([...hidden, node].map((node) => tree.nodes[node].name))];
  const remedy = borrowing(roles, worst.roles) ?? `To hide it, ${heroLine({ hide })}`;
  return `in its ${worst.role}, ${listNodes(tree.nodes, [node])} is left behind by its body. ${remedy}`;
}

function lyingDown(roles: Filled, findings: Finding[]): string | undefined {
  const lying = findings.filter(({ role, glances }) =>
    isUpright(role) && glances.every(({ top }) => top < LYING)
  )
    .map(({ role }) => role);
  if (lying.length === 0) return undefined;
  const remedy = borrowing(roles, lying) ??
    `If a bone was mistaken, ${heroLine({ bones: { hips: "NAME" } })}`;
  return `in its ${lying[0]}, its mesh lies down or shrinks. ${remedy}`;
}

/** A mesh glides if its lowest points keep their shape, however they swing with the hips. */
function gliding(borrowed: Finding[]): string | undefined {
  const [first, ...rest] = borrowed.find(({ role }) => isGait(role))?.glances ?? [];
  const glides = first?.low.length > 1 &&
    rest.every(({ low }) => low.every((distance, index) => Math.abs(distance - first.low[index]) < STEP));
  const bones = Object.fromEntries(
    LIMB_BONES.filter((bone) => bone.endsWith("Leg")).map((bone) => [bone, "NAME"]),
  );
  return glides
    ? `its legs move none of its mesh, so it glides. If other bones do, ${heroLine({ bones })}`
    : undefined;
}
