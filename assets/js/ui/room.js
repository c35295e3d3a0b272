// The views for a room: plots with nothing around them, and the plot that a lesson asks about.

import { AnswerSwitch } from "./answers.js";
import { Control } from "./controls.js";
import { icon } from "./icons.js";
import { isAsking, isEmbedded, listed, set } from "../state/link.js";
import { player } from "../player/player.js";
import { h, state, useLayoutEffect, useStore } from "../state/store.js";
import { Swatch } from "./swatch.js";

export const isPlotOnly = (s) => s.values.only === "1" || isEmbedded(s);
export const togglePlotOnly = () => set({ only: isPlotOnly(state) ? null : "1" });

/** The card that the open lesson step speaks of. A phone shows it next to the question. */
export const askedCard = ({ panels }) => panels.lesson?.[0]?.[1]["data-plot"];

/** The stage that the open lesson step has reached, as text that differs for each. */
const lessonStage = ({ panels }) => panels.lesson?.[0]?.[1]["data-stage"];

/** Bring the newest part of a lesson into view, and on a phone the plot below it. */
export function showStage() {
  const drawer = document.querySelector(".drawer");
  const [header, newest] = ["header", ".newest"].map((part) => drawer.querySelector(part));
  drawer.scrollTop = newest ? newest.offsetTop - header.offsetHeight - 4 : 0;
  scrollTo(0, 0);
}

/** The only controls of an embedded plot. */
function Sliders() {
  const controls = useStore((s) => s.controls);
  const slider = (name) =>
    h(Control, { key: name, name, embedded: true, promoted: !!controls[name]?.promoted });
  const group = { className: "sliders", role: "group", "aria-label": "Sliders" };
  return h("div", group, listed("sliders").map(slider));
}

/** Tells the style sheets which view is on. With plots only, it replaces the top bar by a key. */
export function Room() {
  const only = useStore(isPlotOnly);
  const embedded = useStore(isEmbedded);
  const stage = useStore(lessonStage);
  const asking = useStore(isAsking);
  useStore((s) => s.answered); // Each reply may bring other tracks.
  useLayoutEffect(() => {
    document.documentElement.classList.toggle("plot-only", only);
    document.documentElement.classList.toggle("embedded", embedded);
    document.documentElement.classList.toggle("in-lesson", !!stage && !only);
    document.documentElement.classList.toggle("asking", asking);
  }, [only, embedded, stage, asking]);
  useLayoutEffect(() => void (stage && requestAnimationFrame(showStage)), [stage]);
  if (!only) return null;
  const entry = ({ name, color, shape }) =>
    h("li", { key: name }, h(Swatch, { color, shape }), name);
  const runs = player.tracks.filter((track) => track.name && track.color);
  const bar = (...tools) =>
    h(
      "header",
      { className: "plot-bar" },
      h("ul", { className: "key", "aria-label": "Colour key" }, runs.map(entry)),
      ...tools,
    );
  if (embedded) return h(window.React.Fragment, null, bar(asking && h(AnswerSwitch)), h(Sliders));
  return bar(
    h(AnswerSwitch),
    h("button", { className: "tool", onClick: togglePlotOnly }, icon("close"), "Show controls"),
  );
}
