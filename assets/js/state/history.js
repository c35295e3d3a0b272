// Writes to the browser's history. Safari throws on the 101st write in 30 seconds, so writes are
// limited to 30 at once and then two a second. One that has to wait is merged with the next.

import { source } from "./recorded.js";

const BURST = 30;
const INTERVAL = 500;
let spentUntil = 0; // when all 30 writes will be available again
let pending = null; // {url, push}
let timer = null;

/** Forget the write that is waiting, because the visitor has gone back or forward. */
export function cancel() {
  clearTimeout(timer);
  pending = timer = null;
}

function later() {
  timer ??= setTimeout(() => {
    timer = null;
    flush();
  }, INTERVAL);
}

function commit() {
  if (!pending || source?.only) return;
  spentUntil = Math.max(spentUntil, performance.now()) + INTERVAL;
  try {
    history[pending.push ? "pushState" : "replaceState"](null, "", pending.url);
    cancel();
  } catch {
    later(); // A page that frames this one shares the same limit.
  }
}

function flush() {
  if (spentUntil - performance.now() < BURST * INTERVAL) commit();
  else if (pending) later();
}

/** Change the current entry within half a second, as a drag does. */
export function replaceSoon(url) {
  pending = { ...pending, url };
  later();
}

export function replace(url) {
  replaceSoon(url);
  flush();
}

export function push(url) {
  flush();
  pending = { url, push: true };
  flush();
}

addEventListener("pointerup", flush);
for (const leaving of ["beforeunload", "pagehide"]) addEventListener(leaving, commit);
