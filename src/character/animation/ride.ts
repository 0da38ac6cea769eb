import { rotateY, type Vec3 } from "../../math/vector.ts";
import type { ChainDrive } from "../../runtime/chain_drive.ts";
import { STEP_SECONDS } from "../intent.ts";
import type { CharacterRecord } from "../rules/record.ts";

const drift: Vec3 = [0, 0, 0];

/** Tells his chains of the motion that the odometer leaves out: a platform carries him through the air too. */
export function reportRide(chains: ChainDrive, { motor, yaw }: CharacterRecord, seconds: number): void {
  if (!motor.platform) return;
  const [x, y, z] = rotateY(drift, motor.drift, -yaw);
  chains.ride(x * seconds, y * seconds, z * seconds, motor.platformTurn * seconds / STEP_SECONDS);
}
