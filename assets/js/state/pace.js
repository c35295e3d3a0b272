// How fast a slider is moving.

const LATELY_MS = 250;
const FIRST_MS = 40; // Two moves that are closer than this say little about the pace.
let moves = []; // its latest: the `time` of each, and the `stops` that it crossed

const lately = () => (moves = moves.filter(({ time }) => time > performance.now() - LATELY_MS));

/** A page that is slow to draw hears of fewer moves, and each of them crosses several stops. */
export const noteMove = (stops) => moves.push({ time: performance.now(), stops });

/** Stops a millisecond, in a drag. */
export function pace() {
  if (!isDragging()) return 0;
  const [first, ...later] = moves;
  const crossed = later.reduce((sum, { stops }) => sum + stops, 0);
  return crossed / Math.max(FIRST_MS, performance.now() - first.time);
}

/** Whether more stops are about to follow, which is not so for single keys. */
export const isDragging = () =>
  lately().length > (document.querySelector(".slide :active") ? 0 : 2);

/** Whether a control's next stops are likely to be passed in a drag, and not reached by keys. */
export const expectsDrag = (name) =>
  isDragging() ||
  (!lately().length && document.querySelector(".slide :hover")?.id === `control-${name}`);
