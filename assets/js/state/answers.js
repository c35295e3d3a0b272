// A student's answers and place in the lessons. They are kept in this browser, and never sent.
//
// An entry is saved under its lesson and the stamp of its question, so an edited question starts
// afresh. It has the `first` answer given before the explanation, which is the one that counts, and
// the `latest`. An answer is `{text}`, with the `id` of a choice or the `readings` of a number.

import { source } from "./recorded.js";
import { state, storage, update, useStore } from "./store.js";

const saved = storage("localStorage", `lessons${source?.home ?? ""}`, null);
const isObject = (value) => value instanceof Object;

function read() {
  const { entries, place } = saved.get() ?? {};
  const sound = Object.entries(entries ?? {}).filter(([, entry]) => isObject(entry));
  return { entries: Object.fromEntries(sound), place };
}

function write(work) {
  saved.set(work);
  update({ work });
}

export const useWork = () => useStore(() => (state.work ??= read()));
addEventListener("storage", () => update({ work: read() }));

const keyOf = ({ lesson, stamp }) => `${lesson} ${stamp}`;
export const entryOf = (work, step) => work.entries[keyOf(step)] ?? {};
export const clearWork = () => write({ entries: {} });

function amend(step, changes) {
  const work = read(); // Another tab may have added to it.
  const { lesson, title, part, kind, ask } = step;
  const old = entryOf(work, step);
  const entry = { ...old, lesson, title, part, kind, ask, ...changes(old) };
  write({ entries: { ...work.entries, [keyOf(step)]: entry }, place: { lesson, part } });
}

export function saveAnswer(step, answer) {
  amend(step, ({ first, done }) => ({
    latest: answer,
    first: first ?? (done ? undefined : { ...answer, time: new Date().toISOString() }),
  }));
}

/** Note that a step is being shown. Once its solution has come, that marks the first answer. */
export function saveVisit(step) {
  amend(step, ({ first, done, right }) => ({
    done: done || step.explained || step.kind === "stop",
    right: step.explained && first ? isRight(step, first) : right,
  }));
}

export const isDone = (entry) => !!(entry.done || (entry.kind === "goal" && entry.first));

/** Whether an answer to a step whose solution has come is right. A goal is saved only when met. */
export function isRight({ kind, solution, tolerance }, { id, readings = [] }) {
  if (kind === "choice") return id === solution.right;
  // The last term keeps rounding from refusing an answer that is exactly at the tolerance.
  const margin = tolerance + 1e-9 * (Math.abs(solution.value) + 1e-3);
  return kind === "goal" || readings.some((each) => Math.abs(each - solution.value) <= margin);
}

/** The numbers that typed text can mean: none, one, or two for 1,234. */
export function readingsOf(typed) {
  const text = typed
    .normalize("NFKC")
    .trim()
    .replace(/[−–—]/g, "-")
    .replace(/^([+-])\s+/, "$1")
    .replace(/(\d)[\s'’](?=\d{3}(\D|$))/g, "$1");
  const forms = [
    [/^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i, text.replace(",", ".")],
    [/^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, text.replaceAll(",", "")],
    [/^[+-]?[1-9]\d{0,2}(\.\d{3})+,\d*$/, text.replaceAll(".", "").replace(",", ".")],
  ];
  const numbers = forms.filter(([form]) => form.test(text)).map(([, plain]) => Number(plain));
  return numbers.filter(Number.isFinite);
}

/** A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first. */
function cell(value = "") {
  if (typeof value === "number") return String(value);
  const text = /^(\s*[=+\-@]|[\t\r])/.test(value) ? `'${value}` : String(value);
  return `"${text.replaceAll('"', '""')}"`;
}

function result({ kind, first, right }) {
  if (kind === "goal") return first ? "met" : "not met";
  if (!first) return "no answer";
  return right === undefined ? "not checked yet" : right ? "right" : "wrong";
}

/** The questions that have been answered or explained. */
export const handedIn = (work) =>
  Object.values(work.entries).filter(({ kind, first, done }) => kind !== "stop" && (first || done));

/** A CSV file of the answers, with the lessons in the order of these names. */
export function toCsv(work, lessons) {
  const place = ({ lesson }) => lessons.indexOf(lesson);
  const rows = handedIn(work)
    .sort((a, b) => place(a) - place(b) || a.part - b.part)
    .map((entry) => {
      const { title, part, kind, ask, first: { text, readings, time } = {} } = entry;
      const answer = readings?.length === 1 ? readings[0] : text;
      return [title, part, kind, ask, answer, result(entry), time];
    });
  const head = ["lesson", "step", "kind", "question", "first_answer", "result", "answered_at"];
  // The byte-order mark tells Excel that the file is UTF-8.
  return `\ufeff${[head, ...rows].map((row) => row.map(cell).join(",")).join("\r\n")}\r\n`;
}
