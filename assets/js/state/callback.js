// Sends the settings to the Dash callback and passes the reply to the plots, player and controls.
// One request is in flight at a time. Changes made meanwhile go out together in the next one.
// Settings whose reply is kept are shown at once, whatever is in flight.
//
// The request goes to the callback's `api_endpoint`, and not through Dash's renderer, which is
// slower (see benchmarks/bypasses.py) and would not let a lost request be sent again.

import { askSoon, isOnItsWay, seen, spend, watchKept } from "./ahead.js";
import { complete, isPartial, keep, keysOf, recall } from "./kept.js";
import { correct, declared, opened } from "./link.js";
import { isDragging } from "./pace.js";
import { load } from "../player/player.js";
import { drawnFigures, haste, showPlots } from "../plot/plots.js";
import { recordedReply, source } from "./recorded.js";
import { post, read } from "./request.js";
import { keepSame, state, subscribe, update } from "./store.js";

const REST_MS = 50; // between looks at whether a drag has come to rest
const NOTHING = {
  blocked: true,
  cards: {},
  controls: {},
  panels: {},
  corrected: {},
  complaints: [],
};
let busy = false;
let asked = null; // the settings last sent, or last shown from a kept reply
let unanswered = false; // whether the page has yet to show a reply to `asked`
let keptShown = 0; // counts the kept replies shown, which replies in flight are older than
let accepted = { link: -1, values: {} }; // the last settings that the server accepted
let failures = 0;
let frame = null; // the request for a frame in which to show a kept reply
let following;
let mending = null; // a timer that runs while the reply on show is partial

const currentRequest = () => ({
  page: state.page,
  settings: state.values,
  seen: seen.get(),
  link: opened.count,
});

/**
 * Fetch a reply and keep it. components/framework/messages.py describes both objects.
 * A failure is thrown as `post` throws it.
 */
async function fetchReply({ page, settings, seen }, carry) {
  const figures = drawnFigures(page);
  const request = {
    page,
    settings,
    have: keysOf(figures),
    seen,
    carry,
    ...haste(page, isDragging()),
  };
  const response = await post("api/view", { request }, () => update({ late: true }));
  const header = (name) => response.headers.get(name);
  const { content: reply, bytes, ...about } = read(await response.text(), header);
  spend(bytes);
  complete(reply, figures);
  keep(request, reply, about);
  return reply;
}

async function send(carry = null) {
  asked = state.values;
  busy = unanswered = true;
  document.body.dataset.waiting = "reply";
  const [request, before] = [currentRequest(), keptShown];
  let reply;
  try {
    reply = await (source ? recordedReply(request) : fetchReply(request, carry));
  } catch (error) {
    if (!error.refused) return retry(carry);
    reply = { ...NOTHING, notices: [{ text: error.message, actions: [] }] };
  }
  failures = 0;
  const newest = before === keptShown;
  try {
    if (state.offline || state.late) update({ offline: false, late: false });
    if (newest && request.page === state.page) show(reply, request);
  } finally {
    busy = unanswered = false;
  }
  if (newest && reply.progress && state.values === asked) return send(reply.progress.carry);
  follow();
  askSoon();
}

function retry(carry) {
  update({ offline: true });
  const [delay, failed] = [window.retryDelay(failures++), asked];
  setTimeout(() => send(state.values === failed ? carry : null), delay);
}

function showKept(reply, request) {
  asked = state.values;
  unanswered = false;
  keptShown++;
  show(reply, request);
}

/** A slow page hears of several moves before a frame, and only the last of them would be seen. */
function followInFrame() {
  frame ??= requestAnimationFrame(() => {
    frame = null;
    follow(true);
  });
}

/** Bring the page up to date with the settings: from a kept reply, or else from the server. */
function follow(inFrame = false) {
  if (!state.page) return;
  if (state.values !== asked || unanswered) {
    const request = currentRequest();
    const reply = recall(request);
    if (reply) {
      // A single key is shown at once, since the wait for the frame is long enough to paint in.
      if (inFrame || !(frame || isDragging())) showKept(reply, request);
      if (!inFrame) followInFrame();
    } else if (isDragging() && isOnItsWay(request)) {
      followSoon(); // A second request for this stop would only hold up the stops after it.
    } else if (!busy) send();
    if (!isDragging()) askSoon(); // Each move of a drag asks for itself.
  }
  const awaited = state.values !== asked || unanswered;
  if (awaited || mending) document.body.dataset.waiting = awaited ? "reply" : "rest";
  else delete document.body.dataset.waiting;
}

function followSoon() {
  clearTimeout(following);
  following = setTimeout(follow, REST_MS);
}

/** Once the drag rests, ask for what its reply lacks. */
function mend() {
  if (busy || isDragging()) mending = setTimeout(mend, REST_MS);
  else send();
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
  const known = seen.get();
  if (reply.saw && !known.includes(reply.saw)) seen.set([...known, reply.saw].slice(-200));
  // A blocked page keeps what it showed, so that the control at fault can still be reached.
  const kept = (part, fresh) =>
    keepSame(state[part], reply.blocked ? { ...state[part], ...fresh } : fresh);
  const cards = showPlots(request, reply.cards, !!mending && request.settings === state.answered);
  clearTimeout(mending);
  mending = isPartial(reply) ? setTimeout(mend) : null;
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
  // The microtask lets a change reach the address before its reply is shown.
  subscribe(() => queueMicrotask(follow));
  if (!source) watchKept();
}
