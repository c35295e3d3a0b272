// Replies that Python computed in advance, which stand in for the server on a static page.
// components/static/recording.py makes them.
//
// Such a page sets `window.recordings` before the modules run:
//   find(page, settings)  the recording that holds these settings, or a promise of it
//   allows                the settings that lead from one recording to another
//   has(page, settings)   whether a link to these settings leads anywhere
//   only                  {page, settings}, if there is one view, which then ignores the address
// In place of `only`, a site has `piece`, `panels`, `address`, `read`, `home` and `failure`: see
// start/site.js.

import { state, update } from "./store.js";

export const source = window.recordings;

const IN_BROWSER = ["at", "focus", "only", "present", "camera", "speed", "answer"];
const PART_DEPTH = 4;

/** The values that a free control has replies for. */
export const recordedValues = (name) => state.recording?.free[name];

/** Whether a setting cannot change, because there are no replies for its other values. */
export const isUnrecorded = (name) =>
  !!source && !recordedValues(name) && ![...IN_BROWSER, ...source.allows].includes(name);

/** The place of a value in its list, or else that of the nearest number or point, or else -1. */
export function placeOf(values, text) {
  if (values.includes(text)) return values.indexOf(text);
  const sorted = (list) => list.split(",").sort().join();
  const wanted = text.split(",").map((part) => Number(part.replace("−", "-") || NaN));
  const distance = (value) => Math.hypot(...value.split(",").map((part, k) => part - wanted[k]));
  const gaps = values.map((value) =>
    wanted.some(Number.isNaN) && sorted(value) === sorted(text) ? 0 : distance(value),
  );
  return gaps.indexOf(Math.min(...gaps.filter((gap) => gap >= 0)));
}

const shown = (name) => state.controls[name]?.value;

/** Whether making these changes leads to exactly the reply that the server would give. */
export const isRecorded = (changes) =>
  Object.entries(changes).every(([name, text]) =>
    recordedValues(name)
      ? recordedValues(name).includes(text)
      : !isUnrecorded(name) || [state.values[name] ?? null, shown(name)].includes(text),
  ) && !Object.keys(changes).every(isUnrecorded);

/** Put back the parts that are stored apart, which lie at most `depth` levels down. */
function joined(value, parts, depth) {
  if (!(value instanceof Object)) return value;
  const whole = value.$ ? parts[value.$] : value;
  if (!depth || !(whole instanceof Object)) return whole;
  const inner = (item) => joined(item, parts, depth - 1);
  if (Array.isArray(whole)) return whole.map(inner);
  return Object.fromEntries(Object.entries(whole).map(([name, item]) => [name, inner(item)]));
}

/**
 * The reply to a request. If its step was not recorded, this is the reply that is shown during
 * play, which holds at any step, and it is marked `stepless`.
 */
export async function recordedReply({ page, settings }) {
  const recording = await source.find(page, settings);
  if (recording !== state.recording) update({ recording });
  const { free, opening } = recording;
  const key = Object.entries(free)
    .map(([name, values]) => {
      const place = placeOf(values, settings[name] ?? opening[name]);
      return place < 0 ? values.indexOf(opening[name]) : place;
    })
    .join();
  const { replies, parts } = source.piece
    ? await source.piece(recording, key, settings.at, () => update({ late: true }))
    : recording;
  const paused = replies[`${key}@${settings.at}`];
  const reply = joined(paused ?? replies[key], parts, PART_DEPTH);
  if (source.panels) reply.panels = source.panels(reply.panels, settings);
  for (const [name, card] of Object.entries(reply.cards)) {
    if (card.key) card.figure = joined(parts[`${name} ${card.key}`], parts, PART_DEPTH);
    if (card.pointer && isUnrecorded(card.pointer.setting)) card.pointer = null;
  }
  for (const name of ["at", "speed"])
    if (name in settings && reply.controls[name]) reply.controls[name].value = settings[name];
  return { ...reply, stepless: !paused };
}
