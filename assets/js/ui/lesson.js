// Shows a step of components/lessons/drawer.py together with the student's own answer.

import { entryOf, isRight, readingsOf, saveAnswer, saveVisit, useWork } from "../state/answers.js";
import { toggleAnswers } from "./answers.js";
import { withTerms } from "./glossary.js";
import { Answers, Continue, List, Progress } from "./lesson-list.js";
import { isAsking, set } from "../state/link.js";
import { PageLink } from "./panel.js";
import { showStage } from "./room.js";
import { h, useEffect, useLayoutEffect, useState, useStore } from "../state/store.js";

const { createContext, Fragment, useContext } = window.React;
const Shown = createContext();
let draft = null; // a number that has been typed, and not yet entered

/** The choice that the link names, unless it was made for an earlier wording of the step. */
function linkedChoice(step, work, { lesson, part = "1", answer }) {
  if (lesson !== step.lesson || Number(part) !== step.part) return undefined;
  const madeHere = (entry) =>
    entry.lesson === lesson && entry.part === step.part && String(entry.latest?.id) === answer;
  const outdated = !madeHere(entryOf(work, step)) && Object.values(work.entries).some(madeHere);
  return outdated ? undefined : step.choices?.find(({ id }) => String(id) === answer);
}

function Step({ step, children, ...props }) {
  const work = useWork();
  const { first, latest, done } = entryOf(work, step);
  const answer = useStore((s) => linkedChoice(step, work, s.values)) ?? latest;
  useEffect(() => {
    if (step.explained && draft?.stamp === step.stamp && draft.readings.length)
      saveAnswer(step, { text: draft.text, readings: draft.readings });
    draft = null;
    saveVisit(step);
  }, [step.lesson, step.stamp, step.explained]);
  const waiting = !answer && !step.explained && step.kind !== "stop";
  return h(
    Shown.Provider,
    { value: { step, answer, first, done }, key: step.stamp },
    h("div", { className: waiting ? "lesson unanswered" : "lesson", ...props }, children),
  );
}

/** Says which answer counts, if that is not the one that is shown. */
function Counted() {
  const { step, answer, first, done } = useContext(Shown);
  if (!answer || step.kind === "goal" || answer.text === first?.text) return null;
  if (first) return h("p", { className: "hint" }, `Your first answer counts: “${first.text}”.`);
  const late = done && !step.explained;
  return late && h("p", { className: "hint" }, "You have seen the answer, so this does not count.");
}

function Choices({ step, answer }) {
  const button = (choice) => {
    const onClick = () => {
      saveAnswer(step, choice);
      set({ answer: String(choice.id) });
    };
    const props = { className: "action", "aria-pressed": choice.id === answer?.id, onClick };
    return h("button", { key: choice.id, ...props }, choice.text);
  };
  return h("div", { className: "choices" }, step.choices.map(button));
}

const margin = ({ tolerance }) => (tolerance ? `to within ${tolerance}` : "exactly");

function NumberBox({ step, answer }) {
  const [text, setText] = useState(answer?.text ?? "");
  const [refused, setRefused] = useState(false);
  const enter = (event) => {
    event.preventDefault();
    const readings = readingsOf(text);
    setRefused(!readings.length);
    if (readings.length) saveAnswer(step, { text: text.trim(), readings });
  };
  const onChange = ({ target: { value } }) => {
    draft = { stamp: step.stamp, text: value.trim(), readings: readingsOf(value) };
    setText(value);
    setRefused(false);
  };
  const box = {
    type: "text",
    value: text,
    maxLength: 40,
    autoComplete: "off",
    "aria-label": "Your answer",
    "aria-invalid": refused,
    onChange,
    // Enter also leaves the box, after which a form would not be submitted.
    onKeyDown: (event) => event.key === "Enter" && enter(event),
  };
  const [className, note] = refused
    ? ["danger", "That is not a number. Type one such as 0.25 or −3."]
    : answer?.text === text.trim()
      ? ["hint", "Saved. Press Explain to check it."]
      : ["hint", `Give the number ${margin(step)}.`];
  return h(
    "div",
    { className: "number" },
    h("input", box),
    h("button", { className: "action", onClick: enter }, "Answer"),
    h("p", { className, role: "status" }, note),
  );
}

function Goal({ step }) {
  const { status = "open", reached, labels, back } = step;
  useEffect(() => void (reached && saveAnswer(step, { text: reached })), [reached]);
  const controls = labels.map((label) => `“${label}”`).join(" and ");
  const words = {
    met: [h("strong", null, "✓ Goal met.")],
    open: [h("strong", null, "Not met yet."), ` Change ${controls}.`],
    off: [
      h("strong", null, "This does not count."),
      ` Change only ${controls}. `,
      h(PageLink, back, "Set the rest back"),
    ],
  };
  return h("p", { className: `goal ${status}`, role: "status" }, ...words[status]);
}

const QUESTIONS = { choice: Choices, number: NumberBox, goal: Goal };

function Question() {
  const shown = useContext(Shown);
  return h(Fragment, null, h(QUESTIONS[shown.step.kind], shown), h(Counted));
}

/** What to try. It could give a prediction away, so there it waits for the student's choice. */
function Try({ children }) {
  const { step, answer } = useContext(Shown);
  const waits = step.kind === "choice";
  const asking = useStore(isAsking);
  const [answeredBefore] = useState(!!answer);
  const fresh = waits && !!answer && !answeredBefore;
  useLayoutEffect(() => void (fresh && requestAnimationFrame(showStage)), [fresh]);
  if (waits && !answer) return null;
  const heading = h("h3", { className: fresh ? "newest" : undefined }, "Try it");
  // In a lesson, a phone does not show the top bar and its own button.
  const reveal = asking && h("button", { className: "action", onClick: toggleAnswers }, "Reveal");
  return h(Fragment, null, heading, h("p", null, children), reveal);
}

const strong = (text, className) => h("strong", { className }, text);

// For each kind of step, the paragraphs that compare an answer with the solution.
const OUTCOMES = {
  choice({ choices, solution }, answer, right) {
    const { text } = choices.find(({ id }) => id === solution.right);
    const why = answer && withTerms(solution.why[answer.id] ?? "");
    if (right) return [[strong("You predicted it: ", "good"), text], why && [why]];
    const chosen = answer && [strong(`You chose “${answer.text}”. `), why];
    return [chosen, [strong("The answer: "), text]];
  },
  number(step, answer, right) {
    const praise = right && strong("You worked it out. ", "good");
    const miss = step.tolerance ? `, which is more than ${step.tolerance} away` : "";
    const given = answer && [praise, `You gave ${answer.text}${right ? "" : miss}.`];
    return [given, [strong("The answer: "), step.solution.text]];
  },
  goal: ({ solution }, answer) => [
    answer && [strong("You met the goal. ", "good"), answer.text],
    [strong("One solution is shown. "), solution.text],
  ],
};

function Outcome() {
  const { step, answer } = useContext(Shown);
  const paragraphs = OUTCOMES[step.kind](step, answer, !!answer && isRight(step, answer));
  return h(
    "div",
    { className: "newest outcome" },
    ...paragraphs.filter(Boolean).map((parts) => h("p", null, ...parts)),
    h(Counted),
  );
}

/** The component for one of the drawer's own tags. */
export function lessonTag(tag) {
  if (!tag.startsWith("lesson-")) return undefined;
  const ofStep = { step: Step, question: Question, try: Try, outcome: Outcome };
  const ofList = { list: List, continue: Continue, progress: Progress, answers: Answers };
  return { ...ofStep, ...ofList }[tag.slice("lesson-".length)];
}
