// A card has a heading, then a plot or some text, then a caption.

import { blockWithTerms, withTerms } from "./glossary.js";
import { icon } from "./icons.js";
import { set } from "../state/link.js";
import { render } from "./panel.js";
import { plots } from "../plot/plots.js";
import { askedCard } from "./room.js";
import { h, state, useLayoutEffect, useRef, useStore } from "../state/store.js";
import { Swatch } from "./swatch.js";

export function enlarge(name) {
  set({ focus: state.values.focus === name ? null : name });
}

export const shownCards = ({ cards, values }) =>
  values.focus in cards ? [values.focus] : Object.keys(cards);

export function Card({ name, children }) {
  const card = useStore((s) => s.cards[name]);
  const focus = useStore((s) => (s.values.focus in s.cards ? s.values.focus : null));
  const asked = useStore((s) => askedCard(s) === name);
  useStore((s) => s.recording); // It decides which buttons lead anywhere.
  const body = useRef();
  const shown = card && (!focus || focus === name);
  const plotted = shown && !card.content;
  useLayoutEffect(() => {
    if (!plotted) return undefined;
    const { node } = plots[state.page][name];
    body.current.append(node);
    return () => node.remove();
  }, [plotted, name]);
  if (!shown) return null;

  const entry = (item) =>
    h("li", { key: item.label, className: item.blank && "blank" }, h(Swatch, item), item.label);
  const caption = blockWithTerms([card.caption ?? ""]).map(render);
  const label = `${focus ? "Shrink" : "Enlarge"}: ${card.title}`;
  const size = {
    className: "icon",
    "aria-label": label,
    title: label,
    onClick: () => enlarge(name),
  };
  return h(
    "section",
    {
      className: `card ${plotted ? "plotted" : "written"}${asked ? " asked" : ""}`,
      "data-card": name,
      // On a phone, small plots stand two abreast, and the card grows to hold them.
      style: card.tiles && { "--pairs": Math.ceil(card.tiles / 2) },
    },
    h(
      "header",
      { className: card.legend?.length ? "with-legend" : undefined },
      h("h2", null, withTerms(card.title)),
      h("ul", { className: "legend" }, card.legend?.map(entry)),
      children,
      h("button", size, icon(focus ? "shrink" : "enlarge")),
    ),
    plotted
      ? h("div", {
          key: "plot",
          className: "body",
          ref: body,
          role: "img",
          "aria-label": `${card.title}. ${card.summary}`,
        })
      : h(
          "div",
          { key: "text", className: "body", tabIndex: 0, role: "group", "aria-label": card.title },
          ...blockWithTerms([card.content]).map(render),
        ),
    card.room
      ? h("p", { className: "caption", "data-room": card.room }, h("span", null, ...caption))
      : card.caption && h("p", { className: "caption" }, ...caption),
  );
}
