// Renders the text and tables of components/framework/markup.py. Strings only ever become text nodes.

import { markFilledGroups } from "./controls.js";
import { blockWithTerms } from "./glossary.js";
import { lessonTag } from "./lesson.js";
import { leadingTo } from "../state/likely.js";
import {
  address,
  carriedTo,
  declared,
  isAwaited,
  isFixed,
  open,
  set,
  valuesAfter,
} from "../state/link.js";
import { isRecorded, source } from "../state/recorded.js";
import { h, state, useLayoutEffect, useStore } from "../state/store.js";
import { Swatch } from "./swatch.js";
import { Upload } from "./upload.js";

const SPECIAL = { swatch: Swatch, upload: Upload };

/** A link to another page. With `exactly`, it opens with those settings and those to `keep`. */
export function PageLink({ to, changes, exactly, keep = [], ...props }) {
  const kept = () => Object.entries(state.values).filter(([name]) => keep.includes(name));
  const values = () =>
    exactly ? { ...exactly, ...Object.fromEntries(kept()) } : carriedTo(to, changes);
  let made = {}; // The store is read far more often than its settings change.
  const href = useStore((s) => {
    if (made.from !== s.values) made = { from: s.values, href: address(to, values()) };
    return made.href;
  });
  const onClick = (event) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    open(to, values());
  };
  const ahead = leadingTo(() => [{ page: to, settings: values() }]);
  return h("a", { href, onClick, ...ahead, ...props });
}

/** The text of a setting that holds a JSON object, with some entries changed or removed. */
function merged(name, entries) {
  const all = Object.entries({ ...JSON.parse(state.values[name] || "{}"), ...entries });
  const kept = all.filter(([, value]) => value !== null);
  return kept.length ? JSON.stringify(Object.fromEntries(kept)) : null;
}

const textsOf = (changes) =>
  Object.fromEntries(
    Object.entries(changes).map(([name, change]) => [
      name,
      change instanceof Object ? merged(name, change) : change,
    ]),
  );

function act(changes) {
  // A list was made from the last reply, so using it before the next would undo a newer change.
  const outdated = ([name, change]) =>
    !(change instanceof Object) && isAwaited(name) && declared(name)?.longest;
  if (!Object.entries(changes).some(outdated)) set(textsOf(changes));
}

const choosing = (each, options) =>
  leadingTo(() => each.map((changes) => ({ settings: valuesAfter(textsOf(changes)) })), options);

/** Whether a button, link, chip or menu would lead to a reply that a static page lacks. */
function isDead([tag, { set: changes, each, to, exactly }, first]) {
  if (tag === "label" && Array.isArray(first)) return isDead(first);
  if (to) return !source.has(to, exactly ?? carriedTo(to, changes));
  return tag === "upload" || !(each ?? (changes ? [changes] : [])).every(isRecorded);
}

export function render(node) {
  if (!Array.isArray(node)) return node;
  if (source && isDead(node)) return null;
  const [tag, { set: changes, each, to, ...props }, ...content] = node;
  const children = content.map(render);
  if (to) return h(PageLink, { to, changes, ...props }, ...children);
  if (changes) {
    props[tag === "input" ? "onChange" : "onClick"] = () => act(changes);
    Object.assign(props, choosing([changes]));
    props.disabled ||= !source && Object.keys(changes).some(isFixed);
  }
  if (each) {
    props.onChange = (event) => act(each[event.target.value]);
    Object.assign(props, choosing(each, { menu: true }));
    props.disabled = !source && each.flatMap(Object.keys).some(isFixed);
  }
  return h(SPECIAL[tag] ?? lessonTag(tag) ?? tag, props, ...children);
}

export function Panel({ name, live }) {
  const content = useStore((s) => s.panels[name]);
  useStore((s) => s.recording); // It decides which buttons lead anywhere.
  useLayoutEffect(() => void (source && markFilledGroups()));
  const props = {
    className: "panel",
    "data-panel": name,
    "aria-live": live ? "polite" : undefined,
  };
  return h("div", props, ...blockWithTerms(content ?? []).map(render));
}
