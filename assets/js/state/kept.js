// Replies that the browser keeps, so that settings which it has met before need no request.

import { declared } from "./link.js";

const MOST_CHARACTERS = 12e6; // of JSON
// Only a reply can tell of a new release or an edited lesson, so a kept one has to expire.
const LIFE_MS = 120_000;

const entries = new Map(); // the oldest comes first
let characters = 0;
let release = null;

/** All that a reply depends on. Kept replies have all their figures, so `have` is left out. */
export const keyOf = ({ page, settings, seen }) =>
  JSON.stringify([page, Object.entries(settings).sort(), seen]);

/** Whether the same request always gets the same reply. */
export const isRepeatable = ({ page, settings, carry }) =>
  !carry && !Object.keys(settings).some((name) => declared(name, page)?.volatile);

/** The `have` of a request, from each card's `{key, figure}`. */
export const keysOf = (figures) =>
  Object.fromEntries(Object.entries(figures).map(([name, { key }]) => [name, key]));

/** Put back the figures that the server left out because the request had their keys. */
export function complete(reply, figures) {
  for (const [name, card] of Object.entries(reply.cards))
    if (card.key) card.figure ??= figures[name]?.figure;
}

function drop(key) {
  characters -= entries.get(key)?.size ?? 0;
  entries.delete(key);
}

/** Keep a completed reply if it can be shown again as it is. Returns whether it can. */
export function keep(request, reply, { size, madeBy }) {
  if (madeBy !== release) [...entries.keys()].forEach(drop);
  release = madeBy;
  const amended = reply.complaints.length || Object.keys(reply.corrected).length;
  if (!isRepeatable(request) || reply.blocked || reply.progress || amended) return false;
  const key = keyOf(request);
  drop(key);
  entries.set(key, { reply, size, until: Date.now() + LIFE_MS });
  characters += size;
  while (characters > MOST_CHARACTERS) drop(entries.keys().next().value);
  return true;
}

export function recall(request) {
  const entry = entries.get(keyOf(request));
  return entry?.until > Date.now() ? entry.reply : null;
}
