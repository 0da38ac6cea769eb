// The session with the page's own worker and assets, and no browser.
import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { vec3 } from "gl-matrix";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { GLIDE_SECONDS } from "../../src/game/camera_glide.ts";
import { heroSource, type Sources, trackLoading } from "../../src/game/content.ts";
import { Session } from "../../src/game/session.ts";
import { Store } from "../../src/game/store.ts";
import { Controls } from "../../src/input/controls.ts";
import { parseReplay } from "../../src/input/replay.ts";
import { readSettings } from "../../src/input/settings.ts";
import { Runtime } from "../../src/mod.ts";
import { PROJECT_ROOT } from "../support/requirements.ts";

const FRAME = 1 / 60;

function assetFiles(folder = "assets"): [string, string][] {
  return [...Deno.readDirSync(join(PROJECT_ROOT, folder))].flatMap(
    ({ name, isDirectory }): [string, string][] => {
      const path = `${folder}/${name}`;
      return isDirectory ? assetFiles(path) : [[path, pathToFileURL(join(PROJECT_ROOT, path)).href]];
    },
  );
}

Deno.test("a session hands the hero between the player, the free camera and replays", async (test) => {
  const script = new URL("../../src/worker/main.ts", import.meta.url);
  const runtime = new Runtime({ worker: () => new Worker(script, { type: "module" }) });
  using _disposal = { [Symbol.dispose]: () => runtime.dispose() };
  let heldModels = 0;
  const store = new Store(runtime, {
    prepare: () => Promise.resolve(void heldModels++),
    release: () => heldModels--,
  });
  const files = Object.fromEntries(assetFiles());
  const sources: Sources = { assets: "assets", files, hero: [], sword: null, level: null };
  const controls = new Controls(readSettings({}), () => {});
  const session = new Session(
    { store, sources, controls, playSound: () => {} },
    await store.setting(sources, "default", trackLoading(files)),
    await store.hero(heroSource(sources), trackLoading(files)),
    "default",
  );

  /** Gives a snapshot of each frame. */
  async function play(seconds: number) {
    const snapshots = [];
    while (snapshots.length < seconds / FRAME) {
      if (session.frame(FRAME)) snapshots.push(session.snapshot()!);
      await runtime.settled();
    }
    return snapshots;
  }
  const watch = async (tuning: string) =>
    session.playReplay(
      await parseReplay(`{ "tuning": "${tuning}", "steps": [{ "seconds": 0.2 }] }`, "a.json"),
    );
  const check = (name: string, run: () => Promise<void>) =>
    test.step(name, async () => {
      controls.clear();
      session.restart();
      await play(0.1);
      await run();
    });

  while (!session.game.setting.isComplete) await play(0.1);

  await check("another model takes over the swordsmen, and the last is freed", async () => {
    const before = heldModels, enemy = await store.hero(heroSource(sources), trackLoading(files));
    session.changeEnemy(enemy);
    await play(0.1);
    const { characters } = session.game.swordsmen!;
    assert(
      characters.length > 1 && characters.every(({ hero, parts }) => hero === enemy && parts.length === 2),
    );
    assertEquals(heldModels, before);
  });

  await check(
    "the rules wait by an enemy for what has yet to be fetched, and use no input meanwhile",
    async () => {
      const { setting, hero, quest } = session.game;
      setting.isComplete = false;
      controls.press("KeyW", "forward");
      hero.teleport([3, 0, -12]);
      const { steps } = session.recording();
      await play(0.2);
      assertEquals([session.recording().steps, quest!.status.seconds], [steps, 0]);
      setting.isComplete = true;
      assertEquals((await play(0.2)).at(-1)!.game?.health, 8);
      assertGreater(quest!.status.seconds, 0.1);
    },
  );

  await check("the easier setting is kept in a replay, which plays by its own", async () => {
    controls.settings.difficulty = "easy";
    session.followDifficulty();
    const recording = session.recording();
    controls.settings.difficulty = "normal";
    await session.playReplay(recording);
    assertEquals([recording.difficulty, session.game.quest!.status.health], ["easy", 16]);
  });

  await check("a replay's game is not the player's, through the free camera or after its end", async () => {
    await watch("default");
    session.toggleFreeCamera();
    assertEquals([session.mode, session.isReplayed], ["free", true]);
    session.toggleFreeCamera();
    await play(0.4);
    assertEquals([session.mode, session.isReplayed], ["hero", true]);
    session.restart();
    assertEquals(session.isReplayed, false);
  });

  await check(
    "a restart after a classic replay is in the keep again, and frees the replay's level",
    async () => {
      const before = heldModels;
      for (let count = 0; count < 2; count++) await watch("classic");
      await play(0.1);
      assertEquals([session.recording().tuning, session.game.quest, heldModels], [
        "classic",
        null,
        before + 1,
      ]);
      session.restart();
      await play(0.1);
      assertEquals([session.recording().tuning, heldModels], ["default", before]);
      assert(session.game.quest);
    },
  );

  await check("the camera glides back, to a distance that the wheel has not changed meanwhile", async () => {
    const home = (await play(1)).at(-1)!.camera;
    session.toggleFreeCamera();
    controls.press("Space", "jump");
    controls.zoom(5);
    const away = (await play(1)).at(-1)!.camera;
    const distance = vec3.distance(home, away);
    assertGreater(distance, 9);
    session.toggleFreeCamera();
    const path = [away, ...(await play(GLIDE_SECONDS + 0.1)).map(({ camera }) => camera)];
    assertLess(Math.max(...path.slice(1).map((point, at) => vec3.distance(point, path[at]))), distance / 20);
    assertAlmostEquals(vec3.distance(path.at(-1)!, home), 0, 1e-3);
  });

  await check("a snapshot is of the drawn frame, sword and all, though the next pose has come", async () => {
    controls.press("KeyW", "forward");
    const drawn = (await play(0.3)).at(-1);
    assertEquals(session.snapshot(), drawn);
  });

  const detours: Record<string, [leave: () => unknown, comeBack: () => unknown]> = {
    "the free camera": [() => session.toggleFreeCamera(), () => session.toggleFreeCamera()],
    "a replay": [() => watch("default"), () => {}],
    "the viewer": [() => session.hold(), () => {}],
  };
  for (const [name, [leave, comeBack]] of Object.entries(detours)) {
    await check(
      `a jump key that is still held after ${name} does nothing, and a new press jumps`,
      async () => {
        await leave();
        controls.press("Space", "jump");
        await play(0.1);
        comeBack();
        assertEquals(new Set((await play(0.4)).map(({ state }) => state)), new Set(["idle"]));
        controls.release("Space");
        controls.press("Space", "jump");
        assertEquals((await play(0.1)).at(-1)!.state, "jump");
      },
    );
  }

  await check("a cut to a crowd's stale members keeps the last picture up for one frame", async () => {
    session.crowd.size = 100;
    while (session.crowd.isGrowing) await play(0.1);
    await play(0.4);
    controls.turn(170, 0);
    const drawn = [];
    for (let frame = 0; frame < 3; frame++, await runtime.settled()) {
      drawn.push(session.frame(FRAME) && !session.scene.hasGaps);
    }
    assertEquals(drawn, [null, true, true]);
  });
});
