// Ways over a navigation mesh that the asset generator has made.
import * as navcat from "navcat";
import type { Numbers, Vec3 } from "../../math/vector.ts";
import type { Corner, Crossing, Guide, Ways } from "./ways.ts";

/** A mesh as it is stored. A polygon from which the spawn cannot be reached has no flags. */
export interface StoredMesh {
  tile: navcat.NavMeshTileParams;
  links: { start: Vec3; end: Vec3; crossing: Crossing }[];
}

const CROSSINGS: Crossing[] = ["jump", "ferry", "lift"];
/** Metres from a link's end within which it finds its floor. */
const LINK_RADIUS = 1;
/** Half the sizes of the boxes in which a floor is looked for, in turn: underfoot, beside a wall, and off a perch. */
const SEARCHES: Vec3[] = [[0.7, 0.7, 0.7], [2, 0.7, 2], [3, 3, 3], [12, 12, 12]];

export function buildMesh({ tile, links }: StoredMesh): navcat.NavMesh {
  const mesh = navcat.createNavMesh();
  const [west, bottom, south, east, , north] = tile.bounds;
  Object.assign(mesh, { origin: [west, bottom, south], tileWidth: east - west, tileHeight: north - south });
  navcat.addTile(mesh, navcat.buildTile(tile));
  for (const { start, end, crossing } of links) {
    const direction = navcat.OffMeshConnectionDirection.BIDIRECTIONAL, area = CROSSINGS.indexOf(crossing);
    navcat.addOffMeshConnection(mesh, { start, end, radius: LINK_RADIUS, direction, flags: 1, area });
  }
  return mesh;
}

export function meshWays(stored: StoredMesh): Ways {
  const mesh = buildMesh(stored);
  return { createGuide: () => new MeshGuide(mesh) };
}

export function nearestFloor(mesh: navcat.NavMesh, point: Numbers): navcat.FindNearestPolyResult | null {
  const found = navcat.createFindNearestPolyResult(), at: Vec3 = [point[0], point[1], point[2]];
  const isIn = (box: Vec3): boolean =>
    navcat.findNearestPoly(found, mesh, at, box, navcat.DEFAULT_QUERY_FILTER).success;
  return SEARCHES.some(isIn) ? found : null;
}

class MeshGuide implements Guide {
  /** The polygons and links of the last way that was searched for. Following one costs far less than a search. */
  #corridor: navcat.NodeRef[] = [];

  constructor(readonly mesh: navcat.NavMesh) {}

  lead(from: Numbers, to: Numbers): Corner[] {
    const { mesh } = this, start = nearestFloor(mesh, from), end = nearestFloor(mesh, to);
    if (!start || !end) return [];
    const reached = this.#corridor.at(-1) === end.nodeRef ? this.#corridor.indexOf(start.nodeRef) : -1;
    this.#corridor = reached >= 0 ? this.#corridor.slice(reached) : navcat.findNodePath(
      mesh,
      start.nodeRef,
      end.nodeRef,
      start.position,
      end.position,
      navcat.DEFAULT_QUERY_FILTER,
    ).path;
    return navcat.findStraightPath(mesh, start.position, end.position, this.#corridor).path.map((point) => ({
      position: point.position,
      crossing: point.type === navcat.NodeType.OFFMESH
        ? CROSSINGS[navcat.getNodeByRef(mesh, point.nodeRef!).area]
        : null,
    }));
  }
}
