// Replies that the browser keeps, so that settings which it has met before need no request.
// One is shown only if the server has just confirmed its release, and that its upload is there.

import { isRough } from "../player/columns.js";
import { declared } from "./link.js";
import { post, withoutAnswer } from "./request.js";

const MOST_CHARACTERS = 12e6; // of JSON
// Only a reply can tell of an edited lesson, so a kept one has to expire.
export const LIFE_MS = 120_000;
const CONFIRMED_MS = 5000;
const RENEW_MS = 1000; // before a confirmation runs out

const entries = new Map(); // the oldest comes first
let characters = 0;
let release = null;
let confirmed = new Map(); // when each upload last was; "" stands for settings that have none
let checkedAt = -Infinity;

const uploadOf = (settings) => settings.file ?? "";
const confirmedFor = (upload) => (confirmed.get(upload) ?? -Infinity) + CONFIRMED_MS - Date.now();

/** All that a reply depends on. Kept replies are completed, so `have` is left out. */
export const keyOf = ({ page, settings, seen }) =>
  JSON.stringify([page, Object.entries(withoutAnswer(settings)).sort(), seen]);

/** Whether the same request always gets the same reply. */
export const isRepeatable = ({ page, settings, carry }) =>
  !carry && !Object.keys(settings).some((name) => declared(name, page)?.volatile);

/** The `have` of a request, from each card's `{key, figure}`. */
export const keysOf = (figures) =>
  Object.fromEntries(Object.entries(figures).map(([name, { key }]) => [name, key]));

/** Put back the figures that the server left out because the request had their keys. */
export function complete(reply, figures) {
  for (const [name, card] of Object.entries(reply.cards))
    if (card.key && card.key === figures[name]?.key) card.figure ??= figures[name].figure;
}

/** Whether a completed reply lacks a figure or some digits, because it was asked for in a hurry. */
export const isPartial = ({ cards, tracks = [] }) =>
  Object.values(cards).some((card) => card.key && !card.figure) || tracks.some(isRough);

function drop(key) {
  characters -= entries.get(key)?.size ?? 0;
  entries.delete(key);
}

function confirmRelease(madeBy) {
  if (madeBy !== release) [...entries.keys()].forEach(drop);
  release = madeBy;
  confirmed.set("", Date.now());
}

/** Show nothing that is kept until the server has confirmed it again. */
export function doubt() {
  confirmed = new Map();
  checkedAt = -Infinity;
}

export function forgetUpload(upload) {
  for (const [key, entry] of entries) if (entry.upload === upload) drop(key);
  confirmed = new Map([...confirmed].filter(([other]) => other !== upload));
}

/** Have the server confirm what is kept for these settings, if that is due. */
export async function check(settings) {
  const upload = uploadOf(settings);
  if (confirmedFor(upload) > RENEW_MS || Date.now() - checkedAt < RENEW_MS) return;
  checkedAt = Date.now();
  const before = confirmed; // A doubt or a deletion replaces it, and so outdates this answer.
  const response = await post("api/check", { upload }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!answer || before !== confirmed) return;
  confirmRelease(response.headers.get("X-Release"));
  if (answer.gone) forgetUpload(upload);
  else confirmed.set(upload, Date.now());
}

/** Keep a completed reply if it can be shown again as it is. Returns whether it can. */
export function keep(request, reply, { size, madeBy }) {
  const upload = uploadOf(request.settings);
  confirmRelease(madeBy);
  if (reply.blocked && upload) forgetUpload(upload); // It may be blocked because that has gone.
  const amended = reply.complaints.length || Object.keys(reply.corrected).length;
  if (!isRepeatable(request) || reply.blocked || reply.progress || amended) return false;
  if (isPartial(reply) && isKept(request)) return true;
  const key = keyOf(request);
  drop(key);
  entries.set(key, { reply, size, upload, until: Date.now() + LIFE_MS });
  characters += size;
  while (characters > MOST_CHARACTERS) drop(entries.keys().next().value);
  return true;
}

export const isKept = (request) => entries.get(keyOf(request))?.until > Date.now();

/** The kept reply, if it may be shown now. */
export function recall(request) {
  const usable = isKept(request) && confirmedFor(uploadOf(request.settings)) > 0;
  return usable ? entries.get(keyOf(request)).reply : null;
}
