// The keep's navigation mesh: its floors and the base's, and the gap, the ferry and the lift as links.
import * as navcat from "navcat";
import { floodFillNavMesh, generateSoloNavMesh } from "navcat/blocks";
import { createBase } from "../../../src/game/quest/base.ts";
import { requireMarker } from "../../../src/game/quest/markers.ts";
import { buildMesh, nearestFloor, type StoredMesh } from "../../../src/game/quest/mesh_ways.ts";
import { toWorld } from "../../../src/math/placement.ts";
import type { Vec3 } from "../../../src/math/vector.ts";
import type { Platform } from "../../../src/mod.ts";
import { memoryFiles } from "../../../src/worker/import/files.ts";
import { buildLevel } from "../../../src/worker/import/level.ts";
import { loadModel } from "../../../src/worker/import/load_model.ts";

/** Metres. A way keeps further from walls and edges than the hero's 0.3 m, since a player cuts corners.
 * A cell may span two stairs, so a step is a little over his own. */
const CELL = 0.2, CELL_HEIGHT = 0.1, CLEARANCE = 0.6, HEADROOM = 1.8, STEP = 0.4;
/** Degrees, short of the 45 that he can climb. */
const STEEPEST = 40;
/** Metres from the origin beyond which the crag rises. */
const VALLEY = 64;
/** Metres from the lift's middle to where it is stepped off, toward the core. */
const LIFT_LANDING = 2.6;

function trianglesOf(platform: Platform): number[] {
  const { triangles } = platform.bvh, corners: number[] = [];
  for (let at = 0; at < triangles.length; at += 3) {
    corners.push(...toWorld([0, 0, 0], platform, triangles.subarray(at, at + 3)));
  }
  return corners;
}

function tileOf(triangles: number[]): navcat.NavMeshTileParams {
  const indices = Array.from({ length: triangles.length / 3 }, (_, index) => index);
  const { navMesh } = generateSoloNavMesh({ positions: triangles, indices }, {
    cellSize: CELL,
    cellHeight: CELL_HEIGHT,
    walkableRadiusWorld: CLEARANCE,
    walkableRadiusVoxels: Math.round(CLEARANCE / CELL),
    walkableClimbWorld: STEP,
    walkableClimbVoxels: Math.round(STEP / CELL_HEIGHT),
    walkableHeightWorld: HEADROOM,
    walkableHeightVoxels: Math.round(HEADROOM / CELL_HEIGHT),
    walkableSlopeAngleDegrees: STEEPEST,
    borderSize: 0,
    minRegionArea: 8,
    mergeRegionArea: 20,
    maxSimplificationError: 1.1,
    maxEdgeLength: 40,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 1.6,
    detailSampleMaxError: 0.25,
  });
  const { id: _id, sequence: _sequence, polyNodes: _nodes, bvTree: _tree, ...tile } =
    Object.values(navMesh.tiles)[0];
  return tile;
}

export async function keepWays(keep: Uint8Array): Promise<Uint8Array> {
  const { bvh, markers, spawn } = buildLevel(await loadModel(memoryFiles({ "keep.glb": keep }), "keep.glb"));
  const { platforms, doors, lift, core } = createBase(markers);
  // The doors open for whoever has a reason to pass them.
  const solids = platforms.filter((platform) => !doors.some((door) => door.platform === platform));
  const triangles = solids.flatMap(trianglesOf);
  for (let at = 0; at < bvh.triangles.length; at += 9) {
    const corners = bvh.triangles.subarray(at, at + 9);
    if ([0, 3, 6].some((corner) => Math.hypot(corners[corner], corners[corner + 2]) < VALLEY)) {
      triangles.push(...corners);
    }
  }

  const between = (name: string): { start: Vec3; end: Vec3 } => ({
    start: requireMarker(markers, `${name}.1`).position,
    end: requireMarker(markers, `${name}.2`).position,
  });
  const landing = toWorld([0, 0, 0], lift.home, [0, core.position[1] - lift.home.position[1], -LIFT_LANDING]);
  const stored: StoredMesh = {
    tile: tileOf(triangles),
    links: [
      { ...between("gap"), crossing: "jump" },
      { ...between("dock"), crossing: "ferry" },
      { start: lift.home.position, end: landing, crossing: "lift" },
    ],
  };

  const mesh = buildMesh(stored);
  for (const ref of floodFillNavMesh(mesh, [nearestFloor(mesh, spawn.position)!.nodeRef]).unreachable) {
    const { type, polyIndex } = navcat.getNodeByRef(mesh, ref);
    if (type !== navcat.NodeType.POLY) throw new Error("Expected every link to be reachable from the spawn");
    stored.tile.polys[polyIndex].flags = 0;
  }
  const inCentimetres = (_key: string, value: unknown): unknown =>
    typeof value === "number" ? Math.round(value * 100) / 100 : value;
  return new TextEncoder().encode(JSON.stringify(stored, inCentimetres));
}
