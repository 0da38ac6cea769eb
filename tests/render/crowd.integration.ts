import { assertEquals, assertGreater, assertLess } from "@std/assert";
import { testWith } from "../support/requirements.ts";
import { openStage } from "../three/support.ts";
import type { Kit } from "./crowd_page.ts";

testWith(
  ["browser"],
  "a painter's crowd looks as it does at full rate, but for the frame of a cut",
  async () => {
    await using page = await openStage<Kit>("tests/render/crowd_page.ts");
    const seen = await page.run(async ({ runtime, view, frame, resetGpu }) => {
      for (let count = 0; count < 18; count++) await frame();
      const steady = await frame(), { posed } = runtime.stats;
      view.turnTo(180);
      const cut = await frame(), after = await frame();
      await resetGpu();
      return { posed, cut, alike: [steady, after, await frame()] };
    });
    assertEquals(seen.alike, [0, 0, 0]);
    // Two swords, one whole crowd, half of the other, and one whose turn it is.
    assertLess(seen.posed, 2 + 16 + 8 + 2);
    assertGreater(seen.cut, 0.5);
  },
);
