// Import it on demand: it holds the keep's navigation mesh, and the library that searches it.
import stored from "../../../assets/keep.ways.json" with { type: "json" };
import { meshWays, type StoredMesh } from "./mesh_ways.ts";
import type { Ways } from "./ways.ts";

export const KEEP_WAYS: Ways = meshWays(stored as StoredMesh);
