// A worker that only imports.
import { runLoad } from "../../../src/worker/loads.ts";
import { diskFiles } from "../../../tools/disk_files.ts";

addEventListener("message", async ({ data: request }) => {
  const { models, result, transfer } = await runLoad(request, () => diskFiles);
  postMessage({ id: request.id, models, result }, { transfer });
});
