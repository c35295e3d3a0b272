// Keyboard and clicker control.

import { enlarge } from "./card.js";
import { set } from "../state/link.js";
import { seek, step, toggle } from "../player/player.js";
import { toggleAnswers } from "./answers.js";
import { isPlotOnly, togglePlotOnly } from "./room.js";
import { state, update } from "../state/store.js";
import { switchTheme, togglePresenting } from "./theme.js";

/** A clicker turns the lesson's pages if one is open, and otherwise steps the player. */
function turn(way) {
  const link = document.querySelector(way > 0 ? ".lesson .next" : ".lesson .previous");
  const { key, list } = state.constants.lessons;
  if (isPlotOnly(state)) step(way);
  else if (link) link.click();
  else if ((state.values[key] ?? list[key]) === list[key]) step(way);
}

function enlargeCard(key) {
  const order = state.pages[state.page].cards.filter((name) => name in state.cards);
  if (order[key - 1]) enlarge(order[key - 1]);
}

// [how the keys are written, what they do, the keys, the action]
export const KEYS = [
  ["Space", "Play or pause", [" "], toggle],
  [
    "← →",
    "Step back or forward",
    ["ArrowLeft", "ArrowRight"],
    (key) => step(key === "ArrowLeft" ? -1 : 1),
  ],
  ["Home", "Rewind", ["Home"], () => seek(0)],
  [
    "Page Up, Page Down",
    "Turn the lesson, or step: what a clicker sends",
    ["PageUp", "PageDown"],
    (key) => turn(key === "PageUp" ? -1 : 1),
  ],
  ["1 to 4", "Enlarge a plot", ["1", "2", "3", "4"], enlargeCard],
  ["A", "Hide or reveal the answers", ["a", "A"], toggleAnswers],
  ["O", "Plots only", ["o", "O"], togglePlotOnly],
  ["Esc", "Show everything again", ["Escape"], () => set({ focus: null, only: null })],
  ["P", "Presenter mode", ["p", "P"], togglePresenting],
  ["T", "Light or dark", ["t", "T"], switchTheme],
  ["?", "These keys", ["?"], () => update({ dialog: "keys" })],
];

/** Whether the focused element has its own use for this key. */
function taken({ target, key }) {
  if (target.matches("input[type=text], textarea") || target.closest("dialog"))
    return !key.startsWith("Page");
  if (key === " ") return target.matches("button, summary, select, input:not([type=range])");
  if (key.startsWith("Arrow") || key === "Home")
    return target.matches("select, .table, input:not([type=checkbox])");
  return target.matches("select") && key.length === 1;
}

/** Whether the key ends the typing in a box. The box has by then applied or dropped its text. */
const leavesBox = ({ target, key }) =>
  !target.closest("dialog") &&
  ((key === "Enter" && target.matches("input[type=text]")) ||
    (key === "Escape" && target.matches("input[type=text], textarea")));

export function followKeys() {
  // A clicked button would keep the focus, and Space would then repeat it instead of playing.
  addEventListener("click", ({ target, detail }) => {
    if (detail && !target.closest("dialog")) target.closest("button, summary")?.blur();
  });
  addEventListener("keydown", (event) => {
    if (leavesBox(event) && !event.isComposing) event.target.blur();
    const entry = KEYS.find(([, , keys]) => keys.includes(event.key));
    if (!entry || event.ctrlKey || event.metaKey || event.altKey || taken(event)) return;
    event.preventDefault();
    entry[3](event.key);
  });
}
