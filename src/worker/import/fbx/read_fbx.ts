// An FBX file as glTF: in metres, with +Y up, and with every take baked.
import { FileError } from "../../../protocol/file_error.ts";
import type { Files } from "../../model/model.ts";
import type { Report } from "../gltf/report.ts";
import { GltfWriter } from "../gltf/writer.ts";
import type { ModelSource } from "../model_source.ts";
import { quote } from "../../../protocol/quote.ts";
import { bakeTakes } from "./bake.ts";
import { writeClip } from "./clips.ts";
import { writeMeshes } from "./meshes.ts";
import { writeNodes } from "./nodes.ts";
import { parseFbx } from "./parse.ts";
import { readScene } from "./scene.ts";
import { hiddenMeshes } from "./visibility.ts";

export async function readFbx(bytes: Uint8Array, files: Files, report: Report): Promise<ModelSource> {
  try {
    const scene = readScene(parseFbx(bytes, report), report);
    const takes = bakeTakes(scene, report);
    const writer = new GltfWriter(report);
    const layout = writeNodes(writer, scene, takes);
    const hidden = hiddenMeshes(scene);
    const shapes = await writeMeshes({ writer, scene, layout, files, report }, hidden);
    for (const take of takes) writeClip({ writer, scene, layout, report }, take, shapes);
    return writer.finish([...hidden].map((model) => layout.nodes[model]));
  } catch (error) {
    if (error instanceof FileError) throw error;
    // The parser checks no value's type, so a damaged file can fail in any step that uses one.
    report.refuse(`this FBX file is damaged or truncated: ${quote((error as Error).message)}`);
  }
}
