// Posting JSON to the server.

import { state } from "./store.js";

export const UNREACHABLE = "The server cannot be reached. Try again in a moment.";

/** A request as JSON, without the setting `answer`: a student's choice never leaves the browser. */
export const bodyOf = (request) =>
  JSON.stringify(request, (name, value) => (name === "answer" ? undefined : value));

export const withoutAnswer = (settings) =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => name !== "answer"));

/** A response's JSON, its `size` as text, its `bytes` on the wire, and the release that made it. */
export const read = (text, header) => ({
  content: JSON.parse(text),
  size: text.length,
  // A proxy may drop the length. Replies compress to about a third.
  bytes: Number(header("Content-Length") ?? text.length / 3),
  madeBy: header("X-Release"),
});

/**
 * POST some JSON once, and `read` the answer. In a drag each task waits for a frame, and `fetch`
 * needs more tasks than this to hand over an answer.
 */
export async function postOnce(route, body, timeout) {
  const request = new XMLHttpRequest();
  request.open("POST", state.root + route);
  request.setRequestHeader("Content-Type", "application/json");
  await new Promise((onloadend) =>
    Object.assign(request, { timeout, onloadend }).send(bodyOf(body)),
  );
  if (request.status !== 200) throw new Error(UNREACHABLE);
  return read(request.responseText, (name) => request.getResponseHeader(name));
}

/**
 * POST some JSON. A failure is thrown; if it was `refused`, with the server's own message.
 * Every route is safe to repeat, so a lost reply is asked for again, with a call to `onSilence`.
 */
export async function post(route, body, onSilence = () => {}) {
  const options = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: bodyOf(body),
  };
  const response = await window
    .fetchPatiently(state.root + route, options, onSilence)
    .catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  const refused = !!refusal?.message;
  throw Object.assign(new Error(refused ? refusal.message : UNREACHABLE), { refused });
}
