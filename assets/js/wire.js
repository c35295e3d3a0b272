// Sends the settings through the Dash callback and hands out the reply.
// One request is in flight at a time, and the last value always follows it.

import { correct, opened } from "./link.js";
import { load } from "./player.js";
import { drawnKeys, showPlots } from "./plots.js";
import {
  keepSame,
  state,
  storage,
  subscribe,
  update,
  useEffect,
  useLayoutEffect,
} from "./store.js";

const PATIENCE = 30000;
const seen = storage("sessionStorage", "seen", []);
let post = null;
let flight = null; // the request that awaits its reply
let asked = null; // the settings last sent
let accepted = { link: -1, values: {} }; // the last that the server took without complaint
let serial = 0;
let failures = 0;
let timer = null;

function send(carry = null) {
  asked = state.values;
  flight = { id: ++serial, page: state.page, settings: asked, link: opened.count };
  document.body.dataset.waiting = "";
  clearTimeout(timer);
  timer = setTimeout(fail, PATIENCE);
  post({ ...flight, have: drawnKeys(state.page), seen: seen.get(), carry });
}

function sendIfChanged() {
  if (!flight && state.page && state.values !== asked) send();
}

function fail() {
  clearTimeout(timer);
  update({ offline: true });
  // The jitter keeps a whole class from returning in the same instant.
  timer = setTimeout(send, Math.min(3000, 200 * 2 ** failures++) * (0.5 + Math.random() / 2));
}

/** A typed value that was refused gives way to the one before it; one from a link, to the default. */
function corrections(reply, request) {
  const earlier = accepted.link === request.link ? accepted.values : {};
  const standing = Object.keys(reply.corrected).filter(
    (name) => state.values[name] === request.settings[name],
  );
  const restored = (name) => (earlier[name] !== request.settings[name] && earlier[name]) || null;
  return Object.fromEntries(
    standing.map((name) => [name, reply.corrected[name] ?? restored(name)]),
  );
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
  if (!reply.blocked) load(reply.tracks, reply.clock, request);
  update({
    controls: kept("controls", reply.controls),
    cards: kept("cards", cards),
    panels: keepSame(state.panels, reply.panels),
    notices: reply.notices.length || state.notices.length ? reply.notices : state.notices,
    complaints: reply.complaints.length ? reply.complaints : state.complaints,
    progress: reply.progress ?? null,
    blocked: !!reply.blocked,
    offline: false,
  });
}

function receive(reply) {
  if (reply.id !== flight?.id) return;
  const request = flight;
  clearTimeout(timer);
  failures = 0;
  if (request.page === state.page) show(reply, request);
  flight = null;
  if (state.values !== asked) send();
  else if (reply.progress) send(reply.progress.carry);
  else delete document.body.dataset.waiting;
}

/** Dash does not tell a component that its request has failed, so the request itself is watched. */
function watchForFailure() {
  const original = window.fetch;
  window.fetch = (url, ...options) => {
    const response = original(url, ...options);
    const request = String(url).includes("_dash-update-component") && flight;
    const failed = () => request && request === flight && fail();
    response.then(({ ok }) => ok || failed(), failed);
    return response;
  };
}

export function Wire({ reply, setProps }) {
  post = (request) => setProps({ request });
  useEffect(() => {
    watchForFailure();
    sendIfChanged();
    return subscribe(sendIfChanged);
  }, []);
  useLayoutEffect(() => void (reply && receive(reply)), [reply]);
  return null;
}
