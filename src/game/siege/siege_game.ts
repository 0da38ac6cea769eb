// One frame of the siege, from top to bottom: `advance`, and then `draw`. This file and all that it imports are
// fetched when the siege is first asked for.
import {
  type CameraInput,
  type IntentSource,
  type LoadedHero,
  type Runtime,
  type Tuning,
} from "../../mod.ts";
import { ARMY_SIZES } from "../../input/modes.ts";
import type { Scene } from "../../render/scene.ts";
import type { Viewpoint } from "../camera_glide.ts";
import { type Loading, loadSwordsman, type Setting, type Sources } from "../content.ts";
import { Game, type GameOptions } from "../game.ts";
import { SwordsmenView } from "../swordsmen_view.ts";
import { ArmyView } from "./army_view.ts";
import { Din } from "./din.ts";
import { Opening } from "./opening.ts";
import { createSiege, stepSiege } from "./siege.ts";
import { STEPS_A_TICK } from "./soldiers.ts";
import { Standards } from "./standards.ts";
import type { Siege } from "./state.ts";
import type { SiegeStatus } from "./status.ts";

/** The camera stands further back and higher than in the keep, to see over the heads of a crowd. */
function overHeads(tuning: Tuning): Tuning {
  const { camera } = tuning;
  return { ...tuning, camera: { ...camera, distance: 5.4, pitch: Math.min(camera.pitch, -17) } };
}

export class SiegeGame extends Game {
  readonly siege: Siege;
  army: ArmyView;
  readonly #standards: Standards;
  readonly #opening: Opening;
  readonly #din: Din;

  constructor(options: GameOptions) {
    super({ ...options, tuning: overHeads(options.tuning), armed: true });
    const { runtime, setting, hero, isEasy, armySize: size = ARMY_SIZES.usual, playSound = () => {} } =
      options;
    const siege = this.siege = createSiege(this.hero.rules, {
      size,
      moveset: setting.enemy!.model.hero.moveset,
      world: this.world,
      isEasy,
    });
    this.hero.teleport(this.hero.rules.position);
    this.army = new ArmyView(runtime, hero, siege.battle.soldiers);
    this.takeUpSetting();
    this.#standards = new Standards(runtime, setting.props![0], siege);
    this.#opening = new Opening(siege.battle.layout);
    this.#din = new Din(siege.battle, playSound);
  }

  override get status(): SiegeStatus {
    return this.siege.status;
  }

  override get viewpoint(): Viewpoint {
    return this.#opening.camera ?? this.camera;
  }

  override advance(seconds: number, input: IntentSource, cameraInput?: CameraInput): void {
    const { clock, hero, siege } = this;
    siege.events.length = 0;
    for (let steps = clock.tick(seconds); steps > 0; steps--) {
      stepSiege(siege, input.next());
      this.#din.listen(hero.rules.position);
    }
    clock.isHeld = siege.hitStop > 0;

    hero.lookAt = siege.gaze;
    hero.animate(clock);
    this.swordsmen!.animate(clock);
    this.camera.update(cameraInput);
    this.#opening.advance(clock.elapsed, this.camera, hero.state !== "idle");
    const share = Math.max(siege.step - 1 + clock.fraction, 0) / STEPS_A_TICK;
    this.army.animate(clock.poseSeconds, share, hero.position);
    this.wanderers?.animate(this, clock.poseSeconds);
    this.runtime.update(clock.poseSeconds);
  }

  override draw(scene: Scene): void {
    for (const { kind, position } of this.siege.events.splice(0)) this.feedback.react(kind, position);
    super.draw(scene);
    this.army.draw(scene);
    scene.reserve(this.hero.instance, 0).seenFromAfar = true;
    for (const captain of this.swordsmen!.characters) {
      if (captain.state !== "dead") this.#standards.drawOn(scene, captain);
    }
    this.#standards.draw(scene);
    this.#din.draw(scene.effects, this.clock.elapsed);
  }

  /** Both armies change with him. */
  override changeHero(hero: LoadedHero): void {
    super.changeHero(hero);
    this.army.dispose();
    this.army = new ArmyView(this.runtime, hero, this.siege.battle.soldiers);
  }

  override takeUpSetting(): void {
    const enemy = this.setting.enemy!;
    if (enemy === this.swordsmen?.model) return;
    this.swordsmen?.dispose();
    this.swordsmen = new SwordsmenView(this.runtime, this.siege, enemy);
    this.feedback.followEnemies(this.swordsmen.characters);
  }

  override dispose(): void {
    super.dispose();
    for (const shown of [this.army, this.#standards]) shown.dispose();
  }
}

export async function loadField(runtime: Runtime, sources: Sources, loading: Loading): Promise<Setting> {
  const { assets } = sources;
  const [level, banner, enemy] = await Promise.all([
    runtime.loadLevel(`${assets}/siege/field.glb`, loading()),
    runtime.load(`${assets}/props/banner.glb`, loading()),
    loadSwordsman(
      sources,
      (source, dress) => runtime.loadHero(source, { ...loading(), simplify: true }).then(dress),
    ),
  ]);
  return { ...level, quest: null, props: [banner], enemy, isComplete: true };
}
