import type { Rigging } from "../../../protocol/chains.ts";
import type { Address } from "../../kernel/kernel.ts";
import type { Skeleton } from "../../kernel/skeleton.ts";
import type { PackedSkeleton } from "../../model/ready_model.ts";
import { isWithin } from "../../model/hierarchy.ts";
import type { Motion } from "../motion.ts";
import { ChainPlan } from "./chain_plan.ts";
import { Constraints } from "./constraints.ts";
import type { Swing } from "./swing.ts";

/** A model's chains and constraints, in the order in which they move its nodes. */
export class RiggingPlan {
  readonly chains: ChainPlan | null;
  readonly #beforeChains: Constraints | null;
  /** Those that follow something that swings. */
  readonly #afterChains: Constraints | null;

  constructor(skeleton: Skeleton, packed: PackedSkeleton, rigging: Rigging) {
    const { chains, constraints } = rigging;
    this.chains = chains.length > 0 ? new ChainPlan(skeleton, packed, rigging) : null;
    const swung = chains.flatMap(({ joints }) => joints.map(({ node }) => node));
    const late = new Set(constraints.filter(({ node, source }) => {
      const isLate = swung.some((root) => isWithin(skeleton.hierarchy, source, root));
      return isLate && swung.push(node);
    }));
    [this.#beforeChains, this.#afterChains] = [constraints.filter((each) => !late.has(each)), [...late]]
      .map((some) => some.length > 0 ? new Constraints(skeleton, packed, some) : null);
  }

  /** Changes a finished block. `swing` is its instance's, if that has one, and `at` is then its record's `CHAINS`. */
  apply(block: Address, swing: Swing | null, packet: Float64Array, at: number, motion: Motion): void {
    this.#beforeChains?.apply(block);
    swing?.apply(block, packet, at, motion);
    this.#afterChains?.apply(block);
  }
}
