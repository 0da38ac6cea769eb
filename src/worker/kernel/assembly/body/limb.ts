// Takes a foot or a hand to a goal, and keeps as much of the limb's animation as it can.
import { add, sub } from "../lanes";
import { V } from "../points";
import { Bone } from "./bone";
import { clamp, greater, lerp, lesser } from "../scalars";

/** Fractions of a limb's length: past the first it straightens ever more slowly, and it never gets to the second. */
const SOFT: f32 = 0.97, STRAIGHT: f32 = 0.998;
/** It folds no further than this fraction short of shut. */
const OPEN: f32 = 0.05;
/** Metres: a joint counts as at least this far from the limb's line in the direction of `bend`. */
const LEAST_BEND: f32 = 0.12;
/** Metres that a joint may move out, for each that a slack limb is shortened by. A straight one's would jump. */
const QUICKEST_BEND: f32 = 2.5;

/** A leg or an arm, from its `top` through its middle `joint` to its `tip`. */
@unmanaged
export class Limb {
  top: Bone;
  joint: Bone;
  tip: Bone;
  /** Some rigs hang their feet from the root, where nothing above moves them. */
  isTipLoose: u32;

  /**
   * Takes the tip toward `goal`, turns it by `rotation` from its animation, and returns where it got to. `bend` is zero,
   * or the way that a knee must jut even where a blend has left it straight. `swivel` swings it round the limb's line.
   * By `slack`, from 0 to 1, the tip may overshoot, to bend a straight limb gently.
   */
  solve(goal: v128, rotation: v128, bend: v128, swivel: f32, slack: f32): v128 {
    const root = this.top.position, middle = this.joint.position, end = this.tip.position;
    const upper = sub(middle, root), lower = sub(end, middle), target = sub(goal, root);
    const a = V.length(upper), b = V.length(lower), animated = V.length(sub(end, root));
    const wanted = V.length(target);
    if (a * b * animated * wanted < 1e-9) return goal;

    const line = V.scale(sub(end, root), 1 / animated), aim = V.scale(target, 1 / wanted);
    const swing = V.after(V.about(aim, swivel), V.arcBetween(line, aim));
    const jut = V.across(upper, line);
    const pole = V.rotate(V.addScaled(jut, bend, greater(LEAST_BEND - V.x(V.dot(jut, bend)), 0)), swing);

    const length = wanted < animated && animated > SOFT * (a + b)
      ? lerp(wanted, gentleLength(wanted, a, b, V.length(jut) + QUICKEST_BEND * (animated - wanted)), slack)
      : soften(wanted, animated, a + b);
    const reach = clamp(length, abs(a - b) + OPEN * (a + b), a + b);
    const along = clamp((a * a - b * b + reach * reach) / (2 * reach), -a, a);
    const toJoint = V.addScaled(
      V.scale(aim, along),
      V.unit(V.across(pole, aim)),
      sqrt(a * a - along * along),
    );
    const joint = add(root, toJoint), reached = V.addScaled(root, aim, reach);

    const upperTurn = V.after(V.arcBetween(V.rotate(upper, swing), toJoint), swing);
    const lowerTurn = V.arcBetween(V.rotate(lower, upperTurn), sub(reached, joint));
    this.top.carry(upperTurn, root, root);
    this.joint.carry(lowerTurn, joint, joint);
    if (this.isTipLoose) this.tip.carry(rotation, end, reached);
    else this.tip.carry(V.after(rotation, V.inverse(V.after(lowerTurn, upperTurn))), reached, reached);
    return reached;
  }
}

/** The longest that a limb can be without being softened. Whatever length the animation itself has is allowed. */
export function comfortableLength(animated: f32, full: f32): f32 {
  return greater(animated, SOFT * full);
}

/** The nearest length to `wanted` at which the joint between bones `a` and `b` is no more than `out` from their line. */
function gentleLength(wanted: f32, a: f32, b: f32, out: f32): f32 {
  return out < lesser(a, b) ? greater(sqrt(a * a - out * out) + sqrt(b * b - out * out), wanted) : wanted;
}

function soften(wanted: f32, animated: f32, full: f32): f32 {
  const comfortable = comfortableLength(animated, full), room = STRAIGHT * full - comfortable;
  if (wanted <= comfortable) return wanted;
  return room > 0 ? comfortable + room * (1 - Mathf.exp((comfortable - wanted) / room)) : comfortable;
}
