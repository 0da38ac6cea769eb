// A character who has stood a while with nothing to look at looks about him.
import { vec3 } from "gl-matrix";
import { RADIANS } from "../../math/angles.ts";
import type { Body } from "../../runtime/instance.ts";
import type { CharacterRecord } from "../rules/record.ts";

/** Seconds of standing between which he looks so many degrees to his left, and up. Then it begins again. */
const GLANCES = [[3.5, 5.2, 42, 3], [5.2, 6.4, -14, 0], [9, 11.2, -48, -4], [14.5, 15.7, 12, 16]] as const;
const ROUND_SECONDS = 17;
/** Metres: far enough off for the height of his eyes not to matter. */
const DISTANCE = 100;

export function lookAbout(body: Body, { locomotion, weapon, action }: CharacterRecord): void {
  if (locomotion.state !== "idle" || weapon.state !== "sheathed" || action) return;
  const seconds = locomotion.seconds % ROUND_SECONDS;
  for (const [from, to, left, up] of GLANCES) {
    if (seconds < from || seconds >= to) continue;
    body.look = 1;
    vec3.set(body.lookAt, Math.sin(left * RADIANS), Math.tan(up * RADIANS), Math.cos(left * RADIANS));
    vec3.scale(body.lookAt, body.lookAt, DISTANCE);
  }
}
