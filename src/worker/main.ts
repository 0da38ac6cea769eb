// The worker's entry.
import { listen } from "./handler.ts";
import { openFiles } from "./import/open_files.ts";

listen(openFiles);
