// Columns of numbers: unpacking them, searching them and writing them out.

import { formatNumber } from "./notation.js";
import { spelled } from "./letters.js";

const TYPES = { f4: Float32Array, f8: Float64Array };
// These are exact, so one product or quotient is rounded just as the number's text would be.
const TENS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The reverse of `pack_rounded` and `pack_rough` in components/plotting/rounding.py. */
function unrounded({ counts, powers, exact, unit = 1 }) {
  const column = Float64Array.from(spelled(counts));
  for (let row = 0, power = 0; row < column.length; row++) {
    const ten = TENS[Math.abs((power += powers[row]))];
    if (!ten) column[row] = Number(`${column[row]}e${power}`);
    else column[row] = power < 0 ? column[row] / ten : column[row] * ten;
    column[row] *= unit;
  }
  for (const [row, text] of exact) column[row] = Number(text);
  return column;
}

/** The reverse of `pack_grid` in the same file: the grid's rows, one after another. */
function ungridded({ counts, rows, low, part }) {
  const grid = spelled(counts);
  const columns = grid.length / rows;
  for (let at = columns; at < grid.length; at++) grid[at] += grid[at - columns];
  return Float64Array.from(grid, (count) => (count ? low + (count - 1) * part : NaN));
}

/** A copy of `value` in which packed columns have become typed arrays. */
export function unpack(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(unpack);
  if ("powers" in value) return unrounded(value);
  if ("part" in value) return ungridded(value);
  if ("bdata" in value) {
    const text = atob(value.bdata);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new TYPES[value.dtype](bytes.buffer);
  }
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, unpack(item)]));
}

/** The last frame at or before `time`, and how far `time` has gone towards the next. */
export function frameAt(times, time) {
  let frame = 0;
  while (frame + 1 < times.length && times[frame + 1] <= time + 1e-9) frame++;
  const gap = times[frame + 1] - times[frame];
  return { frame, part: gap > 0 ? Math.max(0, time - times[frame]) / gap : 0 };
}

function between(column, { frame, part }) {
  return part ? column[frame] + part * (column[frame + 1] - column[frame]) : column[frame];
}

function thetaOf(track) {
  return Array.from({ length: track.dimension }, (_, index) => track.columns[`theta${index}`]);
}

/** The θ that a mark shows: the `best`, or its track's at the playhead. */
export function thetaAt(mark, { tracks, time, placing }) {
  if (mark.best) return mark.best;
  const track = tracks[mark.track];
  const now = frameAt(track.columns.time, placing ? 0 : mark.stepwise ? Math.floor(time) : time);
  if (mark.stepwise) now.part = 0;
  return thetaOf(track).map((column) => between(column, now));
}

/** Compute basis · θ in the browser, so that a curve can move without a request for each frame. */
export function combine(basis, theta) {
  const values = new Float64Array(basis.length / theta.length);
  for (let row = 0, at = 0; row < values.length; row++) {
    for (const weight of theta) values[row] += basis[at++] * weight;
  }
  return values;
}

/** Look a score up in a table of `values`, which are evenly spaced from −`reach` to `reach`. */
export function through({ reach, values }, score) {
  const place = Math.max(0, Math.min(1, (score / reach + 1) / 2)) * (values.length - 1);
  const frame = Math.floor(place);
  return between(values, { frame, part: place - frame });
}

export function written(number) {
  if (Number.isNaN(number)) return "–";
  return Number.isFinite(number) ? formatNumber(number) : "too large to show";
}

/** Whether a track was sent for a drag, with the digits of only a few frames. */
export const isRough = (track) => "readable" in track;

/** A track's numbers at one frame, such as ["MSE = 0.93", "θ = (1.02, 1.97)"]. */
export function readout(track, frame, most) {
  const text = (name) => {
    if (isRough(track) && !track.readable.includes(frame)) return "…";
    if (name !== "theta") return written(track.columns[name][frame]);
    const numbers = thetaOf(track)
      .slice(0, most)
      .map((column) => written(column[frame]).replaceAll(",", ""));
    if (track.dimension === 1) return numbers[0];
    return `(${numbers.join(", ")}${track.dimension > most ? ", …" : ""})`;
  };
  return track.readout.map(([label, name]) => `${label} = ${text(name)}`);
}
