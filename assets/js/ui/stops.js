// The fixed values that a slider moves between, so that their replies can be asked for ahead.

const LEAST_STOPS = 100; // on a log scale
const EVERY_COUNT_TO = 40;

/** Equal ratios to three digits, through the powers of ten, and the two ends. */
function logStops(low, high, whole) {
  if (high <= low) return [low];
  const each = Math.ceil(LEAST_STOPS / Math.log10(high / low)); // in a power of ten
  const stops = whole ? Array.from({ length: EVERY_COUNT_TO }, (_, k) => k + 1) : [];
  for (let k = Math.floor(each * Math.log10(low)); k < each * Math.log10(high); k++) {
    const stop = Number((10 ** (k / each)).toPrecision(3));
    stops.push(whole ? Math.round(stop) : stop);
  }
  const inside = stops.filter((stop) => low < stop && stop < high);
  return [low, ...new Set(inside.sort((a, b) => a - b)), high];
}

const made = new Map(); // A slider needs its stops several times in each frame of a drag.

function keptLogStops(...scale) {
  if (made.size > 100) made.clear();
  const key = String(scale);
  return made.get(key) ?? made.set(key, logStops(...scale)).get(key);
}

/** `nearest(number)` is a stop. `beside(number, way)` is the next, or undefined at an end. */
export function stopsOf({ low, high, log, whole, step, stops: given }) {
  if (log || given) {
    const stops = given ?? keptLogStops(low, high, whole);
    const gap = (stop, number) => Math.abs(log ? Math.log(stop / number) : stop - number);
    return {
      nearest: (number) => stops.reduce((a, b) => (gap(b, number) < gap(a, number) ? b : a)),
      beside: (number, way) =>
        way > 0 ? stops.find((stop) => stop > number) : stops.filter((stop) => stop < number).pop(),
    };
  }
  const size = whole ? 1 : step;
  const nearest = (number) => Number((low + size * Math.round((number - low) / size)).toFixed(10));
  const beside = (number, way) => {
    const stop = nearest(number + way * size);
    return low <= stop && stop <= high ? stop : undefined;
  };
  return { nearest, beside };
}
