// The control for each kind of setting, built from the browser's own inputs.

import { leave } from "../state/ahead.js";
import { chip } from "./chip.js";
import { withTerms } from "./glossary.js";
import { icon } from "./icons.js";
import { approach, changing } from "../state/likely.js";
import { declared, explainLock, isEmbedded, listed, set, WHY_LOCKED } from "../state/link.js";
import { isUnrecorded, recordedValues, source } from "../state/recorded.js";
import { stopsOf } from "./stops.js";
import { h, state, useLayoutEffect, useRef, useState, useStore } from "../state/store.js";

const MOST_MOVED = 50; // stops that are counted in one move

/** A text box that applies its text on Enter, or when it loses the focus. */
function Typed({ setting, value, named }) {
  const [draft, setDraft] = useState(null);
  const commit = () => {
    if (draft !== null && draft !== value) set({ [setting.name]: draft.trim() || null });
    setDraft(null);
  };
  return h("input", {
    type: "text",
    value: draft ?? value,
    inputMode: setting.whole ? "numeric" : undefined,
    autoComplete: "off",
    autoCapitalize: "off",
    spellCheck: false,
    onChange: (event) => setDraft(event.target.value),
    onBlur: commit,
    onKeyDown: ({ key }) => (key === "Enter" ? commit() : key === "Escape" && setDraft(null)),
    ...named,
  });
}

function Slider({ setting, value, named }) {
  const gesture = useRef({});
  const { name, log, whole, mark } = setting;
  const stops = recordedValues(name)?.map(Number) ?? setting.stops;
  const ends = stops && [stops[0], stops.at(-1)];
  const [low, high] = ends ?? setting.span ?? [setting.low, setting.high];
  const position = log ? Math.log10 : Number;
  const [min, max] = [position(low), position(high)];
  const number = Math.max(low, Math.min(high, Number(value) || low));
  const share = (at) => (max > min ? (position(at) - min) / (max - min) : 1);
  const { nearest, beside } = stopsOf({ ...setting, low, high, stops });
  // The page's own value is that of its last reply, which quick keys can be ahead of.
  const chosen = () => Math.max(low, Math.min(high, Number(state.values[name] ?? value) || low));
  const choose = (next) => {
    const way = Math.sign(next - chosen());
    let moved = 0;
    for (let at = chosen(); way * (next - at) > 0 && moved < MOST_MOVED; moved++)
      at = beside(at, way);
    set({ [name]: String(next) }, gesture.current);
    if (moved) approach(name, beside, way * moved);
  };
  const slide = (event) => {
    const at = Number(event.target.value);
    choose(Math.min(high, nearest(log ? 10 ** at : at)));
  };
  // The browser's own keys take equal steps, which would miss the stops of a log scale.
  const nudge = (event) => {
    const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!way || !(log || stops)) return;
    event.preventDefault();
    choose(beside(chosen(), way) ?? chosen());
  };
  const near = () => approach(name, beside);
  return h(
    "div",
    { className: "slide" },
    h("input", {
      type: "range",
      min,
      max,
      step: log || stops ? "any" : whole ? 1 : setting.step,
      value: position(number),
      style: { "--filled": share(number) },
      "aria-valuetext": value,
      onChange: slide,
      onKeyDown: nudge,
      onPointerDown: () => {
        gesture.current = {};
        near();
      },
      onPointerEnter: near,
      onPointerLeave: ({ target }) => target !== document.activeElement && leave(name),
      onFocus: near,
      onBlur: () => {
        gesture.current = {};
        leave(name);
      },
      ...named,
    }),
    mark &&
      h("div", { className: "mark", style: { "--at": share(mark[0]) } }, h("span", null, mark[1])),
  );
}

function Select({ setting, value, named }) {
  const entry = ([text, label]) => h("option", { key: text, value: text }, label);
  const groups = [...new Set(setting.options.map((option) => option[2]))].flatMap((group) => {
    const entries = setting.options.filter((option) => option[2] === group).map(entry);
    return group ? [h("optgroup", { key: group, label: group }, entries)] : entries;
  });
  const texts = setting.options.map(([text]) => text);
  const gap = (text) => Math.abs(texts.indexOf(text) - texts.indexOf(value));
  const others = texts.filter(gap).sort((a, b) => gap(a) - gap(b));
  const change = (text) => ({ [setting.name]: text });
  const onChange = (event) => set(change(event.target.value));
  const ahead = changing(others.map(change), { menu: true });
  return h("select", { value, onChange, ...ahead, ...named }, groups);
}

function Chips({ setting, value, named }) {
  const several = setting.widget === "checks";
  const chosen = several ? value.split(",").filter(Boolean) : [value];
  const toggled = (text) =>
    chosen.includes(text) ? chosen.filter((other) => other !== text) : [...chosen, text];
  const change = (text) => ({ [setting.name]: several ? toggled(text).join(",") : text });
  const option = ([text, label]) => {
    const input = {
      type: several ? "checkbox" : "radio",
      name: setting.name,
      checked: chosen.includes(text),
      disabled: named.disabled,
      onChange: () => set(change(text)),
    };
    return chip(text, label, input, changing(several || text !== value ? [change(text)] : []));
  };
  const group = {
    className: setting.widget,
    role: several ? "group" : "radiogroup",
    "aria-label": setting.label,
  };
  return h("div", group, setting.options.map(option));
}

function Switch({ setting, value, named }) {
  const onChange = (event) => set({ [setting.name]: event.target.checked ? "1" : "0" });
  return h("input", { type: "checkbox", checked: value === "1", onChange, ...named });
}

const WIDGETS = {
  slider: Slider,
  text: Typed,
  count: Typed,
  select: Select,
  segments: Chips,
  checks: Chips,
  switch: Switch,
};

/** A heading is shown only while there is a control under it. Safari 15.0 has no :has(). */
export function markFilledGroups() {
  // On a static page, a step may be done with buttons alone.
  const usable = source ? ".control, .panel :is(button, input, select)" : ".control";
  for (const group of document.querySelectorAll(".more, .group, .bar, .dock"))
    group.toggleAttribute("data-filled", !!group.querySelector(usable));
  // A static page has so few controls that none is folded away.
  if (source) document.querySelector(".more")?.setAttribute("open", "");
}

/** A touch screen shows no tooltip, so a press on anything that is locked gives the reason. */
export function followLocks() {
  addEventListener("pointerup", ({ target }) => {
    // A main button, or one with a tooltip, is disabled for a reason of its own.
    const pressed = target.closest?.(".control, .chip, select, button:not([title], .primary)");
    const locked = pressed?.matches(":disabled") || pressed?.querySelector(":disabled");
    if (locked && "lock" in state.values) explainLock();
  });
}

export function Control({ name, bare, promoted = false, embedded = false, children }) {
  const live = useStore((s) => s.controls[name]);
  const chosen = useStore((s) => s.values[name]);
  const hidden = useStore(
    (s) => listed("hide").includes(name) || isUnrecorded(name) || isEmbedded(s) !== embedded,
  );
  const disabled = useStore(() => listed("lock").includes(name));
  const recorded = useStore(() => recordedValues(name));
  const shown = !!live && !hidden && !!live.promoted === promoted;
  useLayoutEffect(markFilledGroups, [shown]);
  if (!shown) return null;
  const setting = { ...declared(name), ...live };
  if (recorded && setting.widget !== "checks")
    setting.options = setting.options?.filter(([text]) => recorded.includes(text));
  const { widget, label } = setting;
  const help = disabled ? WHY_LOCKED : setting.help;
  const value = live.shown ?? chosen ?? live.value;
  // A switch's label is pressed to toggle it, and a bare one cannot be seen.
  const text = bare || widget === "switch" ? label : withTerms(label);
  const id = `control-${name}`;
  const part = (Widget, named) => h(Widget, { setting, value, named: { disabled, ...named } });
  return h(
    "div",
    {
      className: `control ${widget}-control${bare ? " bare" : ""}${window.React.Children.count(children) ? " with-panel" : ""}`,
      "data-setting": name,
      title: help || undefined,
      ...(widget === "switch" && changing([{ [name]: value === "1" ? "0" : "1" }])),
    },
    h("label", { htmlFor: id }, text, disabled && icon("lock")),
    children,
    widget === "slider" && part(Typed, { "aria-label": `${label}, typed` }),
    part(WIDGETS[widget], { id, "aria-description": help || undefined }),
  );
}
