// The settings that are likely to come next: the stops beside a thumb, or a choice under the mouse.

import { aim, leave, STOPS_A_REQUEST } from "./ahead.js";
import { declared, isFixed, valuesAfter } from "./link.js";
import { isDragging, noteMove, pace } from "./pace.js";
import { state } from "./store.js";

const REACH = { still: 11, backwards: 2, key: 8, drag: [16, 36] }; // stops
// In a drag, it reaches past the stops that are crossed at this speed while an answer is awaited.
const STOPS_A_MS = 0.065;
const MARGIN = 1.2; // on the wait for an answer. A stop that comes too late is wasted.
const MOST_CHOICES = 8;
const PASSING_MS = 50; // A mouse that leaves sooner than this was on its way to something else.

/** How many stops to have on one side of a thumb. */
function reachOn(side, way, awaitedMs) {
  if (!way) return REACH.still;
  if (!isDragging()) return side === way ? REACH.key : REACH.backwards;
  if (side !== way) return 0;
  const [least, most] = REACH.drag;
  return Math.max(least, Math.min(most, Math.floor(STOPS_A_MS * awaitedMs)));
}

/**
 * Say that a slider is about to move, or has `moved` by some stops, which are negative backwards.
 * `beside(number, way)` gives its next stop, or undefined at an end.
 */
export function approach(name, beside, moved = 0) {
  const way = Math.sign(moved);
  const at = (stop, share) => ({ settings: valuesAfter({ [name]: String(stop) }), share });
  if (way) noteMove(Math.abs(moved));
  aim(name, (awaitedMs) => {
    if (!state.controls[name] || isFixed(name)) return [];
    const thumb = Number(state.values[name] ?? state.controls[name].value);
    // Taking hold of the thumb writes its stop into the settings, which makes another request.
    const stops = !way && beside(beside(thumb, 1), -1) === thumb ? [at(thumb, 0)] : [];
    for (const side of [1, -1]) {
      const reach = reachOn(side, way, awaitedMs);
      // Looking past the reach fills a request, and replies compress far better together.
      const furthest = side === way ? reach + STOPS_A_REQUEST : reach;
      // These are left behind before an answer can come.
      const passed = side === way ? Math.min(MARGIN * pace() * awaitedMs, reach - 1) : 0;
      for (let far = 1, stop = thumb; far <= furthest; far++) {
        if ((stop = beside(stop, side)) === undefined) break;
        if (far > passed) stops.push(at(stop, far / reach));
      }
    }
    return stops;
  });
}

/** Whether the server might read an upload again for these settings, which can take seconds. */
const readsUpload = ({ page, settings }) =>
  "file" in settings &&
  Object.keys({ ...state.values, ...settings }).some(
    (name) =>
      settings[name] !== state.values[name] && declared(name, page)?.reset_by.includes("file"),
  );

/**
 * Handlers for an element that leads to one of `choices()`, with the likeliest first. Each choice
 * has `settings`, and perhaps a `page`. A finger gives no warning, unless it has a menu to open.
 */
export function leadingTo(choices, { menu = false } = {}) {
  const likely = () =>
    choices()
      .filter((choice) => !readsUpload(choice))
      .slice(0, MOST_CHOICES)
      .map((choice) => ({ ...choice, share: 0 }));
  const near = ({ currentTarget }) => aim(currentTarget, likely, menu ? 0 : PASSING_MS);
  const away = ({ currentTarget }) => leave(currentTarget);
  if (menu) return { onFocus: near, onPointerDown: near, onBlur: away };
  return {
    onPointerEnter: (event) => event.pointerType === "touch" || near(event),
    onPointerLeave: away,
  };
}

/** The same, for a list of changes to this page's settings. */
export const changing = (changes, options) =>
  leadingTo(() => changes.map((each) => ({ settings: valuesAfter(each) })), options);
