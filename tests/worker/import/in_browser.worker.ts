// Loads the model at each URL that it is sent, and transfers its appearance back.
import { decodeAppearance } from "../../../src/worker/import/decode_appearance.ts";
import { loadModel } from "../../../src/worker/import/load_model.ts";
import { openFiles } from "../../../src/worker/import/open_files.ts";

globalThis.onmessage = async ({ data: url }: MessageEvent<string>) => {
  try {
    const { transfer, ...decoded } = await decodeAppearance(
      await loadModel(openFiles(undefined, () => {}), url),
    );
    postMessage(decoded, { transfer });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
