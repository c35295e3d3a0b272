// The part of Share that gives one plot as an iframe, for a course's own page.

import { plottedCards, shortTitle } from "./pictures.js";
import { declared } from "../state/link.js";
import { h, state, useState } from "../state/store.js";

const HEIGHT = { plot: 420, slider: 40 }; // pixels

function frameOf(link, title, sliders) {
  const frame = document.createElement("iframe");
  const height = HEIGHT.plot + HEIGHT.slider * sliders;
  const attributes = {
    src: link,
    title,
    width: "100%",
    height,
    style: "border: 0",
    loading: "lazy",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

/** `linkWith` adds settings to the shared link, and `Copy` shows a text with a button to copy it. */
export function Embed({ free, linkWith, Copy, local }) {
  const cards = plottedCards();
  const [card, setCard] = useState(state.values.focus);
  const [ticked, setTicked] = useState(null);
  if (!cards.length) return null;
  const focus = cards.includes(card) ? card : cards[0];
  const settingOf = (name) => ({ ...declared(name), ...state.controls[name] });
  const offered = free.filter((name) => settingOf(name).widget === "slider");
  const chosen = ticked ? offered.filter((name) => ticked.includes(name)) : offered.slice(0, 1);

  const outOfLesson = state.constants.lessons.close;
  const sliders = chosen.join(",") || null;
  const link = linkWith({ ...outOfLesson, only: "1", focus, embed: "1", sliders });
  const title = `${shortTitle(focus)}, from Descent Lab`;
  const tick = (name) => {
    const checked = chosen.includes(name);
    const onChange = () =>
      setTicked(checked ? chosen.filter((other) => other !== name) : [...chosen, name]);
    const box = h("input", { type: "checkbox", checked, onChange });
    return h("label", { key: name }, box, ` ${settingOf(name).label}`);
  };
  const menu = h(
    "select",
    { value: focus, onChange: (event) => setCard(event.target.value) },
    cards.map((name) => h("option", { key: name, value: name }, shortTitle(name))),
  );
  return h(
    "details",
    { className: "embed" },
    h("summary", null, "Embed one plot in your own page"),
    h("label", null, "Plot", menu),
    offered.length > 0 && h("fieldset", null, h("legend", null, "Sliders"), offered.map(tick)),
    h(Copy, { text: frameOf(link, title, chosen.length), label: "Embed code", noun: "embed" }),
    local
      ? h(
          "p",
          { className: "notice" },
          "Only this computer can reach this address, so others would see an empty frame.",
        )
      : location.protocol === "http:" &&
          h("p", { className: "hint" }, "This address is http, so an https page will not show it."),
  );
}
