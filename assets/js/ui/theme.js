// Light or dark, and the size of type and lines. The colours themselves are in css/theme.css.

import { correct } from "../state/link.js";
import { state, storage, subscribe, update } from "../state/store.js";

const choice = storage("localStorage", "theme", null);
const presenter = storage("localStorage", "presenting", false);
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
let colors = {};

export const look = { scale: 1, version: 0 };

export function color(name) {
  return (colors[name] ??= getComputedStyle(root).getPropertyValue(`--${name}`).trim());
}

export const font = (size, weight = 500) => `${weight} ${size * look.scale}px ${color("font")}`;

/** Run `draw` with type of the usual size, in a font that slide programs have. */
export function forSlides(draw) {
  const [scale, family] = [look.scale, color("font")];
  [look.scale, colors.font] = [1, "Arial, Helvetica, sans-serif"];
  try {
    return draw();
  } finally {
    [look.scale, colors.font] = [scale, family];
  }
}

function refresh() {
  const theme = choice.get() ?? (system.matches ? "dark" : "light");
  const presenting = presenter.get();
  if (root.dataset.theme === theme && root.classList.contains("presenting") === presenting) return;
  root.dataset.theme = theme;
  root.classList.toggle("presenting", presenting);
  colors = {};
  Object.assign(look, { scale: Number(color("scale")), version: look.version + 1 });
  update({ presenting });
}

export function switchTheme() {
  const next = root.dataset.theme === "dark" ? "light" : "dark";
  choice.set(next);
  refresh();
}

function present(on) {
  presenter.set(on);
  refresh();
}

export const togglePresenting = () => present(!state.presenting);

export function followTheme() {
  system.addEventListener("change", refresh);
  // A link may switch presenter mode. The setting then leaves the address, so it is not passed on.
  subscribe(() => {
    const asked = state.values.present;
    if (asked !== "0" && asked !== "1") return;
    correct({ present: null });
    present(asked === "1");
  });
  refresh();
}

/** A copy of a scene in the current theme: colours filled in, and strokes scaled for presenter mode. */
export function themed(value, name = "") {
  if (typeof value === "string") {
    const paint = /^var\(--([\w-]+)\)$/.exec(value);
    return paint ? color(paint[1]) : value;
  }
  if (
    value === null ||
    typeof value !== "object" ||
    (["x", "y", "z"].includes(name) && Array.isArray(value))
  ) {
    return value;
  }
  if (Array.isArray(value)) return value.map((item) => themed(item, name));
  const copy = Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, themed(item, key)]),
  );
  if (name === "line" && copy.width) copy.width *= look.scale;
  return copy;
}
