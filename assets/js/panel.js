// Renders the text and tables of components/markup.py. Strings only ever become text nodes.

import { address, carriedTo, isFixed, open, set } from "./link.js";
import { h, useStore } from "./store.js";
import { Swatch } from "./swatch.js";
import { Upload } from "./upload.js";

const SPECIAL = { swatch: Swatch, upload: Upload };

/** A link to another page. With `exactly`, it opens with those settings and no others. */
export function PageLink({ to, changes, exactly, ...props }) {
  const values = () => exactly ?? carriedTo(to, changes);
  const href = useStore(() => address(to, values()));
  const onClick = (event) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    open(to, values());
  };
  return h("a", { href, onClick, ...props });
}

export function render(node) {
  if (!Array.isArray(node)) return node;
  const [tag, { set: changes, each, to, ...props }, ...content] = node;
  const children = content.map(render);
  if (to) return h(PageLink, { to, changes, ...props }, ...children);
  if (changes) {
    props[tag === "input" ? "onChange" : "onClick"] = () => set(changes);
    props.disabled ||= Object.keys(changes).some(isFixed);
  }
  if (each) props.onChange = (event) => set(each[event.target.value]);
  return h(SPECIAL[tag] ?? tag, props, ...children);
}

export function Panel({ name, live }) {
  const content = useStore((s) => s.panels[name]);
  const props = {
    className: "panel",
    "data-panel": name,
    "aria-live": live ? "polite" : undefined,
  };
  return h("div", props, ...(content ?? []).map(render));
}
