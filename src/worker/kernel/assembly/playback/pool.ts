/**
 * Spare blocks of one kind, each starting with the address of the next. Only TypeScript allocates, so
 * animation/pool.ts adds to it whenever a record could use it up.
 */
@unmanaged
export class Pool {
  private count: u32;
  private first: usize;

  take(): usize {
    const block = this.first;
    this.first = load<usize>(block);
    this.count--;
    return block;
  }

  give(block: usize): void {
    store<usize>(block, this.first);
    this.first = block;
    this.count++;
  }
}

export function giveToPool(pool: Pool, block: usize): void {
  pool.give(block);
}
