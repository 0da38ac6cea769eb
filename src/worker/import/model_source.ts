import type { Container } from "./gltf/container.ts";

export interface ModelSource extends Container {
  /** The nodes whose meshes the file hides, and which are left out. */
  hidden?: number[];
}
