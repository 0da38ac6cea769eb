// Who in a crowd carries what.
import type { Object3D } from "three";
import type { Mount, Mounts } from "../../character/crowd/mounts.ts";
import type { Troop } from "./troop.ts";

/** One object on one bone, and all who carry it there. */
interface Load {
  prop: Object3D;
  mount: Mount;
  troop: Troop;
  isHung: boolean;
}

export class Props {
  loads: Load[] = [];
  readonly #mounts: Mounts;
  readonly #createTroop: () => Troop;

  constructor(mounts: Mounts, createTroop: () => Troop) {
    this.#mounts = mounts;
    this.#createTroop = createTroop;
  }

  give(member: number, prop: Object3D, node: number): void {
    if (!prop?.isObject3D) throw new Error(`Expected an Object3D to carry, found ${prop}`);
    const mount = this.#mounts.on(node);
    let load = this.loads.find((each) => each.prop === prop && each.mount === mount);
    if (!load) this.loads.push(load = { prop, mount, troop: this.#createTroop(), isHung: false });
    load.troop.roster.members!.add(member);
  }

  /** Without a `prop`, all that it carries. */
  take(member: number, prop?: Object3D): void {
    for (const load of this.loads) if (!prop || load.prop === prop) load.troop.roster.members!.delete(member);
  }

  /** Call it once a frame. It gives `show` each troop that has its meshes for the first time. */
  update(show: (troop: Troop) => void): void {
    this.#mounts.update();
    for (const load of this.loads) {
      const { prop, mount, troop } = load;
      if (troop.roster.members!.size === 0) {
        troop.release();
        troop.root.removeFromParent();
        this.loads = this.loads.filter((other) => other !== load);
      } else if (!load.isHung && mount.isReady) {
        troop.hang(prop, mount);
        show(troop);
        load.isHung = true;
      }
    }
  }

  dispose(): void {
    for (const { troop } of this.loads.splice(0)) troop.release();
    this.#mounts.dispose();
  }
}
