// A painter for each kind of mark in components/plotting/marks.py.

import { paintAxes, paintLevels } from "./axes.js";
import { paintBoundary, paintFigures, paintShading } from "./classes.js";
import { paintRelief } from "./contours.js";
import { paintFrame } from "./frame.js";
import { paintNames } from "./names.js";
import { paintTiles } from "./tiles.js";
import { paintSquares } from "./squares.js";
import { combine, frameAt, thetaAt, through } from "../player/columns.js";
import { finishSymbols, onFloor, outline, setStyle, towards } from "./canvas.js";
import { look } from "../ui/theme.js";

/** The rows of a mark that show at this time. */
function due({ when, stays }, count, time) {
  const rows = Array.from({ length: count }, (_, row) => row);
  return when ? rows.filter((row) => (stays ? when[row] <= time : when[row] === time)) : rows;
}

const columnsOf = (mark, tracks) => mark.columns.map((name) => tracks[mark.track].columns[name]);

/** Under a surface, the shadows of some points, with a plumb line down to each. */
function dropToFloor(canvas, places, style) {
  const shown = places.filter((place) => canvas.inside(place));
  const lines = shown.map((place) => [place, onFloor(place)]);
  canvas.stroke(lines, { color: style.color, width: 1, dash: true, alpha: 0.5, behind: 0 });
  canvas.symbols(shown.map(onFloor), { ...style, size: 0.6 * style.size, halo: false, behind: 0 });
}

const PAINTERS = {
  frame: paintFrame,
  axes: paintAxes,
  levels: paintLevels,
  relief: paintRelief,
  shading: paintShading,
  boundary: paintBoundary,
  figures: paintFigures,
  squares: paintSquares,

  tiles(canvas, mark, scene) {
    paintTiles(canvas, mark, (tile, marks) => paintMarks(tile, marks, scene));
  },

  line(canvas, mark) {
    canvas.stroke([canvas.places(mark.at)], mark);
  },

  lines(canvas, mark) {
    const { x, ys } = mark;
    for (let at = 0; at < ys.length; at += x.length)
      canvas.stroke([canvas.places([x, ys.subarray(at)])], mark);
  },

  rings(canvas, mark) {
    const { context } = canvas;
    const places = canvas.places(mark.at);
    context.save();
    canvas.clip();
    for (let ring = 0; ring * mark.points < places.length; ring++) {
      const edge = places.slice(ring * mark.points, (ring + 1) * mark.points);
      canvas.shape([edge], mark, mark.fills?.[ring]);
    }
    context.restore();
  },

  segments(canvas, mark, { whole }) {
    const pairs = due(mark, mark.at[0].length, whole).map((row) => [
      canvas.place(mark.at, row),
      canvas.place(mark.to, row),
    ]);
    const ends = canvas.stroke(pairs, mark);
    if (!mark.arrow) return;
    canvas.context.beginPath();
    ends.forEach((end, k) => {
      const [x, y] = canvas.pixel(pairs[k][0]);
      if (end)
        outline(
          canvas.context,
          "triangle",
          ...end,
          5 * look.scale,
          Math.atan2(end[0] - x, y - end[1]),
        );
    });
    finishSymbols(canvas.context, mark);
  },

  blocks(canvas, mark) {
    const [{ context, pixel, unit }, { edges, rows, colors, gaps }] = [canvas, mark];
    // On whole pixels, cells meet without a seam.
    const [xs, ys] = edges.map((side, k) =>
      Array.from(side, (edge) => Math.round(pixel([unit[k](edge), unit[k](edge)])[k])),
    );
    colors.forEach((color, shade) => {
      context.beginPath();
      rows.forEach((row, down) => {
        const height = ys[down + 1] - ys[down];
        const gap = gaps && height > 3 ? 1 : 0;
        for (const { index, 0: run } of row.matchAll(new RegExp(`${shade}+`, "g"))) {
          const width = Math.max(shade && 1, xs[index + run.length] - xs[index]);
          context.rect(xs[index], ys[down] + gap, width, height - 2 * gap || 1);
        }
      });
      setStyle(context, { color });
      context.fill();
    });
  },

  bars(canvas, mark) {
    const { context, pixel, unit } = canvas;
    setStyle(context, mark);
    mark.heights.forEach((height, at) => {
      const [left, top] = pixel([unit[0](at - 0.4), unit[1](height)]);
      const [right, bottom] = pixel([unit[0](at + 0.4), 0]);
      if (height) context.fillRect(left, top, right - left, bottom - top);
    });
  },

  band(canvas, mark) {
    const edge = [
      ...canvas.places([mark.x, mark.low]),
      ...canvas.places([mark.x, mark.high]).reverse(),
    ];
    canvas.context.beginPath();
    for (const place of edge)
      canvas.context.lineTo(...canvas.pixel(place.map((share) => Math.max(0, Math.min(1, share)))));
    setStyle(canvas.context, { alpha: 0.18, ...mark });
    canvas.context.fill();
  },

  dots(canvas, mark, { whole }) {
    const places = due(mark, mark.at[0].length, whole).map((row) => canvas.place(mark.at, row));
    if (canvas.terrain) dropToFloor(canvas, places, mark);
    const style = { halo: mark.shape === "star", ...mark };
    if (mark.crowd) for (const place of places) canvas.symbols([place], style);
    else canvas.symbols(places, style);
    if (mark.label && canvas.inside(places[0])) {
      const [x, y] = canvas.pixel(places[0]);
      canvas.text(mark.label, x + 2, y + (mark.under ? 20 : -10) * look.scale);
    }
  },

  rule(canvas, mark) {
    const share = canvas.unit[mark.axis === "x" ? 0 : 1](mark.value);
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
    if (!canvas.stroke([ends], { width: 1.5, ...mark })[0] || !mark.label) return;
    const [x, y] = canvas.pixel(ends[0]);
    canvas.text(
      mark.label,
      x,
      mark.axis === "x" ? y + (13 + 16 * (mark.row ?? 0)) * look.scale : y - 5,
    );
  },

  trail(canvas, mark, { tracks, time }) {
    const track = tracks[mark.track];
    const columns = columnsOf(mark, tracks);
    const now = frameAt(track.columns.time, mark.stepwise ? Math.floor(time) : time);
    const all = canvas.places(
      columns,
      mark.ahead ? columns[0].length : Math.min(columns[0].length, now.frame + 2),
    );
    const [from, to] = [all[now.frame], all[now.frame + 1]];
    const head = towards(from, to, now.part);
    const style = { color: track.color, shape: track.shape, width: 2.2, ...mark };
    const past = all.slice(0, now.frame + 1);
    if (canvas.terrain) {
      const shadow = { color: style.color, width: 1.5, alpha: 0.75, behind: 0 };
      canvas.stroke([[...past, head].map(onFloor)], shadow);
      dropToFloor(canvas, [head], { ...style, size: 5 });
    }
    const faint = { ...style, width: 1, alpha: 0.45, halo: false };
    if (mark.ahead) canvas.stroke([all.slice(now.frame)], faint);
    const [exit] = canvas.stroke([[...past, head]], style);
    if (mark.beads)
      canvas.symbols(
        past.slice(1, 25).filter((place) => canvas.inside(place)),
        { color: style.color, size: 2.5 },
      );
    if (mark.head !== false)
      canvas.symbols([head], { ...style, size: mark.beads ? 5.5 : 4, halo: true }, exit);
  },

  fit(canvas, mark, scene) {
    const [track, theta, { model }] = [scene.tracks[mark.track], thetaAt(mark, scene), scene];
    const predict = (basis) => {
      const scores = combine(basis, theta);
      return model.link ? scores.map((score) => through(model.link, score)) : scores;
    };
    const style = { color: track.color, ...mark };
    if (mark.residuals && model.points) {
      const { x, y, basis } = model.points;
      const fitted = predict(basis);
      const pairs = Array.from(x, (_, row) => [
        canvas.place([x, y], row),
        canvas.place([x, fitted], row),
      ]);
      canvas.stroke(pairs, { ...style, width: 1, alpha: 0.45, ...mark.strokes });
    }
    const places = canvas.places([model.x, predict(model.basis)]);
    if (mark.dots) canvas.symbols(places, { ...style, shape: track.shape, size: 2.5, alpha: 0.7 });
    else canvas.stroke([places], style);
  },

  tangent(canvas, mark, { tracks, time }) {
    const track = tracks[mark.track];
    const { frame } = frameAt(track.columns.time, time);
    const [x, y, slope] = mark.columns.map((name) => track.columns[name][frame]);
    const reach = (canvas.ranges[0][1] - canvas.ranges[0][0]) / 6;
    const ends = canvas.places([
      [x - reach, x + reach],
      [y - slope * reach, y + slope * reach],
    ]);
    canvas.stroke([ends], { color: track.color, width: 1.6, dash: true });
  },
};

/** Everywhere that a mark goes, which names keep clear of. */
function courseOf(canvas, mark, tracks) {
  const track = tracks[mark.track];
  const style = track ? { color: track.color, shape: track.shape } : { color: mark.color };
  if (mark.kind === "line") style.shape = mark.shape;
  const course = { name: mark.name, style, places: [], spots: [] };
  if (mark.kind === "trail" && track) course.places = canvas.places(columnsOf(mark, tracks));
  else if (mark.kind === "line") course.places = canvas.places(mark.at);
  else if (mark.kind === "dots" || (mark.name && mark.to)) {
    course.places = canvas.places(mark.to ?? mark.at);
    course.spots = course.places.filter((place) => canvas.inside(place));
    if (!course.spots.length && !mark.to) return [];
  }
  return course.places.length ? [course] : [];
}

export const moves = (mark) => "track" in mark || "when" in mark;

/**
 * `scene` holds the tracks, the time, the figure's model, whether a start is being placed, and
 * `named`, an object in which the names' places are kept from frame to frame.
 */
export function paintMarks(canvas, marks, scene) {
  const [first] = scene.tracks;
  const whole = first ? first.columns.time[frameAt(first.columns.time, scene.time).frame] : 0;
  for (const mark of marks) {
    if (!("track" in mark) || scene.tracks[mark.track])
      PAINTERS[mark.kind](canvas, mark, { ...scene, whole });
  }
  canvas.finishTexts();
  if (!marks.some((mark) => mark.name)) return;
  const courses = () => marks.flatMap((mark) => courseOf(canvas, mark, scene.tracks));
  paintNames(canvas, courses, scene.named);
}
