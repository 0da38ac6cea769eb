/** The states that each state may change to. */
export type Transitions<State extends string> = Readonly<Record<State, readonly State[]>>;

export interface Machine<State extends string> {
  state: State;
  /** Time in this state, at the end of the last step. */
  seconds: number;
  /** Changes at each entry, a state's re-entry of itself included. */
  serial: number;
}

export function createMachine<State extends string>(state: State): Machine<State> {
  return { state, seconds: 0, serial: 0 };
}

/** Changes state if the table allows it, and says whether it did. */
export function enter<State extends string>(
  machine: Machine<State>,
  allowed: Transitions<State>,
  state: NoInfer<State>,
): boolean {
  if (!allowed[machine.state].includes(state)) return false;
  restart(machine, state);
  return true;
}

/** Starts the machine afresh, as at a respawn. It is the only way round the table. */
export function restart<State extends string>(machine: Machine<State>, state: NoInfer<State>): void {
  machine.state = state;
  machine.seconds = 0;
  machine.serial++;
}
