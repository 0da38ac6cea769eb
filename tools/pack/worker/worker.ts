// "footwork/worker".
import { listen } from "../../../src/worker/handler.ts";
import { openPackedFiles } from "./files.ts";

listen(openPackedFiles);
