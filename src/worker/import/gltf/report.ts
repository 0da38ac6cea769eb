import { FileError } from "../../../protocol/file_error.ts";
import type { Budget } from "../budget.ts";
import { quote } from "../../../protocol/quote.ts";
import { Warnings } from "../warnings.ts";

/** How a message refers to something in a file: `node 3 "Hips"`. */
export function label(kind: string, index: number, name?: string): string {
  return name ? `${kind} ${index} ${quote(name)}` : `${kind} ${index}`;
}

/** Where the reading of one file sends its faults, its warnings and its needs for memory. */
export class Report extends Warnings {
  constructor(readonly file: string, private readonly budget: Budget) {
    super();
  }

  refuse(reason: string): never {
    throw new FileError(this.file, reason);
  }

  /** Call before allocating. */
  reserve(bytes: number): void {
    this.budget.reserve(bytes);
  }
}
