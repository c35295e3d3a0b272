// A link to this view, as text and as a QR code, with some controls locked or hidden if wanted.

import { Embed } from "./embed.js";
import { address, apply, declared, isAsking, isFixed, isLasting } from "../state/link.js";
import { player } from "../player/player.js";
import { post, withoutAnswer } from "../state/request.js";
import { h, state, storage, useEffect, useRef, useState } from "../state/store.js";

const LOCAL = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

const remembered = storage("sessionStorage", "limits", {}); // page -> setting -> "lock" or "hide"

/** The controls that a link can limit, in the order of the page. Those with no box come last. */
function limitable() {
  const placed = [...document.querySelectorAll("[data-setting]")].map((box) => box.dataset.setting);
  return [...new Set([...placed, ...Object.keys(state.controls)])].filter(
    (name) => name in state.controls && declared(name).limitable && !isFixed(name),
  );
}

function sharedValues(at, only, asking, limits) {
  const values = { ...withoutAnswer(state.values), ask: "1" };
  if (!asking) delete values.ask;
  if (only) values.only = "1";
  if (at !== null) values.at = at;
  for (const kind of ["lock", "hide"]) {
    const names = limitable().filter((name) => limits[name] === kind);
    // A page's defaults follow its other settings, so what is fixed is written out.
    const following = names.filter((name) => isLasting(name) && !declared(name).shared);
    for (const name of following.flatMap((each) => [each, ...declared(each).holds])) {
      if (name in state.controls) values[name] ??= state.controls[name].value;
    }
    if (names.length) values[kind] = [values[kind], ...names].filter(Boolean).join(",");
  }
  return values;
}

function Copy({ text, label, noun }) {
  const [copied, setCopied] = useState(null);
  const box = useRef();
  const onClick = () => {
    box.current.select();
    // The newer clipboard interface is withheld from plain http, which a classroom's network uses.
    if (document.execCommand("copy")) setCopied(text);
  };
  return h(
    "div",
    { className: "copy" },
    h("input", { type: "text", ref: box, readOnly: true, value: text, "aria-label": label }),
    h("button", { className: "action", onClick }, copied === text ? "Copied" : `Copy ${noun}`),
  );
}

function useCode(link) {
  const [code, setCode] = useState({});
  useEffect(() => {
    let current = true;
    post("qr", { link })
      .then((response) => response.json())
      .catch((error) => ({ message: error.message }))
      .then((reply) => current && setCode(reply));
    return () => void (current = false);
  }, [link]);
  return code;
}

export function Share() {
  const [playhead] = useState(player.clock ? String(Math.floor(player.time + 1e-9)) : null);
  const [paused, setPaused] = useState(playhead !== null && player.time < player.clock.end);
  const [only, setOnly] = useState(false);
  const [asking, setAsking] = useState(isAsking(state));
  const [limits, setLimits] = useState(remembered.get()[state.page] ?? {});
  const [limited] = useState(limitable().some((name) => limits[name]));
  useEffect(() => remembered.set({ ...remembered.get(), [state.page]: limits }), [limits]);
  const values = sharedValues(paused ? playhead : null, only, asking, limits);
  const linkWith = (changes) => location.origin + address(state.page, apply(values, changes));
  const link = linkWith({});
  const code = useCode(link);
  const local = LOCAL.test(location.hostname);

  const limit = (name) => {
    const label = state.controls[name].label ?? declared(name).label;
    const onChange = (event) => setLimits({ ...limits, [name]: event.target.value });
    const choices = [
      ["", "Free"],
      ["lock", "Locked"],
      ["hide", "Hidden"],
    ].map(([value, text]) => h("option", { value }, text));
    return h(
      "label",
      { key: name },
      label,
      h("select", { value: limits[name] ?? "", onChange }, ...choices),
    );
  };
  const lockAll = () =>
    setLimits(Object.fromEntries(limitable().map((name) => [name, limits[name] || "lock"])));
  const action = (label, onClick) => h("button", { className: "action", onClick }, label);
  const bare = { type: "checkbox", checked: only, onChange: () => setOnly(!only) };
  const hide = { type: "checkbox", checked: asking, onChange: () => setAsking(!asking) };
  const pause = { type: "checkbox", checked: paused, onChange: () => setPaused(!paused) };
  return h(
    "div",
    { className: "share" },
    h(Copy, { text: link, label: "Link", noun: "link" }),
    playhead !== null &&
      !("at" in state.values) &&
      h("label", null, h("input", pause), ` Open paused at ${player.clock.unit} ${playhead}`),
    h("label", null, h("input", bare), " Open with plots only"),
    h("label", null, h("input", hide), " Open with the answers hidden"),
    local &&
      h(
        "p",
        { className: "notice" },
        "This address works on this computer only. For a room, start with descent-lab --host 0.0.0.0 and open the network address that it prints.",
      ),
    h(Embed, { free: limitable().filter((name) => !limits[name]), linkWith, Copy, local }),
    code.image
      ? h("img", { src: code.image, alt: "QR code of the link" })
      : h("p", { className: "hint" }, code.message),
    h(
      "details",
      { open: limited },
      h("summary", null, "Lock or hide controls in the link"),
      h(
        "p",
        { className: "hint" },
        "This keeps a class on topic. It is no safeguard: anyone can edit a link.",
      ),
      h(
        "div",
        { className: "actions all" },
        action("Lock all", lockAll),
        action("Free all", () => setLimits({})),
      ),
      h("div", { className: "limits" }, limitable().map(limit)),
    ),
  );
}
