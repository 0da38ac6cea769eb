// The page's worker, reading from the disk instead of a server.
import { listen } from "../src/worker/handler.ts";
import { diskFiles } from "./disk_files.ts";

listen(() => diskFiles);
