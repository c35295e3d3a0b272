// Requests that are not callbacks: files in, and files out.

import { state } from "./store.js";

export const UNREACHABLE = "The server cannot be reached. Try again in a moment.";

/** POST some JSON. A refusal is thrown with the server's own message. */
export async function post(route, body) {
  const options = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(state.root + route, options).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  throw new Error(refusal?.message ?? UNREACHABLE);
}
