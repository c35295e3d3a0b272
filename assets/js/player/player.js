// The clock. Python computes whole runs; this only decides which moment of them is shown.

import { approach } from "../state/likely.js";
import { unpack } from "./columns.js";
import { isAsking, opened, set } from "../state/link.js";
import { state, subscribe } from "../state/store.js";

export const player = { tracks: [], clock: null, time: 0, playing: false, stepless: false };

const watchers = new Set();
let link = -1;
let lastTick = null;

export function watchPlayer(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

function moveTo(time, playing) {
  Object.assign(player, { time: Math.max(0, Math.min(player.clock?.end ?? 0, time)), playing });
  if (!playing) lastTick = null;
  // A run that waits at its start explains its first step, which is out of date once it has moved.
  const unexplained = player.stepless || !("at" in state.values);
  document.body.classList.toggle("under-way", player.time > 0 && unexplained);
  for (const watcher of watchers) watcher();
}

/** Called once for each frame of the display. */
export function tick(now) {
  if (!player.playing) return;
  const { end, seconds } = player.clock;
  const elapsed = Math.min(now - (lastTick ?? now), 100) / 1000;
  lastTick = now;
  // The clock starts slowly, because a long run does most of its moving in its first steps.
  const ease =
    end > 30 && !player.clock.even ? Math.max(0.02, 2 * Math.sqrt(player.time / end)) : 1;
  const speed = Number(state.controls.speed?.value ?? 1);
  const time = player.time + (elapsed * speed * ease * end) / seconds;
  // With no step in its link, a run that waits is at its start. So it pauses when it ends.
  if (time >= end && player.clock.waits) seek(end);
  else moveTo(time, time < end);
}

/** Drop a page's runs when it is left, so that no key acts on them while the next page loads. */
export function followPage() {
  let page = null;
  subscribe(() => {
    if (page !== (page = state.page)) load();
  });
}

export function load({ tracks, clock, controls, stepless = false } = {}, request) {
  const before = player.clock;
  Object.assign(player, { clock: clock ?? null, stepless });
  player.tracks = unpack(tracks ?? []);
  for (const { columns } of player.tracks) columns.time ??= columns.step;
  if (!clock) return moveTo(0, false);
  const linked = link !== request.link;
  link = request.link;
  const restarted = clock.waits && before?.waits !== clock.waits;
  if ("at" in state.values) {
    if (restarted && !linked && before?.waits) return seek(0);
    // Go to the step that the reply describes, unless the playhead has moved since the request.
    const moved = state.values.at !== request.settings.at;
    return moveTo(moved ? player.time : Number(controls.at.value), false);
  }
  if (clock.waits) {
    const again = restarted || (linked && opened.replay);
    const time = player.time >= before?.end ? clock.end : player.time;
    return again ? moveTo(0, false) : moveTo(time, player.playing);
  }
  // Playing would give hidden answers away. A lesson's own links say where it pauses.
  const waits = isAsking(state) && !(state.constants.lessons.key in state.values);
  if (!before || before.story !== clock.story || (linked && opened.replay)) {
    if (waits) return moveTo(0, false);
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    return moveTo(still ? clock.end : 0, !still);
  }
  const ended = player.time >= before.end;
  return moveTo(ended ? clock.end : player.time, !ended && (player.playing || !waits));
}

function stepBeside(time, way) {
  const next = time + way;
  return "at" in state.values && next >= 0 && next <= player.clock?.end ? next : undefined;
}

/** Pause at a whole step. The server then sends that step's exact numbers. */
export function seek(time, way = 0) {
  if (!player.clock) return;
  moveTo(Math.floor(time + 1e-9), false);
  set({ at: String(player.time) });
  approach("at", stepBeside, way);
}

export function step(by) {
  seek(Math.floor(player.time + 1e-9) + by, Math.sign(by));
}

export function toggle() {
  if (!player.clock) return;
  if (player.playing) return seek(player.time);
  moveTo(player.time >= player.clock.end ? 0 : player.time, true);
  set({ at: null });
}
