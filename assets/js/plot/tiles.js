// Small plots on shared axes, in as many columns as suit the card's shape.

import { PlotCanvas, setStyle } from "./canvas.js";
import { color, font, look } from "../ui/theme.js";

const SHAPE = 1.4; // A tile looks best this many times as wide as it is high.
const [HEADING, LINE, GAP, FOOT, AXIS_TITLE] = [35, 13, 12, 18, 18];
const SQUEEZE = 1.25; // Text is narrowed by up to this factor before it is cut short.

/** The columns that make the tiles largest. An empty place counts against them. */
function columnsFor(count, width, height) {
  const size = (columns) => {
    const rows = Math.ceil(count / columns);
    const fitted = Math.min(width / columns / SHAPE, height / rows - HEADING * look.scale);
    return fitted * (count / (rows * columns)) ** 0.5;
  };
  const choices = Array.from({ length: count }, (_, k) => k + 1);
  return choices.reduce((best, columns) => (size(columns) > size(best) ? columns : best));
}

function write(context, text, x, y, { size = 11.5, weight = 400, ink = "muted", align, room }) {
  Object.assign(context, { font: font(size, weight), fillStyle: color(ink), globalAlpha: 1 });
  context.textAlign = align ?? "left";
  let shown = text;
  while (room && shown.length > 2 && context.measureText(shown).width > SQUEEZE * room)
    shown = `${shown.slice(0, -2)}…`;
  context.fillText(shown, x, y, room);
}

function paintFrame(tile, [across, up], labelled) {
  const { context, box, unit } = tile;
  const lines = [across, up].flatMap(({ ticks }, axis) =>
    ticks.map(unit[axis]).map((at) => [0, 1].map((end) => (axis ? [end, at] : [at, end]))),
  );
  tile.stroke(lines, { color: "grid", width: 1 });
  setStyle(context, { color: "line", width: 1 });
  context.strokeRect(box.left, box.top, box.width, box.height);
  let free = box.left - GAP / 2;
  across.ticks.forEach((tick, k) => {
    const [x, y] = tile.pixel([unit[0](tick), 0]);
    context.font = font(11.5, 400);
    const half = context.measureText(across.texts[k]).width / 2;
    if (!labelled.below || x - half < free || x + half > box.left + box.width + GAP / 2) return;
    write(context, across.texts[k], x, y + 10 * look.scale, { align: "center" });
    free = x + half + 6;
  });
  let floor = Infinity;
  up.ticks.forEach((tick, k) => {
    const [x, y] = tile.pixel([0, unit[1](tick)]);
    if (!labelled.left || y > floor) return;
    write(context, up.texts[k], x - 4, y, { align: "right" });
    floor = y - 13 * look.scale;
  });
}

/** `paint` draws a list of marks on one tile. */
export function paintTiles({ context, box }, { tiles, points, axes }, paint) {
  const { scale } = look;
  context.save();
  Object.assign(context, { textBaseline: "middle", font: font(11.5, 400) });
  const labels = Math.max(0, ...axes[1].texts.map((text) => context.measureText(text).width));
  const left = box.left + AXIS_TITLE * scale + labels + 8;
  const width = box.left + box.width - left + GAP / 2;
  const height = box.height - (FOOT + AXIS_TITLE) * scale;
  const columns = columnsFor(tiles.length, width, height);
  const pitch = [width / columns, height / Math.ceil(tiles.length / columns)];
  const unit = axes.map(
    ({ span }) =>
      (value) =>
        (value - span[0]) / (span[1] - span[0]),
  );
  // In a narrow tile, each error gets a line of its own.
  const narrow = tiles.some(
    ({ note }) => context.measureText(note).width > SQUEEZE * (pitch[0] - GAP),
  );
  const heading = (HEADING + LINE * narrow) * scale;

  tiles.forEach(({ title, note, curve, points: layer }, k) => {
    const [x, y] = [left + (k % columns) * pitch[0], box.top + Math.floor(k / columns) * pitch[1]];
    const own = {
      left: x,
      top: y + heading,
      width: pitch[0] - GAP,
      height: pitch[1] - heading - 3,
    };
    const pixel = ([u, v]) => [own.left + u * own.width, own.top + (1 - v) * own.height];
    const tile = new PlotCanvas(context, { box: own, unit, pixel });
    write(context, title, x, y + 11 * scale, {
      size: 13,
      weight: 650,
      ink: "ink",
      room: own.width,
    });
    (narrow ? note.split(", ") : [note]).forEach((line, row) =>
      write(context, line, x, y + (26 + LINE * row) * scale, { room: own.width }),
    );
    paintFrame(tile, axes, { left: k % columns === 0, below: k + columns >= tiles.length });
    paint(tile, [...points[layer], curve]);
  });

  const title = { size: 13, align: "center" };
  write(context, axes[0].title, left + (width - GAP) / 2, box.top + box.height - 9 * scale, title);
  context.translate(box.left + 9 * scale, box.top + (height + HEADING * scale) / 2);
  context.rotate(-Math.PI / 2);
  write(context, axes[1].title, 0, 0, title);
  context.restore();
}
