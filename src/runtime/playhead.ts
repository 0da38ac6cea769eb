import { indexOfName } from "./index_graph.ts";
import type { ClipEvent, Fade, Layer, StateSettings, Transition } from "../protocol/graph.ts";
import type { Model } from "../protocol/model.ts";
import { PLAYHEAD } from "../protocol/request_layout.ts";
import { passEvents, sortedEvents, type Stretch } from "./clip_events.ts";

export interface PlayOptions {
  /** These two default to what the state declares. */
  loop?: boolean;
  speed?: number;
  /** Seconds into the clip. By default its start, or its end if it plays backwards. */
  time?: number;
  /** In place of the layer's own transition. A number is the seconds of a crossfade. */
  fade?: Fade | number;
  /** In place of the state's own, for `onEvent`. */
  events?: readonly ClipEvent[];
}

interface TrackState {
  declared: StateSettings;
  duration: number;
  events: ClipEvent[];
}

/** What every playhead of one layer shares. */
export interface Track {
  file: string;
  layer: Layer;
  names: string[];
  states: TrackState[];
}

export function createTrack(model: Model, layer: Layer): Track {
  const durations = new Map(model.clips.map(({ name, duration }) => [name, duration]));
  const states = Object.values(layer.states).map((declared) => ({
    declared,
    duration: durations.get("clip" in declared ? declared.clip : declared.clips[0].clip)!,
    events: "clip" in declared ? sortedEvents(model.file, declared.events) : [],
  }));
  return { file: model.file, layer, names: Object.keys(layer.states), states };
}

const CUT: Fade = { seconds: 0 };
const NO_TRANSITIONS: Transition[] = [];
const NO_STATE: TrackState = { declared: {}, duration: 0, events: [] };
/** Seconds. Much beyond this, a frame would be lost in rounding, so a loop's time is wrapped. */
const FURTHEST = 1e8;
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
  paused = false;
  /** Called with the name of each of the state's events as its time passes. */
  onEvent: ((name: string) => void) | null = null;
  readonly #track: Track;
  #loop = true;
  #speed = 1;
  #state: string | null = null;
  #index = -1;
  #events = NO_STATE.events;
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
    return this.#state;
  }

  /** Clip seconds a second. Negative plays backwards. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#requireFinite("speed", speed);
    this.#speed = speed;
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
    return !this.#loop && (this.#speed < 0 ? this.#time <= 0 : this.#time >= this.#duration);
  }

  /** Starts a state, by the layer's transition if it has one. `null` plays nothing. */
  play(state: string | null, options: PlayOptions = NO_OPTIONS): void {
    const { names, states, file } = this.#track;
    const index = state === null ? -1 : indexOfName("state", state, names, file);
    const { declared, duration, events } = index < 0 ? NO_STATE : states[index];
    const given = options.fade ?? this.#transitionTo(state);
    const fade = typeof given === "number" ? { seconds: given } : given;
    const speed = options.speed ?? declared.speed ?? 1;
    const start = speed < 0 ? duration : 0;
    const time = options.time ?? (fade.keepTime ? this.time : start);
    // Nothing changes until all is known to be good.
    this.#requireFinite("speed", speed);
    this.#requireFinite("time", time);
    this.#requireFinite("fade's seconds", fade.seconds);
    this.#events = options.events ? sortedEvents(file, options.events) : events;
    this.#fade = fade;
    this.#state = state;
    this.#index = index;
    this.#duration = duration;
    this.#serial++;
    this.#justEntered = !fade.keepTime;
    this.paused = false;
    this.#loop = options.loop ?? declared.loop ?? true;
    this.#speed = speed;
    this.seek(time);
  }

  /** Fades to a state from whatever is on screen, which may itself be a fade. */
  crossfade(state: string | null, seconds: number, options: PlayOptions = NO_OPTIONS): void {
    this.play(state, { ...options, fade: seconds });
  }

  /** Jumps to a time, firing no events on the way. */
  seek(seconds: number): void {
    this.#requireFinite("time", seconds);
    this.#time = this.#loop ? seconds : Math.min(Math.max(seconds, 0), this.#duration);
  }

  /** @internal What `onEvent` throws is added to `errors`, so that it costs nothing else its frame. */
  advance(seconds: number, errors: unknown[]): void {
    if (this.paused || this.#index < 0) return;
    const from = this.#time, includesStart = this.#justEntered, duration = this.#duration;
    const reached = from + Math.min(Math.max(seconds * this.#speed, -FURTHEST), FURTHEST);
    const to = this.#loop ? reached : Math.min(Math.max(reached, 0), duration);
    this.#time = Math.abs(to) < FURTHEST ? to : to % (duration || 1);
    this.#justEntered = false;
    if (!this.onEvent || this.#events.length === 0) return;
    this.#fireEvents({ from, to, includesStart, lapSeconds: this.#loop ? duration : 0 }, errors);
  }

  /** @internal Finds its state again, after its track has gained others. */
  renew(): void {
    if (this.#state !== null) this.#index = this.#track.names.indexOf(this.#state);
  }

  /** @internal */
  pack(packet: Float64Array, at: number): void {
    packet[at + PLAYHEAD.state] = this.#index;
    packet[at + PLAYHEAD.serial] = this.#serial;
    packet[at + PLAYHEAD.time] = this.#time;
    packet[at + PLAYHEAD.rate] = this.paused ? 0 : this.#speed;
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

  #fireEvents(stretch: Stretch, errors: unknown[]): void {
    passEvents(this.#events, stretch, (name) => {
      try {
        this.onEvent?.(name);
      } catch (error) {
        errors.push(error);
      }
    });
  }

  #requireFinite(name: string, value: number): void {
    if (!Number.isFinite(value)) throw new Error(`${this.#track.file}: expected a ${name}, found ${value}`);
  }
}
