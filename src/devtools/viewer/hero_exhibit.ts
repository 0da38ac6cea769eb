import { mat4 } from "gl-matrix";
import type { Instance, LoadedHero, Runtime } from "../../mod.ts";
import { type Role, roleClipName } from "../../protocol/hero.ts";
import { createMatrix } from "../../math/matrix.ts";
import { type AttachmentPoint, socketPoints } from "../../game/attachment_points.ts";
import type { Scene } from "../../render/scene.ts";
import type { SocketName } from "../../game/socket_nudge.ts";
import { type Bounds, boundsOf, type Rig } from "./bounds.ts";
import { ClipPlayer, mixingGraph } from "./clip_player.ts";
import type { Exhibit } from "./exhibit.ts";

const ARMED_ROLES: Role[] = ["swordIdle", "swordRun", "slash", "slash2", "finisher", "heavy", "guard"];
const ORIGIN = createMatrix();

/** A hero and his sword, playing his clips as they are: with no planted feet and no reach. */
export class HeroExhibit implements Exhibit {
  readonly transport: ClipPlayer;
  /** `null` leaves the sword where the clip would have it. */
  swordAt: SocketName | null = null;
  /** The name of the chain that is being tuned, or `null` for all of them. */
  chain: string | null = null;
  /** Metres a second at which his chains feel him move ahead. */
  travel = 0;
  readonly #instance: Instance;
  readonly #sword: Instance | null;
  readonly #swordWorld = createMatrix();

  /** Given the exhibit of the same character before a reload, it carries on where that one was. */
  constructor(readonly runtime: Runtime, readonly hero: LoadedHero, before?: HeroExhibit) {
    const { model, sword } = hero;
    const instance = this.#instance = runtime.spawn(model, { graph: mixingGraph(model) });
    const known = (clip: string | null): string | null =>
      model.clips.some(({ name }) => name === clip) ? clip : null;
    const [idle, run] = (["idle", "run"] as const).map((role) => {
      const source = model.hero.roles[role];
      return known(source && !source.borrowed ? source.clip : roleClipName(role));
    });
    this.#sword = sword && runtime.spawn(sword.model, { bones: [] });
    this.transport = before?.transport ?? new ClipPlayer(instance, idle, run);
    if (!before) return;
    const { clip, other } = this.transport;
    Object.assign(this.transport, { instance, clip: known(clip), other: known(other) ?? run });
    this.swordAt = before.swordAt;
    this.chain = before.chain;
    this.travel = before.travel;
  }

  get duration(): number {
    return this.transport.duration;
  }

  advance(seconds: number): void {
    const { playing, speed } = this.transport, played = playing ? seconds * speed : 0;
    this.transport.advance(seconds);
    this.#instance.chains?.advance(played);
    this.#instance.chains?.ride(0, 0, this.travel * played, 0);
  }

  draw(scene: Scene): Bounds | null {
    const { model, sword } = this.hero, instance = this.#instance;
    if (!instance.isPosed) return null;
    scene.add(instance, ORIGIN);
    if (sword && this.#sword && model.hero.sockets) {
      instance.attachment(this.#swordWorld, ORIGIN, model.hero.sockets[this.swordAt ?? this.#socketOfClip()]);
      scene.add(this.#sword, mat4.multiply(this.#swordWorld, this.#swordWorld, sword.info.grip));
    }
    return boundsOf(this.runtime.shown.poses, this.rigs());
  }

  rigs(): Rig[] {
    return [{ instance: this.#instance, world: ORIGIN }];
  }

  points(): AttachmentPoint[] {
    return socketPoints(this.#instance, ORIGIN);
  }

  dispose(): void {
    this.runtime.remove(this.#instance);
    if (this.#sword) this.runtime.remove(this.#sword);
  }

  #socketOfClip(): SocketName {
    const { clip, other, mix, time } = this.transport;
    const { roles, moveset } = this.hero.model.hero;
    const shown = mix > 0.5 ? other : clip;
    // A hero with no sword run of his own uses his plain run, which is no reason to arm that.
    const plays = (role: Role): boolean =>
      shown === roleClipName(role) || (shown === roles[role]?.clip && shown !== roles.run?.clip);
    const hasDrawn = plays("draw") && (shown !== clip || time >= moveset.draw.handover);
    return hasDrawn || ARMED_ROLES.some(plays) ? "hand" : "back";
  }
}
