// Ask, then reveal. The server leaves the answers out while the link says ask=1.

import { icon } from "./icons.js";
import { isAsking, set } from "../state/link.js";
import { isUnrecorded } from "../state/recorded.js";
import { h, state, useStore } from "../state/store.js";

export const toggleAnswers = () => set({ ask: isAsking(state) ? null : "1" });

/** One button in both states, so that it keeps the keyboard's focus. */
export function AnswerSwitch() {
  const asking = useStore(isAsking);
  const fixed = useStore(() => isUnrecorded("ask"));
  if (fixed && !asking) return null;
  const label = asking ? "Reveal the answers" : "Hide the answers";
  const button = {
    className: "icon",
    "aria-label": label,
    title: `${label} (A)`,
    onClick: toggleAnswers,
  };
  return h(
    "div",
    { className: "answers" },
    h("span", { role: "status" }, asking && "Answers hidden"),
    !fixed &&
      h("button", button, icon(asking ? "hidden" : "shown"), asking && h("b", null, "Reveal")),
  );
}
