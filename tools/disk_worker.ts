// The page's worker, reading from the disk instead of a server.
import { listen } from "../src/worker/listen.ts";
import { diskFiles } from "./disk_files.ts";

listen(() => diskFiles);
