// The axes of a flat plot, from components/plotting/charts.py. D3 chooses and writes their ticks.
//
// A projection takes data to the unit box (`unit`), and the unit box to pixels (`pixel`).
// Its `signature` changes whenever it does.

import { setStyle } from "./canvas.js";
import { asPower } from "../player/notation.js";
import { color, font, look } from "../ui/theme.js";

const [LABEL, TITLE] = [12.5, 15]; // sizes of type
const LINE = 1.2; // times the size
const GAP = 4; // pixels
const PITCH = { x: 100, y: 50 }; // pixels between ticks, roughly
// Usual labels fit in the left margin, so that the plot holds still as they change.
const MARGIN = { left: 52, right: 14, top: 6, bare: 2 };

const ruler = document.createElement("canvas").getContext("2d");

export function toUnit({ span, log }) {
  const linear = log ? (value) => Math.log10(Math.max(value, 1e-300)) : (value) => value;
  const [low, high] = span.map(linear);
  return (value) => (value === null ? NaN : (linear(value) - low) / (high - low));
}

function fromUnit({ span: [low, high], log }, share) {
  const within = Math.max(0, Math.min(1, share));
  return log ? low * (high / low) ** within : low + within * (high - low);
}

export function flatProjection(box, axes) {
  const ranges = axes.map(({ span }) => span);
  return {
    box,
    ranges,
    signature: String([Object.values(box), ranges]),
    unit: axes.map(toUnit),
    pixel: (place) => [box.left + place[0] * box.width, box.top + (1 - place[1]) * box.height],
    data: (x, y) => [
      fromUnit(axes[0], (x - box.left) / box.width),
      fromUnit(axes[1], 1 - (y - box.top) / box.height),
    ],
  };
}

/** Everyday sizes are labelled like 0.25, 500k and 2M. Other sizes use powers of ten. */
function labeller([low, high], count) {
  const size = Math.max(Math.abs(low), Math.abs(high));
  const kind = size < 1e-3 || size >= 1e12 ? "e" : size < 1e4 ? "f" : "s";
  const format = window.d3.tickFormat(low, high, count, `~${kind}`);
  if (kind === "e") return (tick) => `${tick < 0 ? "−" : ""}${asPower(format(Math.abs(tick)))}`;
  return (tick) => format(tick).replace("G", "B");
}

/** The ticks of the "x" or "y" axis at a length in pixels: each `value`, with its `lines` of text. */
export function ticksOf({ span, log, ticks, texts, hidden }, length, name) {
  if (hidden) return [];
  const count = Math.max(4, Math.min(7, length / (PITCH[name] * look.scale)));
  const label = texts ? null : labeller(span, ticks ? 1000 : count);
  const unit = toUnit({ span, log });
  return (ticks ?? window.d3.ticks(...span, count))
    .map((value, k) => ({ value, lines: (texts?.[k] ?? (value ? label(value) : "0")).split("\n") }))
    .filter(({ value }) => Math.abs(unit(value) - 0.5) <= 0.5 + 1e-9);
}

/** The room that any one of these labels needs, in type of this size. */
export function sizeOf(ticks, size) {
  ruler.font = font(size, 400);
  const widths = ticks.flatMap(({ lines }) => lines.map((line) => ruler.measureText(line).width));
  const lines = Math.max(1, ...ticks.map((tick) => tick.lines.length));
  return { width: Math.max(0, ...widths), height: lines * LINE * size * look.scale };
}

/** The projection of a plot of this size, with its `ticks` and its whole `size`. */
export function layOut({ x, y, top = MARGIN.top, equal }, width, height) {
  const title = LINE * TITLE * look.scale + GAP;
  const below = title + sizeOf(ticksOf(x, width, "x"), LABEL).height + GAP;
  const bare = x.hidden && y.hidden;
  const box = { top: bare ? MARGIN.bare : top * look.scale };
  box.height = Math.max(1, height - box.top - (bare ? MARGIN.bare : below));
  const beside = (ticks) => title + sizeOf(ticks, LABEL).width + GAP;
  const left = Math.max(MARGIN.left * look.scale, beside(ticksOf(y, box.height, "y")));
  box.left = bare ? MARGIN.bare : left;
  box.width = Math.max(1, width - box.left - (bare ? MARGIN.bare : MARGIN.right));
  if (equal) {
    const shape = (x.span[1] - x.span[0]) / (y.span[1] - y.span[0]);
    const across = Math.min(box.width, box.height * shape);
    box.left += (box.width - across) / 2;
    box.top += (box.height - across / shape) / 2;
    Object.assign(box, { width: across, height: across / shape });
  }
  for (const side in box) box[side] = Math.round(box[side]);
  const ticks = [ticksOf(x, box.width, "x"), ticksOf(y, box.height, "y")];
  return { ...flatProjection(box, [x, y]), ticks, size: [width, height] };
}

/** A line of text about its middle height, narrowed if it would exceed its `room`. */
export function write(context, text, x, y, { size, weight = 400, ink = "muted", align, room }) {
  Object.assign(context, { font: font(size, weight), fillStyle: color(ink), globalAlpha: 1 });
  Object.assign(context, { textAlign: align ?? "left", textBaseline: "middle" });
  context.fillText(text, x, y, room);
}

const pixelOf = ({ pixel, unit }, axis, { value }) =>
  pixel([0, 1].map(() => unit[axis](value)))[axis];

/** A line across the plot at each tick. On whole pixels they are sharp. */
export function paintGrid(canvas, axis, ticks) {
  const { context, box } = canvas;
  setStyle(context, { color: "grid" });
  for (const tick of ticks) {
    const at = Math.floor(pixelOf(canvas, axis, tick));
    if (axis) context.fillRect(box.left, at, box.width, 1);
    else context.fillRect(at, box.top, 1, box.height);
  }
}

/**
 * The labels of an axis, or evenly fewer if they would touch. One that would cross the `ends` is
 * moved inside them.
 */
export function paintLabels(canvas, axis, ticks, size, ends = [-Infinity, Infinity]) {
  const { context, box } = canvas;
  const places = ticks.map((tick) => pixelOf(canvas, axis, tick));
  const halves = ticks.map((tick) => sizeOf([tick], size)[axis ? "height" : "width"] / 2);
  const moved = places.map((at, k) =>
    Math.max(ends[0] + halves[k], Math.min(ends[1] - halves[k], at)),
  );
  const zero = ticks.findIndex(({ value }) => value === 0);
  const every = (stride) => [...ticks.keys()].filter((k) => (k - Math.max(0, zero)) % stride === 0);
  const touch = (a, b) => Math.abs(moved[a] - moved[b]) < halves[a] + halves[b] + (axis ? -2 : GAP);
  let stride = 1;
  while (every(stride).some((k, n) => n && touch(k, k - stride))) stride++;
  const line = LINE * size * look.scale;
  for (const k of every(stride))
    ticks[k].lines.forEach((text, row, { length }) => {
      const [x, y] = axis
        ? [box.left - GAP, moved[k] + (row - (length - 1) / 2) * line]
        : [moved[k], box.top + box.height + GAP + (row + 0.5) * line];
      write(context, text, x, y, { size, align: axis ? "right" : "center" });
    });
}

/** A title is centred on its axis as far as the plot's size allows. */
function paintTitle(canvas, axis, text) {
  const { context, box, ticks, size } = canvas;
  const labels = sizeOf(ticks[axis], LABEL);
  const half = Math.min(size[axis], sizeOf([{ lines: [text] }], TITLE).width) / 2;
  const middle = Math.max(half, Math.min(size[axis] - half, canvas.pixel([0.5, 0.5])[axis]));
  const reach = 1.5 * GAP + (LINE * TITLE * look.scale) / 2;
  context.save();
  if (axis) {
    context.translate(box.left - labels.width - GAP / 2 - reach, middle);
    context.rotate(-Math.PI / 2);
  } else context.translate(middle, box.top + box.height + labels.height + reach);
  write(context, text, 0, 0, { size: TITLE, align: "center", room: size[axis] });
  context.restore();
}

/** The canvas's projection must come from `layOut`. */
export function paintFrame(canvas, { x, y, floor }) {
  const { context, box, ticks, size } = canvas;
  context.save();
  if (floor) {
    setStyle(context, { color: floor });
    context.fillRect(box.left, box.top, box.width, box.height);
  }
  [x, y].forEach(({ title, grid = true, hidden }, axis) => {
    if (hidden) return;
    if (grid) paintGrid(canvas, axis, ticks[axis]);
    setStyle(context, { color: "line" });
    if (axis) context.fillRect(box.left - 1, box.top, 1, box.height + 1);
    else context.fillRect(box.left, box.top + box.height, box.width, 1);
    paintLabels(canvas, axis, ticks[axis], LABEL, [0, size[axis]]);
    paintTitle(canvas, axis, title);
  });
  context.restore();
}
