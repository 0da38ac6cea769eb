// Characters of a real hero, with the worker's handler in this thread.
import { join } from "node:path";
import type { Snapshot } from "../../src/game/snapshot.ts";
import type { Vec3 } from "../../src/math/vector.ts";
import { Character, type CharacterEvent, type CharacterOptions } from "../../src/mod.ts";
import { ASSETS } from "../../tools/cli.ts";
import { diskFiles } from "../../tools/disk_files.ts";
import { localRuntime } from "../support/local_worker.ts";

export const FRAME = 1 / 60;
export const asset = (name: string) => join(ASSETS, name);

export async function loadStage(paths = [asset("hero.glb")]) {
  const runtime = localRuntime(diskFiles);
  const hero = await runtime.loadHero({ paths, library: asset("hero.glb"), sword: asset("sword.glb") });

  function spawn(options?: CharacterOptions) {
    const character = new Character(runtime, hero, options);
    const events: CharacterEvent[] = [];
    character.onEvent = (event) => events.push(event);
    let time = 0;

    /** Calls `drive` for each frame, with the time at its end, and returns what was drawn. */
    async function play(seconds: number, drive: (frame: number, time: number) => void, frame = FRAME) {
      const frames: Snapshot[] = [];
      for (let count = Math.round(seconds / frame); count > 0; count--) {
        drive(frame, time += frame);
        runtime.update(frame);
        if (character.instance.isPosed) frames.push(snapshotOf(character, time));
        await runtime.settled();
      }
      return frames;
    }
    return { character, events, play };
  }
  return { runtime, hero, spawn };
}

function snapshotOf(character: Character, t: number): Snapshot {
  const { position, yaw, grounded, state, weapon, hero } = character;
  const bones = Object.keys(hero.model.hero.humanoid!).map((
    name,
  ) => [name, character.bonePosition<Vec3>([0, 0, 0], name)]);
  return {
    t,
    position: [...position],
    yaw,
    grounded,
    state,
    weapon,
    camera: [],
    sword: null,
    game: null,
    bones: Object.fromEntries(bones),
  };
}
