import { FileError } from "../../protocol/file_error.ts";
import type { Clip, Model } from "../model/model.ts";
import { keysFaceOf } from "../model/weight_channels.ts";
import { nameClips } from "./hero/clips/clip_names.ts";
import { matchNodes } from "./hero/clips/match_nodes.ts";
import { baseName } from "./paths.ts";
import { strayWeightWarnings } from "./stray_weights.ts";

/** A model that is not a hero takes other files' clips as they are, on the nodes that have the same names. */
export function withAddedClips(model: Model, sources: readonly Model[]): Model {
  if (sources.length === 0) return model;
  const added = sources.map((source) => ({ file: source.file, clips: clipsFor(model, source) }));
  const warnings = sources.flatMap((source) =>
    [...source.warnings, ...strayWeightWarnings(model, source)].map((each) =>
      `${baseName(source.file)}: ${each}`
    )
  );
  return {
    ...model,
    clips: [...model.clips, ...nameClips(added, model.clips.map(({ name }) => name))],
    warnings: [...model.warnings, ...warnings],
  };
}

function clipsFor(model: Model, source: Model): Clip[] {
  const matches = matchNodes(source, model);
  if (source.clips.length === 0) throw new FileError(source.file, "expected clips, found none");
  return source.clips.map((clip) => {
    const channels = clip.channels.filter(({ node }) => matches.has(node));
    if (channels.length === 0 && clip.channels.length > 0 && !keysFaceOf(model, clip)) {
      throw new FileError(
        source.file,
        `its clip "${clip.name}" moves no node of ${baseName(model.file)}. To retarget it, use loadHero`,
      );
    }
    return {
      ...clip,
      channels: channels.map((channel) => ({ ...channel, node: matches.get(channel.node)! })),
    };
  });
}
