import type { Files } from "../../model/model.ts";
import type { Report } from "../gltf/report.ts";
import type { GltfWriter } from "../gltf/writer.ts";
import type { Layout } from "./nodes.ts";
import type { Scene } from "./scene.ts";

/** One file on its way to glTF. */
export interface Conversion {
  writer: GltfWriter;
  scene: Scene;
  layout: Layout;
  files: Files;
  report: Report;
}
