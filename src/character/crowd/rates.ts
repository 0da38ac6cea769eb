// How often each member of a crowd is posed, and with how many joints, from the views that draw it.
import { type CrowdView, UNSEEN } from "../../protocol/crowd_layout.ts";
import { LONGEST_PERIOD } from "../../protocol/request_layout.ts";
import { GRACE, Sight } from "./sight.ts";

/** From one pose to the next, a limb at this many m/s steps by no more than this share of the view's height. */
const LIMB_SPEED = 5, LONGEST_STEP = 4 / 1080;
/** The metres that a view's height covers where a curled finger is a pixel off at 1080p. */
const COARSE_SPAN = 52;
/** A view counts for this many frames after it last drew, since a map or a mirror may not be drawn in each. */
const REMEMBERED_FRAMES = 60;
/** The most places that one camera is followed to within a frame. */
const MOST_PLACES = 6;
/** Periods follow the frame rate by this share of the way in each frame, so that one slow frame changes little. */
const PACE_RESPONSE = 0.05;

interface Watch {
  readonly sight: Sight;
  /** Frames since it drew, not counting those in which no view did. */
  idle: number;
}

/**
 * A member with the period `p` is posed in the frames where `(frame + member) % p` is 0. With no view, every period
 * is 1. Members' places are laid out as `MEMBER` says.
 */
export class Rates {
  /** By member: a power of two, up to `LONGEST_PERIOD`. */
  periods: Uint8Array = new Uint8Array();
  /** By member: 1 if it needs no fingers. */
  coarse: Uint8Array = new Uint8Array();
  #oldest: Uint8Array = new Uint8Array();
  #spans = new Float32Array();
  #watches: Watch[] = [];
  #frameSeconds = 1 / 60;

  /**
   * Notes that a view is drawing the crowd, and gives by member the frames that its pose may be old and still be shown,
   * or `UNSEEN`. The view is read again at each `update`, so keep one object for a camera and change it in place.
   */
  see(view: CrowdView, places: Float64Array, count: number): Uint8Array {
    const own = this.#watches.filter(({ sight }) => sight.view === view);
    const watch = own.find(({ idle }) => idle > 0) ?? own[MOST_PLACES - 1] ?? this.#watch(view);
    const isUpdated = own.every(({ idle }) => idle > 0);
    watch.idle = 0;
    watch.sight.aim();
    this.#clear(count);
    const spans = this.#spans, oldest = this.#oldest, { periods } = this;
    watch.sight.measure(places, spans, false);
    this.#findPeriods(oldest);
    for (let member = 0; member < count; member++) {
      if (spans[member] === Infinity && periods[member] === LONGEST_PERIOD) oldest[member] = UNSEEN;
      // With no update since its last picture, no better pose is on its way.
      else oldest[member] = GRACE * (isUpdated ? oldest[member] : LONGEST_PERIOD);
    }
    return oldest;
  }

  /** Chooses for the next frame, which is `seconds` after this one. */
  update(places: Float64Array, count: number, seconds: number): void {
    if (seconds > 0) this.#frameSeconds += PACE_RESPONSE * (Math.min(seconds, 1) - this.#frameSeconds);
    if (this.#watches.some(({ idle }) => idle === 0)) {
      this.#watches = this.#watches.filter((watch) => watch.idle++ < REMEMBERED_FRAMES);
    }
    const watches = this.#watches;
    this.#clear(count);
    const spans = this.#spans, { coarse } = this;
    if (watches.length === 0) spans.fill(0);
    for (const { sight } of watches) {
      // A camera that draws from several places is only at the last of them now.
      if (watches.every((other) => other.sight === sight || other.sight.view !== sight.view)) {
        sight.aim();
        sight.anticipate(this.#frameSeconds);
      }
      sight.measure(places, spans, true);
    }
    this.#findPeriods(this.periods);
    for (let member = 0; member < count; member++) coarse[member] = spans[member] > COARSE_SPAN ? 1 : 0;
  }

  /** Everyone is posed in every frame until a view is seen again. */
  forgetViews(): void {
    this.#watches.length = 0;
  }

  #watch(view: CrowdView): Watch {
    const watch = { sight: new Sight(view), idle: 0 };
    watch.sight.anticipate(this.#frameSeconds);
    this.#watches.push(watch);
    return watch;
  }

  /** Takes everyone to be out of view. */
  #clear(count: number): void {
    if (count !== this.#spans.length) {
      this.#spans = new Float32Array(count);
      this.#oldest = new Uint8Array(count);
      this.periods = new Uint8Array(count).fill(1);
      this.coarse = new Uint8Array(count);
    }
    this.#spans.fill(Infinity);
  }

  #findPeriods(out: Uint8Array): void {
    const spans = this.#spans, framesAMetre = LONGEST_STEP / LIMB_SPEED / this.#frameSeconds;
    for (let member = 0; member < spans.length; member++) {
      const frames = spans[member] * framesAMetre;
      out[member] = 1 << 31 - Math.clz32(frames < LONGEST_PERIOD ? frames | 1 : LONGEST_PERIOD);
    }
  }
}
