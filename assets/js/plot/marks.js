// A painter for each kind of mark in components/plotting/marks.py.

import { paintAxes } from "./axes.js";
import { between, frameAt, thetaOf } from "../player/columns.js";
import { outline, setStyle } from "./canvas.js";
import { look } from "../ui/theme.js";

/** The rows of a mark that show at this time. */
function due({ when, stays }, count, time) {
  const rows = Array.from({ length: count }, (_, row) => row);
  return when ? rows.filter((row) => (stays ? when[row] <= time : when[row] === time)) : rows;
}

/** basis · θ: the one sum done here, so that a curve can move without a request for each frame. */
function combine(basis, theta) {
  const values = new Float64Array(basis.length / theta.length);
  for (let row = 0, at = 0; row < values.length; row++) {
    for (const weight of theta) values[row] += basis[at++] * weight;
  }
  return values;
}

const PAINTERS = {
  axes: paintAxes,

  line(pen, mark) {
    pen.stroke([pen.places(mark.at)], mark);
  },

  lines(pen, mark) {
    const { x, ys } = mark;
    for (let at = 0; at < ys.length; at += x.length)
      pen.stroke([pen.places([x, ys.subarray(at)])], mark);
  },

  segments(pen, mark, { whole }) {
    const pairs = due(mark, mark.at[0].length, whole).map((row) => [
      pen.place(mark.at, row),
      pen.place(mark.to, row),
    ]);
    const ends = pen.stroke(pairs, mark);
    if (!mark.arrow) return;
    pen.context.beginPath();
    ends.forEach((end, k) => {
      const [x, y] = pen.pixel(pairs[k][0]);
      if (end)
        outline(
          pen.context,
          "triangle",
          ...end,
          5 * look.scale,
          Math.atan2(end[0] - x, y - end[1]),
        );
    });
    pen.context.fill();
  },

  band(pen, mark) {
    const edge = [...pen.places([mark.x, mark.low]), ...pen.places([mark.x, mark.high]).reverse()];
    pen.context.beginPath();
    for (const place of edge)
      pen.context.lineTo(...pen.pixel(place.map((share) => Math.max(0, Math.min(1, share)))));
    setStyle(pen.context, { alpha: 0.18, ...mark });
    pen.context.fill();
  },

  dots(pen, mark, { whole }) {
    const places = due(mark, mark.at[0].length, whole).map((row) => pen.place(mark.at, row));
    pen.symbols(places, { halo: mark.shape === "star", ...mark });
    if (mark.label && pen.inside(places[0])) {
      const [x, y] = pen.pixel(places[0]);
      pen.text(mark.label, x + 2, y + (mark.under ? 20 : -10) * look.scale);
    }
  },

  rule(pen, mark) {
    const share = pen.unit[mark.axis === "x" ? 0 : 1](mark.value);
    const ends =
      mark.axis === "x"
        ? [
            [share, 1],
            [share, 0],
          ]
        : [
            [0, share],
            [1, share],
          ];
    if (!pen.stroke([ends], { width: 1.5, ...mark })[0] || !mark.label) return;
    const [x, y] = pen.pixel(ends[0]);
    pen.text(
      mark.label,
      x,
      mark.axis === "x" ? y + (13 + 16 * (mark.row ?? 0)) * look.scale : y - 5,
    );
  },

  trail(pen, mark, { tracks, time }) {
    const track = tracks[mark.track];
    const columns = mark.columns.map((name) => track.columns[name]);
    const now = frameAt(track.columns.time, mark.stepwise ? Math.floor(time) : time);
    const all = pen.places(
      columns,
      mark.ahead ? columns[0].length : Math.min(columns[0].length, now.frame + 2),
    );
    const [from, to] = [all[now.frame], all[now.frame + 1]];
    const head = now.part ? from.map((share, k) => share + now.part * (to[k] - share)) : from;
    const style = { color: track.color, shape: track.shape, width: 2.2, ...mark };
    if (mark.ahead) pen.stroke([all.slice(now.frame)], { ...style, width: 1, alpha: 0.4 });
    const past = all.slice(0, now.frame + 1);
    const [exit] = pen.stroke([[...past, head]], style);
    if (mark.ahead)
      pen.symbols(
        past.slice(1, 25).filter((place) => pen.inside(place)),
        { color: style.color, size: 2.4 },
      );
    if (mark.head !== false)
      pen.symbols([head], { ...style, size: mark.ahead ? 5.5 : 4, halo: true }, exit);
  },

  fit(pen, mark, { tracks, time, model, placing }) {
    const track = tracks[mark.track];
    const now = frameAt(track.columns.time, placing ? 0 : mark.stepwise ? Math.floor(time) : time);
    if (mark.stepwise) now.part = 0;
    const theta = mark.best ? model.best : thetaOf(track).map((column) => between(column, now));
    const style = { color: track.color, ...mark };
    if (mark.residuals && model.points) {
      const { x, y, basis } = model.points;
      const fitted = combine(basis, theta);
      const pairs = Array.from(x, (_, row) => [
        pen.place([x, y], row),
        pen.place([x, fitted], row),
      ]);
      pen.stroke(pairs, { ...style, width: 1, alpha: 0.45 });
    }
    const places = pen.places([model.x, combine(model.basis, theta)]);
    if (mark.dots) pen.symbols(places, { ...style, shape: track.shape, size: 2.5, alpha: 0.7 });
    else pen.stroke([places], style);
  },

  tangent(pen, mark, { tracks, time }) {
    const track = tracks[mark.track];
    const { frame } = frameAt(track.columns.time, time);
    const [x, y, slope] = mark.columns.map((name) => track.columns[name][frame]);
    const reach = (pen.ranges[0][1] - pen.ranges[0][0]) / 6;
    const ends = pen.places([
      [x - reach, x + reach],
      [y - slope * reach, y + slope * reach],
    ]);
    pen.stroke([ends], { color: track.color, width: 1.6, dash: true });
  },
};

export const moves = (mark) => "track" in mark || "when" in mark;

/** `scene` holds the tracks, the time, the figure's model, and whether a start is being placed. */
export function paintMarks(pen, marks, scene) {
  const [first] = scene.tracks;
  const whole = first ? first.columns.time[frameAt(first.columns.time, scene.time).frame] : 0;
  for (const mark of marks) {
    if (!("track" in mark) || scene.tracks[mark.track])
      PAINTERS[mark.kind](pen, mark, { ...scene, whole });
  }
}
