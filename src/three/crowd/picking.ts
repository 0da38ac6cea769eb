// Rays and boxes against the members of a crowd, as they are posed.
import { Box3, type Intersection, Matrix4, type Mesh, type Raycaster, Sphere } from "three";
import { MEMBER } from "../../protocol/crowd_layout.ts";
import { SLOT_FLOATS } from "../../protocol/pose_layout.ts";
import { boundPose, type HeldPose, PosedMesh, PosedSkeleton } from "../posed_mesh.ts";
import { type Roster, writeMatrix } from "./roster.ts";
import type { Sorter } from "./sorter.ts";

const place = new Matrix4(), box = new Box3();

export function pickMembers(
  mesh: Mesh,
  { sorter, roster, bindMatrix }: { sorter: Sorter; roster: Roster; bindMatrix: Matrix4 },
  raycaster: Raycaster,
  intersects: Intersection[],
): void {
  const { poses: { slots, parcels }, crowd: { drawn, members }, reach } = sorter;
  const held: HeldPose = { poses: new Float32Array(), slot: -1 };
  if (members.length === 0) return;
  const everySlot = Array.from({ length: members[0].graph.indexed.slotCount }, (_, slot) => slot);
  const posed = new PosedMesh(mesh.geometry, mesh.material, new PosedSkeleton(held, everySlot));
  posed.bindMatrix.copy(bindMatrix);
  posed.boundingSphere = new Sphere();
  for (const member of roster.members ?? slots.keys()) {
    held.slot = slots[member] ?? -1;
    if (held.slot < 0) continue;
    held.poses = parcels[member].poses;
    boundPose(posed.boundingSphere, held).radius += reach;
    writeMatrix(place.elements, 0, drawn, member * MEMBER.length);
    posed.matrixWorld.multiplyMatrices(mesh.matrixWorld, place);
    const hits: Intersection[] = [];
    posed.raycast(raycaster, hits);
    for (const hit of hits) intersects.push({ ...hit, object: mesh, instanceId: member });
  }
}

export function boundMembers(out: Box3, { poses: { slots, parcels }, crowd: { drawn } }: Sorter): void {
  slots.forEach((slot, member) => {
    if (slot < 0) return;
    const { poses } = parcels[member];
    box.min.fromArray(poses, slot * SLOT_FLOATS);
    box.max.fromArray(poses, slot * SLOT_FLOATS + 4);
    writeMatrix(place.elements, 0, drawn, member * MEMBER.length);
    out.union(box.applyMatrix4(place));
  });
}
