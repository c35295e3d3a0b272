// The dialogs that open from the top bar.

import { About } from "./about.js";
import { Export } from "./export.js";
import { icon } from "./icons.js";
import { KEYS } from "./keys.js";
import { SavePage } from "./save-page.js";
import { Share } from "./share.js";
import { h, update, useLayoutEffect, useRef, useStore } from "../state/store.js";

function Keys() {
  const row = ([keys, effect]) =>
    h("div", { key: keys }, h("dt", null, h("kbd", null, keys)), h("dd", null, effect));
  return h("dl", { className: "keys" }, KEYS.map(row));
}

const DIALOGS = {
  share: ["Share this view", Share],
  export: ["Export", Export],
  save: ["Interactive page", SavePage],
  about: ["About this page", About],
  keys: ["Keys", Keys],
};

// Safari before 15.4 treats <dialog> as a plain element, which our CSS then lays over the page.
const MODAL = "HTMLDialogElement" in window;

export function Dialogs() {
  const name = useStore((s) => s.dialog);
  const dialog = useRef();
  useLayoutEffect(() => {
    if (MODAL) dialog.current?.showModal();
    else dialog.current?.querySelector("button").focus();
  }, [name]);
  if (!name) return null;
  const [title, Content] = DIALOGS[name];
  const onClose = () => update({ dialog: null });
  const close = MODAL ? () => dialog.current.close() : onClose;
  const plain = {
    open: true,
    role: "dialog",
    className: "plain",
    onKeyDown: ({ key }) => key === "Escape" && close(),
  };
  return h(
    "dialog",
    {
      key: name, // One dialog may lead to another.
      ref: dialog,
      "aria-label": title,
      onClose,
      ...(MODAL ? {} : plain),
      onClick: (event) => event.target === dialog.current && close(),
    },
    h(
      "div",
      null,
      h(
        "header",
        null,
        h("h2", null, title),
        h("button", { className: "icon", "aria-label": "Close", onClick: close }, icon("close")),
      ),
      h(Content),
    ),
  );
}
