import { assertEquals, assertStringIncludes } from "@std/assert";
import { testWith } from "../support/requirements.ts";
import type { ReactKit } from "./react_page.ts";
import { openStage } from "./support.ts";

testWith(
  ["browser"],
  "<Character> outlasts StrictMode and remounting with one pose worker, and leaks nothing",
  async () => {
    await using stage = await openStage<ReactKit>("tests/three/react_page.ts");
    const until = (condition: string) => stage.page.waitForFunction(`with (kit.seen) { ${condition} }`);
    const counts = () => stage.run(({ seen }) => [seen.posers, seen.hero?.model.users.size]);

    await stage.run(({ show }) => show({ src: "assets/hero.glb", position: [3, 4, 0], action: "idle" }));
    await until("hero?.character.grounded && Math.abs(hero.position.y - 1) < 0.02");
    assertEquals(
      await stage.run((
        { seen: { hero } },
      ) => [hero!.position.x, hero!.character.action, hero!.bone("rightHand").children[0].name]),
      [3, "role:idle", "torch"],
    );
    assertEquals(await counts(), [1, 1]);

    await stage.run(({ show }) =>
      show({ src: "assets/hero.glb", key: 1, player: true, position: [0, 1, 0] })
    );
    await until("hero?.input");
    await stage.page.keyboard.down("KeyW");
    await until("hero.position.z > 1");
    assertEquals(await counts(), [1, 1]);

    await stage.page.evaluate(`kit.show({ src: "nobody.glb", key: 1 })`);
    await until("error");
    assertStringIncludes(await stage.page.evaluate("kit.seen.error"), "nobody.glb");
    await stage.page.evaluate("kit.show(null)");
    await until("ended === started && posers === 1");
  },
);
