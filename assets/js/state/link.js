// The address holds the settings. This file keeps the two in step.

import * as entries from "./history.js";
import { isUnrecorded, placeOf, recordedValues, source } from "./recorded.js";
import { state, update } from "./store.js";

const left = {}; // each page's settings when it was last shown
let gesture = null;

/** Counts links opened, so that the player can tell one from a moved slider. */
export const opened = { count: 0, replay: true };

export const declared = (name, page = state.page) => state.pages[page].settings[name];
export const listed = (name) => (state.values[name] ?? "").split(",").filter(Boolean);
export const isAsking = ({ values }) => values.ask === "1";
export const isEmbedded = ({ values }) => values.embed === "1";
export const isFixed = (name) =>
  (isEmbedded(state) && (name === "only" || name === "focus")) ||
  isUnrecorded(name) ||
  [...listed("lock"), ...listed("hide")].some(
    (each) => each === name || each === declared(name)?.part_of,
  );

export const WHY_LOCKED =
  "This is locked by the link that you opened, to keep the class on one question.";
export const explainLock = () => update({ complaints: [WHY_LOCKED] });

/** Whether a setting has changed since the reply that the page is showing. */
export const isAwaited = (name) => state.values[name] !== state.answered[name];

/** Whether a value stays valid when others change. A list of parameters does not: its length may. */
export const isLasting = (name) => !declared(name)?.length;

export function address(page = state.page, values = state.values) {
  const { version } = state.constants;
  const text = new URLSearchParams({ [version.key]: version.value, ...values }).toString();
  const readable = text.replace(/%2C/g, ",").replace(/%3B/g, ";").replace(/%3A/g, ":");
  if (source?.address) return source.address(page, readable);
  return state.root + page.slice(1) + (Object.keys(values).length ? `#${readable}` : "");
}

function without(values, page, changed) {
  const stale = (name) => declared(name, page)?.reset_by.some((cause) => changed.includes(cause));
  const kept = Object.entries(values).filter(([name]) => !stale(name));
  return Object.fromEntries(kept);
}

export function apply(values, changes) {
  const merged = Object.entries({ ...values, ...changes });
  return Object.fromEntries(merged.filter(([, text]) => text !== null));
}

function differs(changes, name) {
  const amended = Object.keys(state.values).some((other) => declared(other)?.part_of === name);
  return (state.values[name] ?? null) !== changes[name] || amended;
}

const changedNames = (changes) =>
  Object.keys(changes).filter((name) => differs(changes, name) && !isFixed(name));

/** The recorded value that stands in for a setting's new text. */
function nearestRecorded([name, text]) {
  const values = recordedValues(name);
  return [name, values && text !== null ? (values[placeOf(values, text)] ?? null) : text];
}

/** The settings that `set(changes)` would lead to. */
export function valuesAfter(changes) {
  const names = changedNames(changes);
  const wanted = Object.fromEntries(Object.entries(changes).filter(([name]) => !isFixed(name)));
  // In a recording, Python has already applied what follows from each change.
  if (source)
    return apply(state.values, Object.fromEntries(Object.entries(wanted).map(nearestRecorded)));
  for (const name of names.filter((each) => changes[each] !== null)) {
    for (const held of declared(name)?.holds ?? []) {
      if (!(held in wanted) && state.controls[held]) wanted[held] = state.controls[held].value;
    }
    // A page may open one of a menu's options with other settings of its own.
    const brought = state.controls[name]?.brings?.[changes[name]] ?? {};
    for (const [other, text] of Object.entries(brought)) {
      if (!(other in wanted) && !isFixed(other)) wanted[other] = text;
    }
  }
  const fixed = Object.entries(state.values).filter(([name]) => isFixed(name) && isLasting(name));
  return apply(
    { ...without(state.values, state.page, names), ...Object.fromEntries(fixed) },
    wanted,
  );
}

/**
 * Change settings; null returns one to its default.
 * Calls that share a `during` token, as those of one drag do, make one entry in the history.
 */
export function set(changes, during = null) {
  const names = changedNames(changes);
  if (!names.length) {
    // A drag on a plot has no control that could look locked.
    const locked = (name) => differs(changes, name) && !declared(name)?.quiet && !source;
    if (Object.keys(changes).some(locked)) explainLock();
    return;
  }
  const loud = names.some((name) => !declared(name)?.quiet);
  // A frame shares its history with the page around it, whose Back button is not ours to fill.
  const push = loud && !isEmbedded(state) && (during === null || during !== gesture);
  if (loud) gesture = during;
  const values = valuesAfter(changes);
  update(loud ? { values, complaints: [] } : { values });
  if (push) entries.push(address());
  else entries.replaceSoon(address());
}

/** Take the server's corrections to a link. */
export function correct(changes) {
  update({ values: apply(state.values, changes) });
  entries.replace(address());
}

function show(page, values, replay) {
  if (state.page) left[state.page] = state.values;
  gesture = null;
  Object.assign(opened, { count: opened.count + 1, replay: replay || page !== state.page });
  const blank = page === state.page ? {} : { controls: {}, cards: {}, panels: {}, notices: [] };
  document.title = `${state.pages[page].title} · Descent Lab`;
  update({ ...blank, page, values, complaints: [], progress: null, dialog: null });
}

/** The settings that `page` opens with: its own as they were left, and the shared ones from here. */
export function carriedTo(page, changes = {}) {
  const shared = (name) => declared(name, page)?.shared;
  const pick = (values, wanted) =>
    Object.entries(values).filter(([name]) => !!shared(name) === wanted);
  const before = (page === state.page ? state.values : left[page]) ?? {};
  const here = state.values;
  const changed = Object.keys({ ...before, ...here }).filter(
    (name) => shared(name) && before[name] !== here[name],
  );
  const own = without(Object.fromEntries(pick(before, false)), page, changed);
  const carried = { ...own, ...Object.fromEntries(pick(here, true)) };
  const differing = Object.keys(changes).filter(
    (name) => (carried[name] ?? null) !== changes[name],
  );
  return apply(without(carried, page, differing), changes);
}

/** Show a page with exactly these settings. */
export function open(page, values) {
  show(page, values, true);
  entries.push(address());
}

/** A site may open other settings than a link names, and then corrects the address. */
function showRecorded({ page, values, complaint }) {
  show(page, values, false);
  if (complaint) update({ complaints: [complaint] });
  if (complaint !== undefined) entries.replace(address());
}

function readAddress() {
  entries.cancel();
  const path = "/" + location.pathname.slice(state.root.length).replace(/\/$/, "");
  const values = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { version } = state.constants;
  if (values[version.key] === version.value) delete values[version.key];
  if (source) return showRecorded(source.read(values));
  show(path in state.pages ? path : "/", values, false);
  if (!(path in state.pages))
    update({ complaints: ["There is no page at this address, so this is Descent."] });
}

export function followAddress() {
  if (source?.only) return show(source.only.page, source.only.settings, false);
  readAddress();
  return addEventListener("popstate", readAddress);
}
