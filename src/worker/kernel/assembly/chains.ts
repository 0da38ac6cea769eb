// Swings chains of joints, by the steps of VRM's reference algorithm. All is in model space.
//
// A joint is only its two ends as they were posed, and the turn that its swing adds. So a step that falls between two
// frames interpolates points, and never needs a pose of its own.
import { add, all, mix, mul, storeTransposed, sub } from "./lanes";
import { TINY, V } from "./points";

const HOLLOW = 1, PLANE = 2;

/** Two points on a node. This and the classes below are written by animation/chains/chain_plan.ts. */
@unmanaged
export class Span {
  /** In the node's own space. */
  localStart: v128;
  localEnd: v128;
  /** As posed in this frame, and in the last. */
  start: v128;
  end: v128;
  lastStart: v128;
  lastEnd: v128;
  global: usize;
  /** The matrix from the last frame's model space to this one's. */
  carry: usize;
  /** The nearest joint that moves it. */
  parent: Joint;
  radius: f32;
}

@unmanaged
export class Joint extends Span {
  /** In the latest step: where its start was posed, where its parents' swings put that, and its whole turn. */
  posedHead: v128;
  head: v128;
  turn: v128;
  /** Metres that gravity moves the tail in a step. */
  fall: v128;
  /** Metres that it is pulled toward its pose in a step, and the share of its velocity that it keeps. */
  stiffness: f32;
  inertia: f32;
  /** The start and the end of a list of addresses. */
  colliders: usize;
  collidersEnd: usize;
  /** Where `showChains` writes the matrix from its posed place to its swung one. */
  transform: usize;
  swings: u32;
}

@unmanaged
export class Collider extends Span {
  /** In the latest step. */
  origin: v128;
  axis: v128;
  inverseSquare: f32;
  shape: u32;
}

@unmanaged
export class Plan {
  joints: usize;
  /** The joints before this one may carry colliders. */
  followers: usize;
  /** Straight after the joints. */
  colliders: usize;
  end: usize;
}

/** What an instance remembers of each joint, and then of each collider, which has no tail. */
@unmanaged
export class Memory {
  start: v128;
  end: v128;
  tail: v128;
  /** Metres a step. */
  velocity: v128;
}

/** The bytes of a joint, a collider and a memory. */
const SPAN: usize = 208, MEMORY: usize = 64;

/** Reads this frame's pose, and brings the memories into its model space. Gives the furthest that a joint has moved. */
export function trackChains(plan: Plan, memories: usize): f32 {
  let furthest = all(0);
  for (let at = plan.joints; at < plan.end; at += SPAN, memories += MEMORY) {
    const span = changetype<Span>(at), memory = changetype<Memory>(memories);
    const global = span.global, carry = span.carry;
    const lastStart = V.transform(carry, memory.start, 1);
    const start = V.transform(global, span.localStart, 1);
    span.lastStart = lastStart;
    span.lastEnd = V.transform(carry, memory.end, 1);
    memory.start = span.start = start;
    memory.end = span.end = V.transform(global, span.localEnd, 1);
    if (at >= plan.colliders) continue;
    memory.tail = V.transform(carry, memory.tail, 1);
    memory.velocity = V.transform(carry, memory.velocity, 0);
    const moved = sub(start, lastStart);
    furthest = f32x4.max(furthest, V.dot(moved, moved));
  }
  return sqrt(V.x(furthest));
}

/** Takes this frame's change of pose as no motion. With `atRest` the tails are put where they are posed. */
export function holdChains(plan: Plan, memories: usize, atRest: bool): void {
  for (let at = plan.joints; at < plan.end; at += SPAN, memories += MEMORY) {
    const span = changetype<Span>(at), memory = changetype<Memory>(memories);
    memory.tail = atRest ? span.end : add(memory.tail, sub(span.end, span.lastEnd));
    if (atRest) memory.velocity = all(0);
    span.lastStart = span.start;
    span.lastEnd = span.end;
  }
}

/** Takes a whole step, which ends `share` of the way through this frame. */
export function stepChains(plan: Plan, memories: usize, share: f32): void {
  swingAll(plan, memories, share, 1, true);
}

/** Takes a `portion` of a step, to the end of this frame, without remembering it. Writes the joints' transforms. */
export function showChains(plan: Plan, memories: usize, portion: f32): void {
  swingAll(plan, memories, 1, portion, false);
  for (let at = plan.joints; at < plan.colliders; at += SPAN) {
    const joint = changetype<Joint>(at), turn = joint.turn;
    const x = V.rotate(f32x4(1, 0, 0, 0), turn),
      y = V.rotate(f32x4(0, 1, 0, 0), turn);
    const shift = sub(joint.head, V.rotate(joint.posedHead, turn));
    storeTransposed(joint.transform, 16, x, y, V.cross(x, y), shift);
  }
}

function swingAll(plan: Plan, memories: usize, share: f32, portion: f32, remember: bool): void {
  placeColliders(plan, share, false);
  for (let at = plan.joints; at < plan.colliders; at += SPAN, memories += MEMORY) {
    if (at === plan.followers && at > plan.joints) placeColliders(plan, share, true);
    swing(changetype<Joint>(at), changetype<Memory>(memories), share, portion, remember);
  }
}

/** Where the swing of `parent` takes a posed point. */
function carried(point: v128, parent: Joint): v128 {
  return add(parent.head, V.rotate(sub(point, parent.posedHead), parent.turn));
}

function placeColliders(plan: Plan, share: f32, areCarried: bool): void {
  for (let at = plan.colliders; at < plan.end; at += SPAN) {
    const collider = changetype<Collider>(at);
    let origin = mix(collider.lastStart, collider.start, all(share));
    let axis = sub(mix(collider.lastEnd, collider.end, all(share)), origin);
    if (areCarried && collider.parent) {
      origin = carried(origin, collider.parent);
      axis = V.rotate(axis, collider.parent.turn);
    }
    collider.origin = origin;
    if (collider.shape === PLANE) collider.axis = V.unit(axis);
    else {
      collider.axis = axis;
      collider.inverseSquare = 1 / (V.x(V.dot(axis, axis)) + TINY);
    }
  }
}

function swing(joint: Joint, memory: Memory, share: f32, portion: f32, remember: bool): void {
  const parent = joint.parent;
  let head = mix(joint.lastStart, joint.start, all(share)), turn = f32x4(0, 0, 0, 1);
  let posed = V.unit(sub(mix(joint.lastEnd, joint.end, all(share)), head));
  joint.posedHead = head;
  if (parent) {
    turn = parent.turn;
    head = carried(head, parent);
    posed = V.rotate(posed, turn);
  }

  const length = V.lengthOf(sub(joint.end, joint.start)), tail = memory.tail;
  let direction = posed;
  if (joint.swings) {
    const push = add(
      add(mul(memory.velocity, all(joint.inertia)), mul(posed, all(joint.stiffness))),
      joint.fall,
    );
    direction = V.unit(sub(add(tail, mul(push, all(portion))), head));
    for (let at = joint.colliders; at < joint.collidersEnd; at += 4) {
      direction = collide(load<Collider>(at), head, direction, length, joint.radius);
    }
  }
  joint.head = head;
  joint.turn = V.turnOn(turn, posed, direction);
  if (!remember) return;
  const next = add(head, mul(direction, length));
  memory.tail = next;
  memory.velocity = sub(next, tail);
}

/** The direction of a joint once a collider has pushed its tail, a ball of this `radius`. */
function collide(collider: Collider, head: v128, direction: v128, length: v128, radius: f32): v128 {
  const bone = mul(direction, length), axis = collider.axis, shape = collider.shape;
  const offset = sub(add(head, bone), collider.origin), along = V.x(V.dot(offset, axis));
  if (shape === PLANE) {
    return along < radius ? V.unit(add(bone, mul(axis, all(radius - along)))) : direction;
  }
  const nearest = f32x4.pmin(f32x4.pmax(all(along * collider.inverseSquare), all(0)), all(1));
  const away = sub(offset, mul(axis, nearest)), square = V.x(V.dot(away, away));
  const limit = shape === HOLLOW ? max<f32>(collider.radius - radius, 0) : collider.radius + radius;
  if ((square < limit * limit) === (shape === HOLLOW)) return direction;
  return V.unit(add(bone, mul(away, all(limit / sqrt(square + TINY) - 1))));
}
