// "footwork/worker".
import { listen } from "../../../src/worker/listen.ts";
import { openPackedFiles } from "./files.ts";

listen(openPackedFiles);
