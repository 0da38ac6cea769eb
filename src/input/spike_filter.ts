// Browsers now and then report one huge mouse movement that the hand never made. A real flick is told from it
// by its neighbours: a hand needs more than one report to speed up and slow down.

/** Pixels in one report that are suspect in the middle of a slow movement, which is where strays appear. */
const SUSPECT_WHILE_MOVING = 300;
/** Out of stillness there is less to go by, and a slow frame can gather a whole flick into one report. */
const SUSPECT_FROM_REST = 600;
/** A neighbour vouches for a report that is at most this many times its size. */
const MAX_RATIO = 8;
const NEIGHBOUR_MILLISECONDS = 150;

type Move = (x: number, y: number) => void;

/** Passes movements on at once, except that a suspect one waits for the next to vouch for it. */
export function spikeFilter(move: Move): (x: number, y: number, milliseconds: number) => void {
  let last = { x: 0, y: 0, milliseconds: -Infinity, withheld: false };

  return (x, y, milliseconds) => {
    const size = Math.hypot(x, y);
    if (!(size > 0 && size < Infinity)) return;
    const moving = milliseconds - last.milliseconds < NEIGHBOUR_MILLISECONDS;
    const lastSize = Math.hypot(last.x, last.y);
    // A stray is often followed by its opposite, which must not vouch for it.
    const related = moving && (!last.withheld || x * last.x + y * last.y > 0);
    const alike = related && size <= lastSize * MAX_RATIO && lastSize <= size * MAX_RATIO;
    const withheld = !alike && size > (moving ? SUSPECT_WHILE_MOVING : SUSPECT_FROM_REST);
    if (last.withheld && alike) move(last.x, last.y);
    if (!withheld) move(x, y);
    last = { x, y, milliseconds, withheld };
  };
}
