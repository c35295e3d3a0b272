// The player's bar. Its readout changes on every frame, so that part bypasses React.

import { frameAt, readout } from "./columns.js";
import { icon } from "../ui/icons.js";
import { player, seek, step, toggle, watchPlayer } from "./player.js";
import { h, useEffect, useRef, useStore } from "../state/store.js";
import { Swatch } from "../ui/swatch.js";

const usePlayer = (select) => window.React.useSyncExternalStore(watchPlayer, () => select(player));

const lead = (p) => p.tracks[p.clock?.lead ?? 0];

/** Two lines of short items. An item that does not fit wraps out of sight whole, never in part. */
function describe(now, text) {
  const track = lead(player);
  const { time, step: steps } = track.columns;
  const stopped =
    now > time.at(-1) + 1e-9 && `stopped after ${steps.at(-1).toLocaleString("en")} updates`;
  const { frame } = frameAt(time, now);
  // A long run is thinned, and a recording may lack the numbers of the step that is paused.
  const unknown = player.stepless && !player.playing && !stopped && now - time[frame] > 1e-9;
  return [
    [text, stopped || (player.tracks.length > 1 && track.name)].filter(Boolean),
    unknown ? [] : readout(track, frame, 2),
  ];
}

/** Changing a text costs far less than styling and laying out a new element. */
function writeItems(line, items) {
  if (line.children.length !== items.length)
    line.replaceChildren(...items.map(() => document.createElement("span")));
  items.forEach((item, k) => (line.children[k].textContent = item));
}

export function Transport({ children }) {
  const playing = usePlayer((p) => p.playing);
  const end = usePlayer((p) => p.clock?.end ?? 0);
  const color = usePlayer((p) => lead(p)?.color);
  const shape = usePlayer((p) => lead(p)?.shape);
  const present = useStore((s) => "speed" in s.controls || !Object.keys(s.controls).length);
  const [scrubber, first, second] = [useRef(), useRef(), useRef()];

  useEffect(() => {
    let shown = [];
    const write = () => {
      const now = Math.floor(player.time + 1e-9);
      if (!player.clock || !scrubber.current || (now === shown[0] && lead(player) === shown[1]))
        return;
      shown = [now, lead(player)];
      const text = `${player.clock.unit} ${now.toLocaleString("en")} of ${end.toLocaleString("en")}`;
      scrubber.current.value = now;
      scrubber.current.setAttribute("aria-valuetext", text);
      scrubber.current.style.setProperty("--filled", now / end);
      describe(now, text).forEach((items, k) => writeItems([first, second][k].current, items));
    };
    write();
    return watchPlayer(write);
  }, [end, present]);

  if (!present) return null;
  const button = (label, name, onClick) =>
    h("button", { className: "icon", "aria-label": label, title: label, onClick }, icon(name));
  return h(
    "div",
    { className: "transport", role: "group", "aria-label": "Player" },
    button("Rewind", "rewind", () => seek(0)),
    button("Step back", "back", () => step(-1)),
    h(
      "button",
      { className: "play", onClick: toggle },
      icon(playing ? "pause" : "play"),
      playing ? "Pause" : "Play",
    ),
    button("Step forward", "forward", () => step(1)),
    h("input", {
      type: "range",
      ref: scrubber,
      min: 0,
      max: end,
      defaultValue: 0,
      "aria-label": "Playhead",
      onInput: (event) => seek(Number(event.target.value)),
    }),
    h(
      "div",
      { className: "readout" },
      color && h(Swatch, { color, shape }),
      h("div", null, h("p", { ref: first }), h("p", { ref: second })),
    ),
    children,
  );
}
