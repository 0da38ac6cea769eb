import { indexOfName } from "./index_graph.ts";
import type { ClipState, Fade, Layer, State, Transition } from "../protocol/graph.ts";
import type { Model } from "../protocol/model.ts";
import { PLAYHEAD } from "../protocol/request_layout.ts";

export interface PlayOptions {
  /** These two default to what the state declares. */
  loop?: boolean;
  speed?: number;
  /** Seconds into the clip. By default its start, or its end if it plays backwards. */
  time?: number;
  /** In place of the layer's own transition. A number is the seconds of a crossfade. */
  fade?: Fade | number;
}

type ClipEvents = NonNullable<ClipState["events"]>;

/** What every playhead of one layer shares. */
export interface Track {
  file: string;
  layer: Layer;
  names: string[];
  states: { declared: State; duration: number; events: ClipEvents }[];
}

export function createTrack(model: Model, layer: Layer): Track {
  const durations = new Map(model.clips.map(({ name, duration }) => [name, duration]));
  const states = Object.values(layer.states).map((declared) => ({
    declared,
    duration: durations.get("clip" in declared ? declared.clip : declared.clips[0].clip)!,
    events: ("clip" in declared && declared.events?.toSorted((a, b) => a.time - b.time)) || [],
  }));
  return { file: model.file, layer, names: Object.keys(layer.states), states };
}

const CUT: Fade = { seconds: 0 };
const NO_TRANSITIONS: Transition[] = [];
const NO_OPTIONS: PlayOptions = {};

/**
 * Controls one layer of one instance. Its clock is on the main thread, so it answers at once and outlives
 * a worker.
 *
 * @example
 * ```ts ignore
 * hero.layer("arms").play("wave", { loop: false });
 * ```
 */
export class Playhead {
  /** Clip seconds a second. Negative plays backwards. */
  speed = 1;
  paused = false;
  /** Called with the name of each of the state's events as its time passes. */
  onEvent: ((name: string) => void) | null = null;
  readonly #track: Track;
  #loop = true;
  #index = -1;
  #serial = 0;
  #time = 0;
  /** Read directly in each frame, since a fraction that a getter returns may be allocated. */
  #duration = 0;
  #fade = CUT;
  /** An event at the very time that a state is entered has yet to fire. */
  #justEntered = false;

  /** @internal */
  constructor(track: Track) {
    this.#track = track;
    if (track.layer.start !== undefined) this.play(track.layer.start, { fade: CUT });
  }

  get state(): string | null {
    return this.#index < 0 ? null : this.#track.names[this.#index];
  }

  /** A loop that is switched off ends the lap that it is on. */
  get loop(): boolean {
    return this.#loop;
  }

  set loop(loop: boolean) {
    this.#time = this.time;
    this.#loop = loop;
  }

  /** Seconds. */
  get duration(): number {
    return this.#duration;
  }

  /** Seconds into the clip, from 0 to `duration`. */
  get time(): number {
    const duration = this.#duration;
    return this.loop && duration > 0 ? this.#time - Math.floor(this.#time / duration) * duration : this.#time;
  }

  /** Whether a clip that does not loop is holding its last frame. */
  get finished(): boolean {
    return !this.loop && (this.speed < 0 ? this.#time <= 0 : this.#time >= this.duration);
  }

  /** Starts a state, by the layer's transition if it has one. `null` plays nothing. */
  play(state: string | null, options: PlayOptions = NO_OPTIONS): void {
    const { names, states, file } = this.#track;
    const index = state === null ? -1 : indexOfName("state", state, names, file);
    const fade = options.fade ?? this.#transitionTo(state);
    this.#fade = typeof fade === "number" ? { seconds: fade } : fade;
    const keptTime = this.#fade.keepTime ? this.time : null;
    this.#index = index;
    this.#duration = index < 0 ? 0 : states[index].duration;
    this.#serial++;
    this.#justEntered = !this.#fade.keepTime;
    this.paused = false;
    const declared = index < 0 ? null : states[index].declared;
    this.#loop = options.loop ?? declared?.loop ?? true;
    this.speed = options.speed ?? declared?.speed ?? 1;
    this.seek(options.time ?? keptTime ?? (this.speed < 0 ? this.#duration : 0));
  }

  /** Fades to a state from whatever is on screen, which may itself be a fade. */
  crossfade(state: string | null, seconds: number, options: PlayOptions = NO_OPTIONS): void {
    this.play(state, { ...options, fade: seconds });
  }

  /** Jumps to a time, firing no events on the way. */
  seek(seconds: number): void {
    if (!Number.isFinite(seconds)) throw new Error(`${this.#track.file}: expected a time, found ${seconds}`);
    this.#time = this.loop ? seconds : Math.min(Math.max(seconds, 0), this.#duration);
  }

  /** @internal */
  advance(seconds: number): void {
    if (this.paused || this.#index < 0) return;
    const from = this.#time;
    const includeStart = this.#justEntered;
    this.seek(from + seconds * this.speed);
    this.#justEntered = false;
    if (this.onEvent) this.#fireEvents(from, this.#time, includeStart);
  }

  /** @internal */
  pack(packet: Float64Array, at: number): void {
    packet[at + PLAYHEAD.state] = this.#index;
    packet[at + PLAYHEAD.serial] = this.#serial;
    packet[at + PLAYHEAD.time] = this.#time;
    packet[at + PLAYHEAD.rate] = this.paused ? 0 : this.speed;
    packet[at + PLAYHEAD.loop] = this.loop ? 1 : 0;
    packet[at + PLAYHEAD.fadeSeconds] = this.#fade.seconds;
    packet[at + PLAYHEAD.inertial] = this.#fade.kind === "inertial" ? 1 : 0;
  }

  #transitionTo(state: string | null): Fade {
    const { transitions = NO_TRANSITIONS } = this.#track.layer;
    // An iterator would be allocated for each change of state in a crowd.
    for (let index = 0; index < transitions.length; index++) {
      const { from = this.state, to = state } = transitions[index];
      if (from === this.state && to === state) return transitions[index];
    }
    return CUT;
  }

  #fireEvents(from: number, to: number, includeStart: boolean): void {
    const { events, duration } = this.#track.states[this.#index];
    const sign = to < from ? -1 : 1;
    const lapOf = (time: number): number => this.loop && duration > 0 ? Math.floor(time / duration) : 0;
    // Going backwards, an event at the very end of the lap before lies on the lap's boundary too.
    const last = lapOf(to) - (this.loop && duration > 0 && sign < 0 ? 1 : 0);
    for (
      let lap = lapOf(from) - (sign < 0 && includeStart && from === duration && this.loop ? 1 : 0);
      lap * sign <= last * sign;
      lap += sign
    ) {
      for (const { name, time } of sign > 0 ? events : events.toReversed()) {
        const at = lap * duration + time;
        const isPast = (at - from) * sign > 0 || (includeStart && at === from);
        if (isPast && (to - at) * sign >= 0) this.onEvent?.(name);
      }
    }
  }
}
