// What the mouse and fingers do on a plot: hover, place a start, pick a value, edit points.

import { frameAt, readout } from "../player/columns.js";
import { isAwaited, set } from "../state/link.js";
import { PlotCanvas } from "./canvas.js";
import { player } from "../player/player.js";
import { Plot } from "./plot.js";
import { stopsOf } from "../ui/stops.js";
import { state } from "../state/store.js";

const REACH = 14; // pixels
const UPRIGHT = ["points", "line"]; // In these modes a finger drags up and down, and does not scroll.

function nearest(plot, columns, count, [x, y]) {
  const canvas = new PlotCanvas(null, plot.projection);
  let best = { distance: REACH, row: -1 };
  canvas.places(columns, count).forEach((place, row) => {
    const [px, py] = canvas.pixel(place);
    const distance = Math.hypot(px - x, py - y);
    if (canvas.inside(place) && distance < best.distance) best = { distance, row };
  });
  return best;
}

function describe(plot, at) {
  const found = plot.marks.flatMap((mark) => {
    if (mark.hover) {
      const { distance, row } = nearest(plot, mark.at, mark.hover.length, at);
      return row < 0 ? [] : [{ distance: distance - 3, text: mark.hover[row] }];
    }
    const track = mark.kind === "trail" && player.tracks[mark.track];
    if (!track) return [];
    const { time, step, test } = track.columns;
    const count = mark.ahead ? time.length : frameAt(time, player.time).frame + 1;
    const { distance, row } = nearest(
      plot,
      mark.columns.map((name) => track.columns[name]),
      count,
      at,
    );
    if (row < 0) return [];
    const shown = test ? { ...track, readout: [...track.readout, ["test", "test"]] } : track;
    const heading = `${track.name}, ${track.counts ?? "step"} ${step[row].toLocaleString("en")}`;
    return [{ distance, text: `${heading}\n${readout(shown, row, 4).join("\n")}` }];
  });
  return found.sort((a, b) => a.distance - b.distance)[0]?.text;
}

const tip = Object.assign(document.createElement("div"), {
  className: "tip",
  role: "tooltip",
  hidden: true,
});

function showTip(text, event) {
  tip.hidden = !text;
  if (!text) return;
  document.body.append(tip);
  tip.textContent = text;
  tip.style.left = `${Math.max(4, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${Math.max(4, event.clientY - tip.offsetHeight - 10)}px`;
}

/** A value with no more digits than a pixel of this axis can tell apart. */
function trimmed(value, [low, high]) {
  const digits = Math.ceil(Math.log10(Math.abs(value) / (high - low))) + 3;
  return digits > 0 ? Number(value.toPrecision(Math.min(17, digits))) : 0;
}

/** The nearest of a slider's stops, so that a drag sets the same round numbers as the slider. */
function stopNear(value, slider) {
  return stopsOf(slider).nearest(Math.max(slider.low, Math.min(slider.high, value)));
}

// Each mode takes the press, and returns what to do as the pointer moves and when it lifts.
const MODES = {
  place(plot, { setting, axes }, _, gesture) {
    const { ranges, data } = plot.projection;
    const move = (at) => {
      const place = data(...at)
        .slice(0, axes)
        .map((value, k) => trimmed(value, ranges[k]));
      set({ [setting]: place.join(",") }, gesture);
    };
    return { move, placing: true };
  },

  pick(plot, pointer, _, gesture) {
    const { setting, digits, step, low = -Infinity, high = Infinity } = pointer;
    const move = (at) => {
      const value = Math.max(low, Math.min(high, plot.projection.data(...at)[0]));
      const round = digits ? Number(value.toPrecision(digits)) : Math.round(value);
      set({ [setting]: String(step ? stopNear(value, pointer) : round) }, gesture);
    };
    return { move };
  },

  // The line follows the pointer: it is level, or else it turns about the origin.
  line(plot, pointer, _, gesture) {
    const move = (at) => {
      const [x, y] = plot.projection.data(...at);
      const value = pointer.sloped ? y / x || 0 : y;
      set({ [pointer.setting]: String(stopNear(value, pointer)) }, gesture);
    };
    return { move, placing: true };
  },

  points(plot, { setting, least, most, pen }, pressedAt, gesture) {
    if (!(setting in state.values) && isAwaited(setting)) return { move() {} }; // just reset
    const points = (state.values[setting] ?? state.controls[setting].value).split(";");
    const columns = [0, 1].map((k) => points.map((point) => Number(point.split(",")[k])));
    const { row } = nearest(plot, columns, points.length, pressedAt);
    const held = row < 0 ? points.length : row;
    // A point that is moved keeps its class, and a new one takes the pen's.
    const kind = pen ? [points[row]?.split(",")[2] ?? state.values[pen] ?? "0"] : [];
    const move = (at, dragged) => {
      if (held >= most || (row >= 0 && !dragged)) return;
      const place = plot.projection.data(...at).map((value) => Number(value.toFixed(2)));
      points[held] = [...place, ...kind].join(",");
      set({ [setting]: points.join(";") }, gesture);
    };
    const lift = (dragged) => {
      if (row >= 0 && !dragged && points.length > least)
        set({ [setting]: points.filter((_, k) => k !== row).join(";") });
    };
    return { move, lift };
  },
};

export function followPointer(plot) {
  const { node } = plot;
  let press = null;
  const where = (event) => {
    const { left, top } = node.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const placing = (value) => {
    Plot.placing = value;
    plot.wake();
  };
  const release = () => {
    press = null;
    placing(false);
  };
  const listen = (name, listener) => node.addEventListener(name, listener, true);

  listen("pointerdown", (event) => {
    showTip(null);
    if (!plot.pointer || !plot.projection || event.button) return;
    const [x, y] = where(event);
    const { left, top, width, height } = plot.projection.box;
    if (x < left - 8 || x > left + width + 8 || y < top - 8 || y > top + height + 8) return;
    node.setPointerCapture(event.pointerId);
    press = {
      at: [x, y],
      dragged: false,
      ...MODES[plot.pointer.mode](plot, plot.pointer, [x, y], {}),
    };
    // A finger may be starting to scroll, so it acts only once it has moved sideways or lifted.
    if (event.pointerType === "touch") return;
    event.preventDefault();
    press.move(press.at, false);
    placing(!!press.placing);
  });
  listen("pointermove", (event) => {
    const at = where(event);
    if (!press)
      return showTip(
        !event.buttons && plot.projection && !plot.lacking && describe(plot, at),
        event,
      );
    const [across, down] = at.map((value, k) => Math.abs(value - press.at[k]));
    const scrolling =
      event.pointerType === "touch" && !UPRIGHT.includes(plot.pointer?.mode) && down > across;
    press.dragged ||= across + down > 4 && !scrolling;
    if (!press.dragged) return undefined;
    press.move(at, true);
    return placing(!!press.placing);
  });
  listen("pointerup", (event) => {
    if (!press) return;
    if (!press.dragged && event.pointerType === "touch") press.move(press.at, false);
    press.lift?.(press.dragged);
  });
  // The plot may have left the page by the time that the pointer lifts.
  for (const ending of ["pointerup", "pointercancel"])
    addEventListener(ending, () => press && release());
  node.addEventListener("pointerleave", () => showTip(null));
  return plot;
}
