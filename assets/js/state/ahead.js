// Asks for the replies to the stops beside a slider's thumb, before it reaches them.
// components/server/ahead.py is the other end, and benchmarks/phones.py imitates this one.

import {
  check,
  complete,
  doubt,
  isKept,
  isRepeatable,
  keep,
  keyOf,
  keysOf,
  LIFE_MS,
} from "./kept.js";
import { isFixed, valuesAfter } from "./link.js";
import { drawnFigures } from "../plot/plots.js";
import { source } from "./recorded.js";
import { bodyOf, read } from "./request.js";
import { state, storage, update } from "./store.js";

const AT_ONCE = 2; // requests
const STOPS_A_REQUEST = 8;
const REACH = { still: 8, backwards: 2, least: 8, most: 24 }; // stops
// Forwards, it reaches past the stops that a drag of this speed crosses while an answer is awaited.
const STOPS_A_MS = 0.075;
const BYTES_A_SECOND = 300_000; // for all replies
const MOST_SAVED = BYTES_A_SECOND / 2; // This is also the most that can be owed.
const FIRST_REST_MS = 1000;
const LONGEST_REST_MS = 60_000;
const PATIENCE_MS = 5000;
const WATCH_MS = 500; // between looks at whether a check is due

/** Every `saw` of a reply that has been shown. One that is only kept adds nothing. */
export const seen = storage("sessionStorage", "seen", []);

const claimed = new Set(); // the keys of replies that are on their way
const allowance = { bytes: MOST_SAVED, at: 0 };
let target = null;
let awaitedMs = 0; // for the latest answer
let underWay = 0;
let refusals = 0;
let restUntil = 0;
let timer;

/** Count bytes against the allowance, and return what is left of it. */
export function spend(bytes) {
  const now = performance.now();
  const earned = ((now - allowance.at) / 1000) * BYTES_A_SECOND;
  allowance.bytes = Math.max(-MOST_SAVED, Math.min(MOST_SAVED, allowance.bytes + earned) - bytes);
  allowance.at = now;
  return allowance.bytes;
}

/**
 * Say that a setting is about to change, and which `way` (1, -1, or 0 if that is not known).
 * `beside(number, way)` gives its next stop, or undefined at an end.
 */
export function approach(name, beside, way = 0) {
  if (source) return;
  target = { page: state.page, name, beside, way, until: Date.now() + LIFE_MS };
  checkTarget();
  askSoon();
}

function checkTarget() {
  if (target?.until > Date.now() && !document.hidden && !state.offline) check(state.values);
}

/** Keep the replies confirmed while a slider is in use. Anything may happen while a tab is left. */
export function watchKept() {
  const returned = () => {
    doubt();
    checkTarget();
  };
  document.addEventListener("visibilitychange", returned);
  addEventListener("focus", returned);
  setInterval(checkTarget, WATCH_MS);
}

export function leave(name) {
  if (target?.name === name) target = null;
}

/** The wait lets a real request, or the painting of a kept reply, go first. */
export function askSoon(delay = 0) {
  clearTimeout(timer);
  if (target) timer = setTimeout(ask, delay);
}

/** How many stops to have on one side of the thumb. */
function reachOn(side) {
  if (!target.way) return REACH.still;
  if (side !== target.way) return REACH.backwards;
  return Math.max(REACH.least, Math.min(REACH.most, Math.floor(STOPS_A_MS * awaitedMs)));
}

/** The requests that are worth making now, with the nearest stop first. */
function wanted(common) {
  const { name, beside, way } = target;
  const missing = [];
  const want = (stop, share) => {
    const request = { ...common, settings: valuesAfter({ [name]: String(stop) }) };
    if (!isKept(request) && !claimed.has(keyOf(request))) missing.push({ request, share });
  };
  const thumb = Number(state.values[name] ?? state.controls[name].value);
  // Taking hold of the thumb turns a default into a setting, which is another request.
  if (!way && beside(beside(thumb, 1), -1) === thumb) want(thumb, 0);
  for (const side of [1, -1]) {
    const reach = reachOn(side);
    // Looking past the reach fills a request, and replies compress far better together.
    const furthest = side === way ? reach + STOPS_A_REQUEST : reach;
    for (let far = 1, stop = thumb; far <= furthest; far++) {
      if ((stop = beside(stop, side)) === undefined) break;
      want(stop, far / reach);
    }
  }
  missing.sort((a, b) => a.share - b.share);
  return missing[0]?.share <= 1 ? missing.slice(0, STOPS_A_REQUEST).map((m) => m.request) : [];
}

async function ask() {
  const { page, values, controls, blocked, progress, offline, late } = state;
  if (target?.page !== page || !controls[target.name] || isFixed(target.name)) return;
  if (document.hidden || blocked || progress || offline || late || underWay >= AT_ONCE) return;
  if (!isRepeatable({ page, settings: values }) || performance.now() < restUntil) return;
  const left = spend(0);
  if (left <= 0) return askSoon(1 - (1000 * left) / BYTES_A_SECOND);
  const requests = wanted({ page, seen: seen.get() });
  if (!requests.length) return;
  const keys = requests.map(keyOf);
  keys.forEach((key) => claimed.add(key));
  underWay++;
  askSoon();
  const gained = await fetchAndKeep(requests).catch(() => false);
  underWay--;
  keys.forEach((key) => claimed.delete(key));
  // Nothing comes back if the server is busy or the work is heavy.
  if (gained) refusals = 0;
  else restUntil = performance.now() + Math.min(LONGEST_REST_MS, FIRST_REST_MS * 2 ** refusals++);
  update({}); // The thumb may have reached one of these stops already.
  askSoon();
}

/** The reverse of `by_part` in components/server/ahead.py. */
const replyIn = (parts, k) =>
  Array.isArray(parts)
    ? parts[k]
    : Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, replyIn(part, k)]));

/** Returns whether any reply was kept. A lost request is not repeated, since nobody waits for it. */
async function fetchAndKeep(requests) {
  const [{ page, seen }] = requests;
  const figures = drawnFigures(page);
  const [control, began] = [new AbortController(), performance.now()];
  setTimeout(() => control.abort(), PATIENCE_MS);
  const response = await fetch(`${state.root}api/ahead`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: bodyOf({
      request: { page, seen, have: keysOf(figures) },
      stops: requests.map(({ settings }) => settings),
    }),
    signal: control.signal,
  });
  const { content, size, bytes, madeBy } = await read(response);
  const [length = 0, parts] = content;
  const replies = Array.from({ length }, (_, k) => replyIn(parts, k));
  spend(bytes);
  awaitedMs = performance.now() - began;
  const kept = replies.map((reply, k) => {
    complete(reply, figures);
    for (const [name, card] of Object.entries(reply.cards)) if (card.key) figures[name] = card;
    return keep(requests[k], reply, { size: size / replies.length, madeBy });
  });
  return kept.includes(true);
}
