// The list of lessons: the student's progress and place, and their answers to hand in.

import { clearWork, entryOf, handedIn, isDone, toCsv, useWork } from "../state/answers.js";
import { save } from "./export.js";
import { PageLink } from "./panel.js";
import { h, useState } from "../state/store.js";

const { createContext, useContext } = window.React;
const Lessons = createContext();

/** `steps` has, for each lesson, the stamp and the link of each step. */
export function List({ steps, children }) {
  const work = useWork();
  const withProgress = ([lesson, all]) => [
    lesson,
    all.map(({ stamp, ...link }, k) => {
      return { lesson, part: k + 1, link, done: isDone(entryOf(work, { lesson, stamp })) };
    }),
  ];
  const value = Object.fromEntries(Object.entries(steps).map(withProgress));
  return h(Lessons.Provider, { value }, h("div", { className: "lessons" }, children));
}

/** Leads to the step that the student left, or if that is done, to the next that is not. */
export function Continue({ titles }) {
  const { place } = useWork();
  const steps = Object.values(useContext(Lessons)).flat();
  const at = steps.findIndex(({ lesson, part }) => lesson === place?.lesson && part === place.part);
  const next = at >= 0 && [...steps.slice(at), ...steps].find(({ done }) => !done);
  if (!next) return null;
  return h(
    "p",
    { className: "continue" },
    h(PageLink, { className: "primary", ...next.link }, "Continue"),
    h("span", { className: "hint" }, `${titles[next.lesson]}, step ${next.part}`),
  );
}

export function Progress({ lesson }) {
  const steps = useContext(Lessons)[lesson];
  const done = steps.filter((step) => step.done).length;
  if (!done) return null;
  const finished = done === steps.length;
  return h(
    "p",
    { className: `steps-done ${finished ? "good" : "hint"}` },
    steps.map((step) => h("i", { key: step.part, className: step.done ? "done" : undefined })),
    finished ? "Finished" : `${done} of ${steps.length} steps`,
  );
}

export function Answers() {
  const work = useWork();
  const lessons = Object.keys(useContext(Lessons));
  const [confirming, setConfirming] = useState(false);
  const button = (label, onClick, props) =>
    h("button", { key: label, className: "action", onClick, ...props }, label);
  const download = () =>
    save(new Blob([toCsv(work, lessons)], { type: "text/csv" }), "descent-lab-answers.csv");
  const clear = () => {
    clearWork();
    setConfirming(false);
  };
  const offers = confirming
    ? [
        h(
          "p",
          { key: "question", role: "alert" },
          "Clear all your answers and your progress? This cannot be undone.",
        ),
        button("Keep them", () => setConfirming(false), { autoFocus: true }),
        button("Clear them", clear),
      ]
    : [
        button("Download answers", download, { disabled: !handedIn(work).length }),
        button("Clear…", () => setConfirming(true), { disabled: !work.place }),
      ];
  return [
    h(
      "p",
      { key: "note", className: "hint" },
      "Your answers stay in this browser, and are sent nowhere. The first answer to each question counts.",
    ),
    h("section", { key: "offers", className: "my-answers", "aria-label": "Your answers" }, offers),
  ];
}
