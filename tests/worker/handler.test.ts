import { assertRejects } from "@std/assert";
import { localRuntime } from "../support/local_worker.ts";

Deno.test("an exception that no importer foresaw still names the file", async () => {
  const runtime = localRuntime({
    read() {
      throw new TypeError("a surprise");
    },
  });
  await assertRejects(() => runtime.load("ogre.glb"), Error, "ogre.glb: a surprise");
  await assertRejects(() => runtime.loadHero({ paths: ["ogre.glb"] }), Error, "ogre.glb: a surprise");
});
