// Posting JSON to the server.

import { state } from "./store.js";

export const UNREACHABLE = "The server cannot be reached. Try again in a moment.";

/** POST some JSON. A failure is thrown; if it was `refused`, with the server's own message. */
export async function post(route, body, signal) {
  const options = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  };
  const response = await fetch(state.root + route, options).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  const refused = response?.status < 500 && !!refusal?.message;
  throw Object.assign(new Error(refused ? refusal.message : UNREACHABLE), { refused });
}
