// The bar at the top, and the switch that shows one page.

import { AnswerSwitch } from "./answers.js";
import { shownCards } from "./card.js";
import { icon } from "./icons.js";
import { followAddress, set } from "../state/link.js";
import { PageLink } from "./panel.js";
import { source } from "../state/recorded.js";
import { togglePlotOnly } from "./room.js";
import { h, state, update, useStore } from "../state/store.js";
import { switchTheme, togglePresenting } from "./theme.js";

export function Navigation() {
  const current = useStore((s) => s.page);
  if (!current) return null;
  if (source?.only) return h("nav");
  if (source) return h("nav", null, h(PageLink, { to: "/", exactly: {} }, "Front page"));
  const link = ([path, { title }]) =>
    h(
      PageLink,
      { key: path, to: path, "aria-current": path === current ? "page" : undefined },
      title,
    );
  return h("nav", { "aria-label": "Pages" }, Object.entries(state.pages).map(link));
}

export function Tools() {
  const presenting = useStore((s) => s.presenting);
  const learning = useStore((s) => s.constants.lessons?.key in s.values);
  const tool = (label, onClick, more) =>
    h("button", { className: "tool", onClick, ...more }, label);
  const sign = (label, name, onClick, more) =>
    h(
      "button",
      { className: `icon ${name}`, "aria-label": label, title: label, onClick, ...more },
      icon(name),
    );
  const lessons = () => set(state.constants.lessons[learning ? "close" : "list"]);
  return h(
    "div",
    { className: "tools" },
    h(AnswerSwitch),
    !source?.only && tool("Lessons", lessons, { "aria-expanded": learning }),
    !source && tool("Share", () => update({ dialog: "share" })),
    tool("Export", () => update({ dialog: "export" })),
    source && tool("About", () => update({ dialog: "about" })),
    sign("Presenter mode", "present", togglePresenting, { "aria-pressed": presenting }),
    sign("Plots only", "only", togglePlotOnly),
    sign("Light or dark", "theme", switchTheme),
    sign("Keys", "keys", () => update({ dialog: "keys" })),
  );
}

/** Open the page that the address names. Its reply is then fetched while Dash is still starting. */
export function openFirstPage(layout) {
  const { pages, constants } = layout.props.children.find(({ type }) => type === "Pages").props;
  const { requests_pathname_prefix: root } = JSON.parse(
    document.getElementById("_dash-config").textContent,
  );
  update({ root, constants, pages: Object.fromEntries(pages.map((page) => [page.path, page])) });
  followAddress();
}

const filledPanels = ({ panels }) => Object.keys(panels).filter((name) => panels[name]?.length);

/** The page's element lists what it holds for the style sheets, as Safari 15.0 has no :has(). */
export function Pages({ pages, children }) {
  const cards = useStore((s) => shownCards(s).join(" "));
  const panels = useStore((s) => filledPanels(s).join(" "));
  const current = useStore((s) => s.page);
  const index = pages.findIndex((page) => page.path === current);
  return h(
    "main",
    {
      key: current,
      "data-page": pages[index]?.title.toLowerCase(),
      "data-cards": cards,
      "data-count": shownCards(state).length,
      "data-panels": panels,
    },
    [children].flat()[index],
  );
}
