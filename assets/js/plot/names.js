// Names written beside the marks that have one.
//
// A name is placed by its mark's whole course, so it holds still during play. It takes the place
// that covers the least ink, and points to where its path is furthest from the others.

import { color, font, look } from "../ui/theme.js";
import { finishSymbols, onFloor, outline, overlap, setStyle } from "./canvas.js";

const CELL = 6; // Ink is counted in squares of this many pixels.
const ANCHORS = 14;
const GAPS = [12, 26, 46, 72, 104];
const DIRECTIONS = Array.from({ length: 12 }, (_, k) =>
  [Math.cos, Math.sin].map((part) => part((k * Math.PI) / 6)),
);

const cellOf = (x, y) => Math.floor(y / CELL) * 4096 + Math.floor(x / CELL);
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const some = (items, most) => items.filter((_, k) => k % Math.ceil(items.length / most) === 0);

function inkUnder({ centre: [x, y], half: [across, down] }, inkAt) {
  let count = 0;
  for (let row = y - down; row < y + down + CELL; row += CELL)
    for (let column = x - across; column < x + across + CELL; column += CELL)
      count += inkAt(column, row);
  return count;
}

function bestPlace({ box, taken }, half, anchors, others, inkAt) {
  const within = (value, k, from, size) =>
    Math.max(from + half[k] + 1, Math.min(from + size - half[k] - 1, value));
  let best = { cost: Infinity };
  for (const anchor of anchors) {
    const crowding = 4 * (16 - Math.min(16, ...others.map((other) => apart(anchor, other))));
    for (const gap of GAPS) {
      for (const [dx, dy] of DIRECTIONS) {
        const reach = gap * look.scale + Math.min(half[0] / Math.abs(dx), half[1] / Math.abs(dy));
        const centre = [
          within(anchor[0] + dx * reach, 0, box.left, box.width),
          within(anchor[1] + dy * reach, 1, box.top, box.height),
        ];
        const place = {
          centre,
          half,
          anchor,
          cost: crowding + 0.5 * gap + 0.01 * gap ** 2 + 0.05 * reach,
        };
        if (place.cost >= best.cost) continue;
        place.cost += 1e4 * taken.filter((other) => overlap(place, other)).length;
        if (place.cost < best.cost) place.cost += 8 * inkUnder(place, inkAt);
        if (place.cost < best.cost) best = place;
      }
    }
  }
  return best;
}

function arrange(canvas, courses) {
  const pixels = courses.map(({ places }) => canvas.along(places).map(canvas.pixel));
  const shadows = canvas.terrain
    ? courses.flatMap(({ places }) => canvas.along(places.map(onFloor)).map(canvas.pixel))
    : [];
  const ink = new Set([...pixels.flat(), ...shadows].map((at) => cellOf(...at)));
  const inkAt = (x, y) => ink.has(cellOf(x, y)) + (canvas.terrain?.covers(x, y) ? 0.06 : 0);
  const size = 10 * look.scale;
  for (const { spots } of courses)
    for (const spot of spots) canvas.taken.push({ centre: canvas.pixel(spot), half: [size, size] });
  return courses.flatMap(({ name, style, places, spots }, index) => {
    if (!name) return [];
    // A path that never enters the plot is named at the edge.
    const edge = canvas.pixel(places[0].map((share) => Math.max(0, Math.min(1, share || 0))));
    // Paths share their start, so a name does not point there.
    const own = spots.length ? spots.map(canvas.pixel) : some(pixels[index], ANCHORS).slice(1);
    const others = pixels.flatMap((each, k) =>
      k === index ? [] : [...some(each, 120), ...courses[k].spots.map(canvas.pixel)],
    );
    const width = canvas.context.measureText(name).width + (style.shape ? 24 : 12) * look.scale;
    const half = [width / 2, size];
    const place = bestPlace(canvas, half, own.length ? own : [edge], others, inkAt);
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
