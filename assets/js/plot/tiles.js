// Small plots on shared axes, in as many columns as suit the card's shape.

import { PlotCanvas, setStyle } from "./canvas.js";
import { flatProjection, paintGrid, paintLabels, sizeOf, ticksOf, write } from "./frame.js";
import { font, look } from "../ui/theme.js";

const SHAPE = 1.4; // A tile looks best this many times as wide as it is high.
const [HEADING, LINE, GAP, FOOT, AXIS_TITLE] = [35, 13, 12, 5, 18];
const TYPE = 11.5;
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

function writeShort(context, text, x, y, style) {
  context.font = font(style.size, style.weight ?? 400);
  let shown = text;
  while (shown.length > 2 && context.measureText(shown).width > SQUEEZE * style.room)
    shown = `${shown.slice(0, -2)}…`;
  write(context, shown, x, y, style);
}

/** `paint` draws a list of marks on one tile. */
export function paintTiles({ context, box }, { tiles, points, axes }, paint) {
  const { scale } = look;
  context.save();
  context.font = font(TYPE, 400);
  const up = ticksOf(axes[1], box.height / 2, "y");
  const left = box.left + AXIS_TITLE * scale + sizeOf(up, TYPE).width + 8;
  const width = box.left + box.width - left + GAP / 2;
  const below = sizeOf(ticksOf(axes[0], width, "x"), TYPE).height;
  const height = box.height - below - (FOOT + AXIS_TITLE) * scale;
  const columns = columnsFor(tiles.length, width, height);
  const pitch = [width / columns, height / Math.ceil(tiles.length / columns)];
  const across = ticksOf(axes[0], pitch[0] - GAP, "x");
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
    const tile = new PlotCanvas(context, flatProjection(own, axes));
    writeShort(context, title, x, y + 11 * scale, {
      size: 13,
      weight: 650,
      ink: "ink",
      room: own.width,
    });
    (narrow ? note.split(", ") : [note]).forEach((line, row) =>
      writeShort(context, line, x, y + (26 + LINE * row) * scale, { size: TYPE, room: own.width }),
    );
    [across, up].forEach((ticks, axis) => paintGrid(tile, axis, ticks));
    setStyle(context, { color: "line", width: 1 });
    context.strokeRect(own.left, own.top, own.width, own.height);
    if (k + columns >= tiles.length)
      paintLabels(tile, 0, across, TYPE, [x - GAP / 2, x + pitch[0] - GAP / 2]);
    if (k % columns === 0) paintLabels(tile, 1, up, TYPE);
    paint(tile, [...points[layer], curve]);
  });

  const title = { size: 13, align: "center" };
  write(context, axes[0].title, left + (width - GAP) / 2, box.top + box.height - 9 * scale, title);
  context.translate(box.left + 9 * scale, box.top + (height + HEADING * scale) / 2);
  context.rotate(-Math.PI / 2);
  write(context, axes[1].title, 0, 0, title);
  context.restore();
}
