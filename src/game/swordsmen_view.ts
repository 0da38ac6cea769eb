// The quest's swordsmen as they are seen: each is a `Character` over the rules that the quest steps.
import { Character, type LoadedHero, type Runtime, type StepClock } from "../mod.ts";
import type { Scene } from "../render/scene.ts";
import { above } from "./quest/actor.ts";
import { isHunting } from "./quest/hunting.ts";
import type { Fight } from "./quest/state.ts";

const EYE_HEIGHT = 1.5;

export class SwordsmenView {
  /** In the order of the quest's swordsmen. */
  readonly characters: readonly Character[];

  constructor(runtime: Runtime, readonly quest: Fight, readonly model: LoadedHero) {
    this.characters = quest.swordsmen.map(({ rules }) => new Character(runtime, model, rules));
  }

  animate(clock: StepClock): void {
    const { swordsmen, hero } = this.quest;
    this.characters.forEach((character, index) => {
      character.lookAt = isHunting(swordsmen[index]) ? above(hero.position, EYE_HEIGHT) : null;
      character.animate(clock);
    });
  }

  draw(scene: Scene): void {
    this.quest.swordsmen.forEach(({ style, flash }, index) =>
      scene.addParts(this.characters[index].parts, style.color, flash)
    );
  }

  dispose(): void {
    for (const character of this.characters) character.dispose();
  }
}
