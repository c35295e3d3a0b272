// Asks for the replies that likely.js expects to be wanted, before they are.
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
import { expectsDrag, isDragging } from "./pace.js";
import { drawnFigures, haste } from "../plot/plots.js";
import { source } from "./recorded.js";
import { postOnce } from "./request.js";
import { state, storage, update } from "./store.js";

const AT_ONCE = 2; // requests
export const STOPS_A_REQUEST = 12;
const BYTES_A_SECOND = 300_000; // for all replies
const MOST_SAVED = BYTES_A_SECOND / 2; // This is also the most that can be owed.
const FIRST_REST_MS = 1000;
const LONGEST_REST_MS = 60_000;
const PATIENCE_MS = 5000;
const FADING = 0.8; // With each answer, the waits for earlier ones count this much.
const WATCH_MS = 500; // between looks at whether a check is due

/** Every `saw` of a reply that has been shown. One that is only kept adds nothing. */
export const seen = storage("sessionStorage", "seen", []);

const claimed = new Set(); // the keys of replies that are on their way
const allowance = { bytes: MOST_SAVED, at: 0 };
let target = null;
let awaitedMs = 0; // for the slowest recent answer
let underWay = 0;
let record = {}; // how the server has treated the target's control
let timer;

export const isOnItsWay = (request) => claimed.has(keyOf(request));

/** Count bytes against the allowance, and return what is left of it. */
export function spend(bytes) {
  const now = performance.now();
  const earned = ((now - allowance.at) / 1000) * BYTES_A_SECOND;
  allowance.bytes = Math.max(-MOST_SAVED, Math.min(MOST_SAVED, allowance.bytes + earned) - bytes);
  allowance.at = now;
  return allowance.bytes;
}

/**
 * Ask ahead for a `control`, after a `delay`. `likely(awaitedMs)` lists `{settings, page, share}`.
 * The lowest shares go first, and those above 1 only fill a request.
 */
export function aim(control, likely, delay = 0) {
  if (source) return;
  // A control that is too heavy, or a server that was busy, says little about the next control.
  if (control !== record.control) record = { control, times: 0, until: 0, most: STOPS_A_REQUEST };
  target = { control, likely, page: state.page, until: Date.now() + LIFE_MS };
  checkTarget();
  // A drag's frames can keep a timer waiting for longer than a round trip.
  if (isDragging()) queueMicrotask(ask);
  else askSoon(delay);
}

function checkTarget() {
  if (target?.until > Date.now() && !document.hidden && !state.offline) check(state.values);
}

/** Keep the replies confirmed while a control is in use. Anything may happen while a tab is left. */
export function watchKept() {
  const returned = () => {
    doubt();
    checkTarget();
  };
  document.addEventListener("visibilitychange", returned);
  addEventListener("focus", returned);
  setInterval(checkTarget, WATCH_MS);
  // A drag on a plot leaves the focus on the control that was used before it.
  addEventListener("pointerdown", () => (target = null), { capture: true });
}

export function leave(control) {
  if (target?.control === control) target = null;
}

/** The wait lets a real request, or the painting of a kept reply, go first. */
export function askSoon(delay = 0) {
  clearTimeout(timer);
  if (target) timer = setTimeout(ask, delay);
}

/** The requests that are worth making now, with the likeliest first. */
function wanted() {
  const common = { page: state.page, seen: seen.get() };
  const missing = target
    .likely(awaitedMs)
    .map(({ share, ...own }) => ({ share, request: { ...common, ...own } }))
    .filter(({ request }) => isRepeatable(request))
    .filter(({ request }) => !isKept(request) && !isOnItsWay(request));
  missing.sort((a, b) => a.share - b.share);
  return missing[0]?.share <= 1 ? missing.slice(0, record.most).map((m) => m.request) : [];
}

async function ask() {
  const { page, values, blocked, progress, offline, late } = state;
  if (target?.page !== page || performance.now() < record.until) return;
  if (document.hidden || blocked || progress || offline || late || underWay >= AT_ONCE) return;
  if (!isRepeatable({ page, settings: values })) return;
  const left = spend(0);
  if (left <= 0) return askSoon(1 - (1000 * left) / BYTES_A_SECOND);
  const [requests, own] = [wanted(), record];
  if (!requests.length) return;
  const keys = requests.map(keyOf);
  keys.forEach((key) => claimed.add(key));
  underWay++;
  askSoon();
  const gained = await fetchAndKeep(requests).catch(() => 0);
  underWay--;
  keys.forEach((key) => claimed.delete(key));
  // Stops that are asked for and not answered would be missing from the request after theirs too.
  if (gained && gained < requests.length) own.most = gained;
  else if (gained === own.most) own.most = Math.min(STOPS_A_REQUEST, gained + 1);
  // Nothing comes back if the server is busy or the work is heavy.
  if (gained) own.times = 0;
  else own.until = performance.now() + Math.min(LONGEST_REST_MS, FIRST_REST_MS * 2 ** own.times++);
  update({}); // One of these may have been chosen meanwhile.
  askSoon();
}

/** The reverse of `by_part` in components/server/ahead.py. */
const replyIn = (parts, k) =>
  Array.isArray(parts)
    ? parts[k]
    : Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, replyIn(part, k)]));

/** Returns how many replies were kept. A lost request is not repeated, since nobody waits for it. */
async function fetchAndKeep(requests) {
  const [{ page, seen }] = requests;
  const figures = drawnFigures(page);
  const began = performance.now();
  const body = {
    request: { page, seen, have: keysOf(figures), ...haste(page, expectsDrag(target.control)) },
    stops: requests.map(({ settings }) => settings),
  };
  const { content, size, bytes, madeBy } = await postOnce("api/ahead", body, PATIENCE_MS);
  const [length = 0, parts] = content;
  const replies = Array.from({ length }, (_, k) => replyIn(parts, k));
  spend(bytes);
  awaitedMs = Math.max(performance.now() - began, FADING * awaitedMs);
  const kept = replies.map((reply, k) => {
    complete(reply, figures);
    for (const [name, card] of Object.entries(reply.cards)) if (card.figure) figures[name] = card;
    return keep(requests[k], reply, { size: size / replies.length, madeBy });
  });
  return kept.filter(Boolean).length;
}
