// Marks the terms of components/framework/glossary.py in text. A press on one opens its definition.

import { h, state, useLayoutEffect, useRef, useState } from "../state/store.js";

// These elements have their own use for a press, or hold the user's data or code.
const UNMARKED = new Set("a button label select summary td code pre textarea".split(" "));
const PART_OF_WORD = "\\p{L}\\p{N}_-";
const MARGIN = 8;
let index;

function buildIndex() {
  const entries = new Map();
  for (const [key, sentence] of Object.entries(state.constants.glossary)) {
    const spellings = key.split(", ");
    const entry = { term: spellings[0], sentence };
    for (const spelling of spellings) entries.set(spelling.toLowerCase(), entry);
  }
  const longestFirst = [...entries.keys()].sort((a, b) => b.length - a.length);
  const any = longestFirst.join("|").replaceAll(".", "\\.");
  // The character before a term is captured, because Safari 15 has no look-behind.
  const pattern = new RegExp(`(^|[^${PART_OF_WORD}])(${any})(s?)(?![${PART_OF_WORD}])`, "giu");
  return { entries, pattern };
}

/** A column of the user's data may be called "rank" or "loss", and then means something else. */
const isColumn = (word) => state.controls.y?.options?.some(([name]) => name === word);

/** The text, with each term marked unless `seen` already holds it. */
export function withTerms(text, seen = new Set()) {
  index ??= buildIndex();
  const parts = [];
  let done = 0;
  for (const match of text.matchAll(index.pattern)) {
    const [, before, spelling, plural] = match;
    const [entry, word] = [index.entries.get(spelling.toLowerCase()), spelling + plural];
    if (!entry || seen.has(entry) || isColumn(word)) continue;
    seen.add(entry);
    const start = match.index + before.length;
    parts.push(text.slice(done, start), h(Term, { key: entry.term, ...entry }, word));
    done = start + word.length;
  }
  // One element holds the pieces, so that a flex or grid parent still lays out a single item.
  return done ? h("span", null, ...parts, text.slice(done)) : text;
}

/** A block of markup, with the first use of each term marked. */
export function blockWithTerms(nodes) {
  const seen = new Set();
  const mark = (node) => {
    if (typeof node === "string") return withTerms(node, seen);
    if (!Array.isArray(node) || UNMARKED.has(node[0])) return node;
    return [node[0], node[1], ...node.slice(2).map(mark)];
  };
  return nodes.map(mark);
}

function Term({ term, sentence, children }) {
  const [open, setOpen] = useState(false);
  const word = useRef();
  const toggle = (event) => {
    event.preventDefault(); // A label around the term would pass the press on to its input.
    event.stopPropagation(); // Space would also start the player.
    setOpen(!open);
    if (event.detail) word.current.blur();
  };
  const props = {
    ref: word,
    className: "defined",
    role: "button",
    tabIndex: 0,
    "aria-expanded": open,
    "aria-description": sentence,
    onClick: toggle,
    onKeyDown: (event) => (event.key === "Enter" || event.key === " ") && toggle(event),
  };
  return h(
    window.React.Fragment,
    null,
    h("span", props, children),
    open && h(Definition, { term, sentence, word, setOpen }),
  );
}

/** It is placed in the body, because the side and the cards would cut it off. */
function Definition({ term, sentence, word, setOpen }) {
  const box = useRef();
  useLayoutEffect(() => {
    const place = () => {
      const { left, top, bottom } = word.current.getBoundingClientRect();
      const { offsetWidth: width, offsetHeight: height, style } = box.current;
      const fitsBelow = bottom + height + 2 * MARGIN < innerHeight;
      style.left = `${Math.max(MARGIN, Math.min(left - MARGIN, innerWidth - width - MARGIN))}px`;
      style.top = `${fitsBelow ? bottom + MARGIN : top - height - MARGIN}px`;
    };
    const leave = ({ target }) => target !== word.current && setOpen(false);
    const escape = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation(); // Esc would also shrink an enlarged plot.
      setOpen(false);
    };
    const listeners = Object.entries({
      scroll: place,
      resize: place,
      pointerdown: leave,
      focusin: leave,
      keydown: escape,
    });
    place();
    for (const [type, listener] of listeners) addEventListener(type, listener, true);
    return () => listeners.forEach(([type, listener]) => removeEventListener(type, listener, true));
  }, [word, setOpen]);
  return window.ReactDOM.createPortal(
    h("p", { ref: box, className: "definition", role: "tooltip" }, h("b", null, term), sentence),
    document.body,
  );
}
