// Columns of numbers: unpacking them, searching them and writing them out.

import { formatNumber } from "./notation.js";

const TYPES = { f4: Float32Array, f8: Float64Array };

/** A copy of `value` in which packed columns have become typed arrays. */
export function unpack(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(unpack);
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

export function between(column, { frame, part }) {
  return part ? column[frame] + part * (column[frame + 1] - column[frame]) : column[frame];
}

export function thetaOf(track) {
  return Array.from({ length: track.dimension }, (_, index) => track.columns[`theta${index}`]);
}

function written(number) {
  if (Number.isNaN(number)) return "–";
  return Number.isFinite(number) ? formatNumber(number) : "too large to show";
}

/** A track's numbers at one frame, such as ["MSE = 0.93", "θ = (1.02, 1.97)"]. */
export function readout(track, frame, most) {
  const text = (name) => {
    if (name !== "theta") return written(track.columns[name][frame]);
    const numbers = thetaOf(track)
      .slice(0, most)
      .map((column) => written(column[frame]).replaceAll(",", ""));
    return `(${numbers.join(", ")}${track.dimension > most ? ", …" : ""})`;
  };
  return track.readout.map(([label, name]) => `${label} = ${text(name)}`);
}
