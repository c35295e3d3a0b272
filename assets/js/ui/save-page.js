// Export's "Interactive page". components/static/page.py is the other end.

import { chip } from "./chip.js";
import { positionsOf } from "./about.js";
import { save } from "./export.js";
import { isFixed } from "../state/link.js";
import { post } from "../state/request.js";
import { h, state, useEffect, useRef, useState } from "../state/store.js";

const MOST_FREE = 3;

const ask = async (route, body) => (await post(route, body)).json();
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

/** The first slider on the page, which is the one that it asks the visitor to move. */
function firstSlider() {
  const sliders = [...document.querySelectorAll(".dock > .slider-control")];
  const names = sliders.map(({ dataset }) => dataset.setting).filter((name) => !isFixed(name));
  return names.slice(0, 1);
}

export function SavePage() {
  const [free, setFree] = useState(firstSlider);
  const [controls, setControls] = useState([]);
  const [offer, setOffer] = useState(null);
  const [progress, setProgress] = useState(null);
  const [message, setMessage] = useState({});
  const task = useRef(null); // Replacing it abandons the work under way.

  async function attempt(work) {
    const own = (task.current = {});
    const isWanted = () => task.current === own;
    setMessage({});
    await work(isWanted).catch((error) => isWanted() && setMessage({ fault: error.message }));
    if (isWanted()) setProgress(null);
  }

  useEffect(() => {
    const { page, values: settings } = state;
    setOffer(null);
    attempt(async (isWanted) => {
      if (!controls.length) setControls(await ask("save/controls", { page, settings }));
      const offered = await ask("save/offer", { page, settings, free });
      if (isWanted()) setOffer(offered);
    });
    return () => (task.current = null);
  }, [free]);

  async function make(isWanted) {
    const texts = [];
    let piece = { job: offer.job };
    setProgress({ value: 0 });
    while (piece.job) {
      piece = await ask("save/piece", piece.job);
      if (!isWanted()) return;
      texts.splice(piece.place, Infinity, piece.text);
      setProgress({ value: piece.done, max: piece.total });
    }
    const file = new Blob(texts, { type: "text/html" });
    save(file, `descent-lab-${state.pages[state.page].title.toLowerCase()}.html`);
    setMessage({ done: `Saved ${megabytes(file.size)}. ${positionsOf(piece.free)}` });
  }

  const option = ([name, label]) => {
    const checked = free.includes(name);
    const disabled = !!progress || (!checked && free.length >= MOST_FREE);
    const onChange = () =>
      setFree(checked ? free.filter((each) => each !== name) : [...free, name]);
    return chip(name, label, { type: "checkbox", checked, disabled, onChange });
  };
  const stop = () => {
    task.current = null;
    setProgress(null);
  };
  const size = offer
    ? `About ${megabytes(offer.size)}. ${positionsOf(offer.job.free)}`
    : "Working out the size…";
  return h(
    "div",
    { className: "save-page" },
    h(
      "p",
      null,
      "One HTML file that plays this view without a server. Choose up to three controls to leave free. The others are put away.",
    ),
    h(
      "div",
      { className: "checks", role: "group", "aria-label": "Free controls" },
      controls.filter(([name]) => !isFixed(name)).map(option),
    ),
    offer?.upload &&
      h(
        "p",
        { className: "caution" },
        "Your uploaded data goes with the file, for anyone who opens it to read.",
      ),
    message.fault
      ? h("p", { role: "alert", className: "notice" }, message.fault)
      : h("p", { role: "status" }, message.done ?? size),
    h(
      "div",
      { className: "actions" },
      progress
        ? h("button", { className: "action", onClick: stop }, "Stop")
        : h(
            "button",
            { className: "primary", disabled: !offer, onClick: () => attempt(make) },
            "Save the page",
          ),
      progress && h("progress", { ...progress, "aria-label": "Saving" }),
    ),
  );
}
