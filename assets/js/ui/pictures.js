// The part of Export that saves a plot for slides.

import { chip } from "./chip.js";
import { isAsking } from "../state/link.js";
import { plots } from "../plot/plots.js";
import { h, state, useState } from "../state/store.js";

const FORMATS = {
  png: { label: "Picture (PNG)", suits: () => true },
  svg: { label: "Vector (SVG)", suits: (plot) => !plot.solid },
  gif: { label: "Animation (GIF)", suits: (plot) => plot.moving },
};

const plotOf = (name) => plots[state.page]?.[name];

/** The cards that hold a plot. */
export const plottedCards = () =>
  Object.keys(state.cards).filter((name) => !state.cards[name].content && plotOf(name));

/** A card's title, without the instruction that may follow it. */
export const shortTitle = (name) => state.cards[name].title.replace(/: (drag|click) .*/, "");

export function Pictures({ save }) {
  const [format, setFormat] = useState("png");
  const [progress, setProgress] = useState(null);
  const [message, setMessage] = useState("");
  const suited = (kind) => plottedCards().filter((name) => FORMATS[kind].suits(plotOf(name)));

  const make = async (name, withTable) => {
    if (progress) return;
    setMessage("");
    setProgress({ text: "Drawing" });
    try {
      const { fileOf } = await import("../../slides/formats.js");
      save(
        await fileOf({ name, title: shortTitle(name), format, withTable }, setProgress),
        `descent-lab-${name}.${format}`,
      );
    } catch (error) {
      setMessage(error.message);
    }
    setProgress(null);
  };
  const option = (kind) =>
    chip(kind, FORMATS[kind].label, {
      type: "radio",
      name: "format",
      checked: kind === format,
      onChange: () => setFormat(kind),
    });
  const button = (label, onClick) =>
    h("button", { key: label, className: "action", "aria-disabled": !!progress, onClick }, label);
  // A table makes all the type smaller, so it has a button of its own.
  const buttons = (name) => [
    button(shortTitle(name), () => make(name, false)),
    plotOf(name).model?.table &&
      button(`${shortTitle(name)}, with its table`, () => make(name, true)),
  ];
  const formats = Object.keys(FORMATS).filter((kind) => suited(kind).length);
  if (!formats.length) return null;
  return h(
    "section",
    { className: "pictures" },
    h("h3", null, "A plot for slides"),
    h(
      "div",
      { className: "segments", role: "radiogroup", "aria-label": "Format" },
      formats.map(option),
    ),
    suited(format).map(buttons),
    format === "gif" &&
      isAsking(state) &&
      h("p", { className: "hint" }, "The answers are hidden, so it stops where the player is now."),
    progress &&
      h("label", { className: "hint" }, h("progress", { value: progress.share }), progress.text),
    message && h("p", { role: "alert", className: "notice" }, message),
  );
}
