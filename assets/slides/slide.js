// A plot laid out as a 16:9 slide, with its title, key and caption. It is drawn apart from the plot
// on the page, at a size that does not depend on the screen.

import { player } from "../js/player/player.js";
import { PlotCanvas } from "../js/plot/canvas.js";
import { paintMarks } from "../js/plot/marks.js";
import { plots } from "../js/plot/plots.js";
import { state } from "../js/state/store.js";
import { paintSwatch } from "../js/ui/swatch.js";
import { color, font, forSlides } from "../js/ui/theme.js";
import { legal } from "./svg.js";

export const PIXELS = 1920;
// A slide is laid out at the first of these widths that leaves its plot room. At 640, the plots'
// 12.5-pixel type is 19 points on a slide of the usual size.
const WIDTHS = [640, 768, 960, 1280];
const LEAST_HEIGHT = 240; // of a plot
const TILE_ROW = 115; // the height that each row of three small plots needs
const [MARGIN, LINE] = [14, 17];

const ruler = document.createElement("canvas").getContext("2d");
const lengthOf = ({ text, font }) => Object.assign(ruler, { font }).measureText(text).width;

/** Break words into lines, and give each its place. A swatch goes before its words. */
function flow(words, width, top, line = LINE) {
  let [x, y] = [MARGIN, top + line];
  const placed = words.map((word) => {
    const indent = word.swatch ? 22 : 0;
    const length = indent + lengthOf(word);
    if (x > MARGIN && x + length > width - MARGIN) [x, y] = [MARGIN, y + line];
    const piece = { ...word, x: x + indent, y };
    x += length + 12;
    return piece;
  });
  return { pieces: placed, bottom: words.length ? y : top };
}

/** A paragraph, as one piece of text for each line. */
function paragraph(text, style, width, top, line) {
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && lengthOf({ ...style, text: longer }) <= width - 2 * MARGIN)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return {
    pieces: lines.map((each, k) => ({ ...style, text: each, x: MARGIN, y: top + (k + 1) * line })),
    bottom: top + lines.length * line,
  };
}

/** The table that a figure may carry, with its first column on the left and the rest on the right. */
function table(rows, top) {
  const cells = rows.map((row, place) =>
    row.map((text, k) => ({ text, font: font(12, place && k ? 400 : 650) })),
  );
  let right = MARGIN - 16;
  const edges = (cells[0] ?? []).map(
    (_, k) => (right += 16 + Math.max(...cells.map((row) => lengthOf(row[k])))),
  );
  const pieces = cells.flatMap((row, place) =>
    row.map((cell, k) => ({
      ...cell,
      x: k ? edges[k] : MARGIN,
      y: top + (place + 1) * LINE,
      align: k ? "right" : "left",
    })),
  );
  return { pieces, bottom: top + rows.length * LINE, right };
}

const counter = ({ unit, end }, time) => ({
  text: `${unit} ${Math.floor(time + 1e-9).toLocaleString("en")} of ${end.toLocaleString("en")}`,
  font: font(15, 600),
});

/** The text above and below the plot, and the room that is left between them. */
function arrange({ title, key, caption, rows, clock, tiles }, width) {
  const height = (width * 9) / 16;
  const beside = clock ? lengthOf(counter(clock, clock.end)) + MARGIN : 0;
  const heading = paragraph(title, { font: font(18, 700) }, width - beside, 5, 22);
  const entries = key.map((swatch) => ({ text: swatch.label, font: font(12.5), swatch }));
  const legend = flow(entries, width, heading.bottom + 3);
  const numbers = table(rows, 0);
  const note = paragraph(caption, { font: font(12), ink: "muted" }, width, numbers.bottom, 15);
  const [top, bottom] = [legend.bottom + 8, height - note.bottom - 8];
  const below = [...numbers.pieces, ...note.pieces].map((each) => ({
    ...each,
    y: each.y + bottom - 2,
  }));
  const box = { left: 6, top, width: width - 12, height: bottom - top };
  const needed = Math.max(LEAST_HEIGHT, TILE_ROW * Math.ceil(tiles / 3));
  const fits = box.height >= needed && numbers.right <= width - MARGIN;
  return { width, height, box, fits, pieces: [...heading.pieces, ...legend.pieces, ...below] };
}

function write(context, { text, font, x, y, swatch, ink = "ink", align = "left" }) {
  if (swatch) paintSwatch(context, swatch, x - 13, y - 4);
  Object.assign(context, { font, fillStyle: color(ink), globalAlpha: 1, textAlign: align });
  context.fillText(text, x, y);
}

/**
 * A card as it is now. `figure` is the SVG of a surface, and `paint` draws the whole slide
 * at a time, calling `paintFigure` where that SVG belongs. An `animated` slide leaves out the marks
 * that explain the step at which the player is paused.
 */
export async function slideOf({ name, title, withTable, animated }) {
  const plot = plots[state.page][name];
  const { legend = [], caption = "", tiles = 0 } = state.cards[name];
  const { model } = plot;
  const marks = [...plot.ownMarks, ...plot.marks].filter((mark) => !(animated && mark.paused));
  const { tracks, time } = player;
  const runs = tracks
    .filter((track, k) => track.name && track.color && marks.some((mark) => mark.track === k))
    .map((track) => ({ ...track, label: track.name }));
  const clock = plot.moving ? player.clock : null;
  const content = {
    title,
    key: [...runs, ...legend.filter((entry) => !entry.blank)],
    rows: withTable ? model.table : [],
    caption,
    clock,
    tiles,
  };
  const layouts = forSlides(() => WIDTHS.map((width) => arrange(content, width)));
  const { width, height, box, pieces } = layouts.find((each) => each.fits) ?? layouts.at(-1);
  const { figure, projection, terrain } = await plot.apart(box, PIXELS / width);
  const scene = { tracks, model, placing: false, named: {} };

  const paint = (context, paintFigure, now = time) =>
    forSlides(() => {
      context.save();
      context.fillStyle = color("card");
      context.fillRect(0, 0, width, height);
      context.save();
      context.translate(box.left, box.top);
      if (figure) paintFigure(box);
      paintMarks(new PlotCanvas(context, projection, terrain), marks, { ...scene, time: now });
      context.restore();
      for (const piece of pieces) write(context, piece);
      if (clock)
        write(context, { ...counter(clock, now), x: width - MARGIN, y: 27, align: "right" });
      context.restore();
    });
  return { title, width, height, clock, time, figure: figure && legal(figure), paint };
}
