// The player's bar. Its readout changes on every frame, so that part bypasses React.

import { frameAt, readout } from "./columns.js";
import { icon } from "./icons.js";
import { player, seek, step, toggle, watchPlayer } from "./player.js";
import { h, useEffect, useRef, useStore } from "./store.js";
import { Swatch } from "./swatch.js";

const usePlayer = (select) => window.React.useSyncExternalStore(watchPlayer, () => select(player));

export function Transport({ children }) {
  const playing = usePlayer((p) => p.playing);
  const end = usePlayer((p) => p.clock?.end ?? 0);
  const color = usePlayer((p) => p.tracks[0]?.color);
  const shape = usePlayer((p) => p.tracks[0]?.shape);
  const present = useStore((s) => "speed" in s.controls || !Object.keys(s.controls).length);
  const [scrubber, clock, numbers] = [useRef(), useRef(), useRef()];

  useEffect(() => {
    let shown = null;
    let shownTracks = null;
    const write = () => {
      const now = Math.floor(player.time + 1e-9);
      if (!player.clock || !scrubber.current || (now === shown && player.tracks === shownTracks))
        return;
      [shown, shownTracks] = [now, player.tracks];
      const text = `${player.clock.unit} ${now.toLocaleString("en")} of ${player.clock.end.toLocaleString("en")}`;
      scrubber.current.value = now;
      scrubber.current.setAttribute("aria-valuetext", text);
      scrubber.current.style.setProperty("--filled", now / player.clock.end);
      clock.current.textContent = text;
      const [track] = player.tracks;
      numbers.current.textContent = track
        ? readout(track, frameAt(track.columns.time, now).frame, 2)
        : "";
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
      h("b", { ref: clock }),
      h("span", null, color && h(Swatch, { color, shape }), h("span", { ref: numbers })),
    ),
    children,
  );
}
