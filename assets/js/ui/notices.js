// Messages above the stage: refused values, a page that cannot be drawn, progress, a lost server.

import { icon } from "./icons.js";
import { render } from "./panel.js";
import { source } from "../state/recorded.js";
import { h, update, useStore } from "../state/store.js";

const RECONNECTING = "Reconnecting to the server… Your settings are safe in the address.";

export function Notices() {
  const { notices, complaints, progress, offline, late, blocked } = {
    notices: useStore((s) => s.notices),
    complaints: useStore((s) => s.complaints),
    progress: useStore((s) => s.progress),
    offline: useStore((s) => s.offline),
    late: useStore((s) => s.late),
    blocked: useStore((s) => s.blocked),
  };
  const notice = (key, ...content) => h("div", { key, className: "notice" }, ...content);
  const dismiss = {
    className: "icon",
    "aria-label": "Dismiss",
    onClick: () => update({ complaints: [] }),
  };
  return h(
    "div",
    { className: `notices${blocked ? " blocked" : ""}` },
    h(
      "div",
      { role: "alert" },
      offline && notice("offline", h("p", null, source?.failure ?? RECONNECTING)),
      late &&
        !offline &&
        notice("late", h("p", null, "The reply is taking a while. Asking again…")),
      complaints.length > 0 &&
        notice(
          "complaints",
          h("div", null, ...complaints.map((text) => h("p", null, text))),
          h("button", dismiss, icon("close")),
        ),
      notices.map(({ text, actions }) => notice(text, h("p", null, text), ...actions.map(render))),
    ),
    progress &&
      h("progress", { value: progress.done, max: progress.total, "aria-label": "Work done" }),
  );
}
