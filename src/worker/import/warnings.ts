const MAX_WARNINGS = 50;

/** Keeps each warning once, and no more of them than a person would read. */
export class Warnings {
  readonly #kept = new Set<string>();

  warn(warning: string): void {
    const hasRoom = this.#kept.size < MAX_WARNINGS || this.#kept.has(warning);
    this.#kept.add(hasRoom ? warning : "there are more warnings than these");
  }

  list(): string[] {
    return [...this.#kept];
  }
}
