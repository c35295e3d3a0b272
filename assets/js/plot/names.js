// Names written beside the marks that have one.
//
// A name is placed by its mark's whole course, so it holds still during play. It takes the place
// that covers the least ink, and points to where its path is furthest from the others.

import { color, font, look } from "../ui/theme.js";
import { apart, finishSymbols, onFloor, outline, overlap, setStyle } from "./canvas.js";

const CELL = 6; // Ink is counted in squares of this many pixels.
const ANCHORS = 14;
const GAPS = [12, 26, 46, 72, 104];
const DIRECTIONS = Array.from({ length: 12 }, (_, k) =>
  [Math.cos, Math.sin].map((part) => part((k * Math.PI) / 6)),
);

function some(items, most) {
  const chosen = [];
  for (let k = 0; k < items.length; k += Math.ceil(items.length / most)) chosen.push(items[k]);
  return chosen;
}

/** A function that gives the ink in a box. A surface counts a little, as a path does in full. */
function inkOf({ box, terrain }, lines) {
  const [columns, rows] = [box.left + box.width, box.top + box.height].map(
    (size) => Math.ceil(size / CELL) + 2,
  );
  const cellOf = (at, count) => Math.max(0, Math.min(count - 2, Math.floor(at / CELL)));
  // Each entry becomes the sum of the cells that are above it and to its left.
  const sums = new Float32Array(columns * rows);
  for (const line of lines)
    for (const at of line)
      sums[(cellOf(at[1], rows) + 1) * columns + cellOf(at[0], columns) + 1] = 1;
  for (let row = 1; row < rows; row++) {
    for (let column = 1, at = row * columns + 1, sum = 0; column < columns; column++, at++) {
      sum += sums[at] + (terrain?.covers((column - 0.5) * CELL, (row - 0.5) * CELL) ? 0.06 : 0);
      sums[at] = sum + sums[at - columns];
    }
  }
  return (x, y, half) => {
    const left = cellOf(x - half[0], columns);
    const right = cellOf(x + half[0], columns) + 1;
    const top = cellOf(y - half[1], rows) * columns;
    const bottom = (cellOf(y + half[1], rows) + 1) * columns;
    return sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left];
  };
}

function bestPlace({ box, taken }, half, anchors, others, inkUnder) {
  const within = (value, k, from, size) =>
    Math.max(from + half[k] + 1, Math.min(from + size - half[k] - 1, value));
  const offsets = GAPS.flatMap((gap) =>
    DIRECTIONS.map(([dx, dy]) => {
      const reach = gap * look.scale + Math.min(half[0] / Math.abs(dx), half[1] / Math.abs(dy));
      return { x: dx * reach, y: dy * reach, cost: 0.5 * gap + 0.01 * gap ** 2 + 0.05 * reach };
    }),
  );
  let best = { cost: Infinity };
  for (const anchor of anchors) {
    let room = 16;
    for (const other of others) room = Math.min(room, apart(anchor, other));
    for (const offset of offsets) {
      let cost = 4 * (16 - room) + offset.cost;
      if (cost >= best.cost) continue;
      const x = within(anchor[0] + offset.x, 0, box.left, box.width);
      const y = within(anchor[1] + offset.y, 1, box.top, box.height);
      if ((cost += 8 * inkUnder(x, y, half)) >= best.cost) continue;
      const place = { centre: [x, y], half, anchor, cost };
      for (const other of taken) if (overlap(place, other)) place.cost += 1e4;
      if (place.cost < best.cost) best = place;
    }
  }
  return best;
}

function arrange(canvas, courses) {
  const pixels = courses.map(({ places }) => canvas.along(places));
  const shadows = canvas.terrain
    ? courses.map(({ places }) => canvas.along(places.map(onFloor)))
    : [];
  const inkUnder = inkOf(canvas, [...pixels, ...shadows]);
  const size = 10 * look.scale;
  for (const { spots } of courses)
    for (const spot of spots) canvas.taken.push({ centre: canvas.pixel(spot), half: [size, size] });
  const samples = pixels.map((each, k) =>
    some(each, 120).concat(courses[k].spots.map(canvas.pixel)),
  );
  return courses.flatMap(({ name, style, places, spots }, index) => {
    if (!name) return [];
    // A path that never enters the plot is named at the edge.
    const edge = canvas.pixel(places[0].map((share) => Math.max(0, Math.min(1, share || 0))));
    // Paths share their start, so a name does not point there.
    const own = spots.length ? spots.map(canvas.pixel) : some(pixels[index], ANCHORS).slice(1);
    const others = [].concat(...samples.filter((_, k) => k !== index));
    const width = canvas.context.measureText(name).width + (style.shape ? 24 : 12) * look.scale;
    const half = [width / 2, size];
    const place = bestPlace(canvas, half, own.length ? own : [edge], others, inkUnder);
    canvas.taken.push(place);
    return [{ ...place, name, style, spot: spots.length > 0 }];
  });
}

function paintLeader(context, { centre, anchor, style, spot }) {
  const share = spot ? (9 * look.scale) / apart(centre, anchor) : 0;
  context.beginPath();
  context.moveTo(...centre);
  context.lineTo(...anchor.map((at, k) => at + share * (centre[k] - at)));
  setStyle(context, { color: "card", width: 2.6, alpha: 0.6 });
  context.stroke();
  setStyle(context, { color: style.color, width: 1 });
  context.stroke();
}

function paintName(context, { centre: [x, y], half: [across, down], name, style }) {
  const radius = down - 1;
  context.beginPath();
  context.arc(x - across + down, y, radius, Math.PI / 2, -Math.PI / 2);
  context.arc(x + across - down, y, radius, -Math.PI / 2, Math.PI / 2);
  context.closePath();
  setStyle(context, { color: "card" });
  context.fill();
  if (style.shape) {
    setStyle(context, { color: style.color, width: 1 });
    context.stroke();
    context.beginPath();
    outline(context, style.shape, x - across + down, y, 3.6 * look.scale);
    finishSymbols(context, style);
  }
  context.fillStyle = color("ink");
  context.fillText(name, x + (style.shape ? 5.5 * look.scale : 0), y + 0.5);
}

/** Each course has `places` to keep clear of, `spots` that must stay uncovered, and maybe a `name`. */
export function paintNames(canvas, coursesOf, memory) {
  const { context } = canvas;
  context.save();
  Object.assign(context, { font: font(12, 600), textAlign: "center", textBaseline: "middle" });
  const view = `${canvas.signature} ${look.version}`;
  if (memory.view !== view) Object.assign(memory, { view, names: arrange(canvas, coursesOf()) });
  for (const name of memory.names) paintLeader(context, name);
  for (const name of memory.names) paintName(context, name);
  context.restore();
}
