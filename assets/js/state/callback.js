// Sends the settings to the Dash callback and passes the reply to the plots, player and controls.
// One request is in flight at a time. Changes made meanwhile go out together in the next one.
//
// The request goes to the callback's `api_endpoint`, and not through Dash's renderer, which is
// slower (see benchmarks/bypasses.py) and would not let a lost request be sent again.

import { correct, declared, opened } from "./link.js";
import { load } from "../player/player.js";
import { drawnKeys, showPlots } from "../plot/plots.js";
import { post } from "./request.js";
import { keepSame, state, storage, subscribe, update } from "./store.js";

const NOTHING = {
  blocked: true,
  cards: {},
  controls: {},
  panels: {},
  corrected: {},
  complaints: [],
};
const seen = storage("sessionStorage", "seen", []);
let busy = false;
let asked = null; // the settings last sent
let accepted = { link: -1, values: {} }; // the last settings that the server accepted
let failures = 0;

/**
 * Every reply is fetched here. components/framework/messages.py describes both objects.
 * A failure is thrown as `post` throws it.
 */
async function fetchReply(request) {
  const response = await post("api/view", { request }, () => update({ late: true }));
  return response.json();
}

async function send(carry = null) {
  asked = state.values;
  busy = true;
  document.body.dataset.waiting = "";
  const request = { page: state.page, settings: asked, link: opened.count };
  const { page, settings } = request;
  let reply;
  try {
    reply = await fetchReply({ page, settings, have: drawnKeys(page), seen: seen.get(), carry });
  } catch (error) {
    if (!error.refused) return retry(carry);
    reply = { ...NOTHING, notices: [{ text: error.message, actions: [] }] };
  }
  failures = 0;
  try {
    if (state.offline || state.late) update({ offline: false, late: false });
    if (request.page === state.page) show(reply, request);
  } finally {
    busy = false;
  }
  if (state.values !== asked) send();
  else if (reply.progress) send(reply.progress.carry);
  else delete document.body.dataset.waiting;
}

function retry(carry) {
  update({ offline: true });
  const delay = window.retryDelay(failures++);
  setTimeout(() => send(state.values === asked ? carry : null), delay);
}

/** A refused value returns to the one before it if it was typed, or to the default if a link had it. */
function corrections(reply, request) {
  const earlier = accepted.link === request.link ? accepted.values : {};
  const standing = Object.keys(reply.corrected).filter(
    (name) => state.values[name] === request.settings[name],
  );
  const restored = (name) => (earlier[name] !== request.settings[name] && earlier[name]) || null;
  const refused = standing.filter((name) => reply.corrected[name] === null);
  // Settings that the refused change had reset are restored too.
  const wasReset = ([name]) =>
    !(name in state.values) && declared(name)?.reset_by.some((cause) => refused.includes(cause));
  const changes = standing.map((name) => [name, reply.corrected[name] ?? restored(name)]);
  return Object.fromEntries([...Object.entries(earlier).filter(wasReset), ...changes]);
}

function show(reply, request) {
  const changes = corrections(reply, request);
  if (Object.keys(changes).length) correct(changes);
  else accepted = { link: request.link, values: request.settings };
  if (reply.saw) seen.set([...new Set([...seen.get(), reply.saw])].slice(-200));
  // A blocked page keeps what it showed, so that the control at fault can still be reached.
  const kept = (part, fresh) =>
    keepSame(state[part], reply.blocked ? { ...state[part], ...fresh } : fresh);
  const cards = showPlots(request, reply.cards);
  if (!reply.blocked) load(reply, request);
  update({
    controls: kept("controls", reply.controls),
    cards: kept("cards", cards),
    panels: keepSame(state.panels, reply.panels),
    notices: reply.notices.length || state.notices.length ? reply.notices : state.notices,
    complaints: reply.complaints.length ? reply.complaints : state.complaints,
    progress: reply.progress ?? null,
    answered: request.settings,
    blocked: !!reply.blocked,
  });
}

export function followSettings() {
  subscribe(() => !busy && state.page && state.values !== asked && send());
}
