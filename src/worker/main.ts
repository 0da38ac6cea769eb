// The entry of both workers.
import { listen } from "./listen.ts";
import { openFiles } from "./import/open_files.ts";

listen(openFiles);
