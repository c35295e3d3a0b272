// Strokes and symbols on a canvas, kept inside the plot however large the numbers are.

import { color, font, look } from "../ui/theme.js";

const CORNERS = { diamond: 4, triangle: 3, pentagon: 5, hexagon: 6, square: 4, star: 10 };

const SAME_SPOT = 0.4; // pixels. A run that has settled has hundreds of points this close.
const FAINT = 0.3; // What is behind a surface is drawn with this share of its opacity.

/** Whether two boxes, each with a `centre` and `half` its size, overlap. */
export const overlap = (a, b) =>
  Math.abs(a.centre[0] - b.centre[0]) < a.half[0] + b.half[0] &&
  Math.abs(a.centre[1] - b.centre[1]) < a.half[1] + b.half[1];

export const apart = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

/** A place's shadow. One far above the box has none, or a run that diverges would fill the floor. */
export const onFloor = (place) => [place[0], place[1], place[2] < 2 ? 0 : NaN];

/** Add a symbol to the current path. `turn` points it, clockwise from straight up. */
export function outline(context, shape, x, y, size, turn = 0) {
  const corners = CORNERS[shape];
  if (!corners) {
    context.moveTo(x + size, y);
    context.arc(x, y, size, 0, 2 * Math.PI);
    return;
  }
  for (let k = 0; k < corners; k++) {
    const angle = turn + (2 * Math.PI * (k + (shape === "square" ? 0.5 : 0))) / corners;
    const reach = size * (shape === "star" ? (k % 2 ? 0.5 : 1.2) : corners < 5 ? 1.25 : 1.12);
    context[k ? "lineTo" : "moveTo"](x + reach * Math.sin(angle), y - reach * Math.cos(angle));
  }
  context.closePath();
}

export function setStyle(context, { color: name, width = 2.4, dash = false, alpha = 1 }) {
  context.strokeStyle = context.fillStyle = color(name);
  context.lineWidth = width * look.scale;
  context.globalAlpha = alpha;
  context.lineJoin = "bevel";
  context.setLineDash(dash ? [6 * look.scale, 4 * look.scale] : []);
}

/** Fill or ring the current path of symbols. */
export function finishSymbols(context, style) {
  if (style.halo) {
    const width = style.crowd ? 1.2 : style.hollow ? 5 : 3;
    setStyle(context, { color: "card", width, alpha: style.alpha });
    context.stroke();
  }
  setStyle(context, { ...style, dash: false, width: style.size > 5 ? 2 : 1.4 });
  context[style.hollow ? "stroke" : "fill"]();
}

// The functions from here on run for every point of every frame. They use plain loops, since
// callbacks and destructuring make them several times slower.

/** The part of the segment from a to b that lies in the box, as shares of its length. */
function clipped(a, b, low, high) {
  let enter = 0;
  let leave = 1;
  for (let k = 0; k < a.length; k++) {
    const change = b[k] - a[k];
    if (!Number.isFinite(change)) return null;
    if (change === 0) {
      if (a[k] < low || a[k] > high) return null;
    } else {
      const first = (low - a[k]) / change;
      const second = (high - a[k]) / change;
      enter = Math.max(enter, Math.min(first, second));
      leave = Math.min(leave, Math.max(first, second));
    }
  }
  return enter <= leave ? { enter, leave } : null;
}

/** The place that is this share of the way from a to b. */
export function towards(a, b, share) {
  if (share === 0 || share === 1) return share ? b : a;
  const u = a[0] + share * (b[0] - a[0]);
  const v = a[1] + share * (b[1] - a[1]);
  return a.length === 2 ? [u, v] : [u, v, a[2] + share * (b[2] - a[2])];
}

/** A canvas together with a plot's projection. A "place" is a point scaled to the unit box. */
export class PlotCanvas {
  constructor(context, projection, terrain = null) {
    Object.assign(this, { context, ...projection, terrain, texts: [] });
    this.taken = []; // the boxes that text takes up
    terrain?.lookFrom(projection);
    // A path may rise a little out of a 3D box, so that it is seen leaving the bowl.
    [this.low, this.high] = this.unit.length === 3 ? [-0.03, 1.1] : [-1e-6, 1 + 1e-6];
  }

  /** Row `index` of the columns, in the unit box. */
  place(columns, index) {
    const { unit } = this;
    const u = unit[0](columns[0][index]);
    const v = unit[1](columns[1][index]);
    return unit.length === 2 ? [u, v] : [u, v, unit[2](columns[2][index])];
  }

  places(columns, count = columns[0].length) {
    const places = [];
    for (let index = 0; index < count; index++) places.push(this.place(columns, index));
    return places;
  }

  inside(place) {
    return place.every((share) => share >= this.low && share <= this.high);
  }

  /** Keep what is drawn inside the plot, until the context is restored. */
  clip() {
    const { context, box } = this;
    context.beginPath();
    context.rect(box.left, box.top, box.width, box.height);
    context.clip();
  }

  /** Closed outlines as one shape, in which one may be a hole in another. `fill` is a colour. */
  shape(outlines, style, fill) {
    const { context } = this;
    context.beginPath();
    for (const places of outlines) {
      places.forEach((place, k) => context[k ? "lineTo" : "moveTo"](...this.pixel(place)));
      context.closePath();
    }
    if (fill) {
      setStyle(context, { ...style, color: fill });
      context.fill();
    }
    setStyle(context, style);
    context.stroke();
  }

  /** Add a polyline to the current path, and return the pixel at which it was last visible. */
  trace(places) {
    let last = null;
    let drawn = null;
    let joined = false;
    for (let k = 1; k < places.length; k++) {
      const a = places[k - 1];
      const b = places[k];
      const part = clipped(a, b, this.low, this.high);
      if (part) {
        if (!joined || part.enter > 0) {
          drawn = this.pixel(towards(a, b, part.enter));
          this.context.moveTo(drawn[0], drawn[1]);
        }
        last = this.pixel(towards(a, b, part.leave));
        const ends = part.leave < 1 || k === places.length - 1;
        if (ends || apart(drawn, last) > SAME_SPOT) this.context.lineTo((drawn = last)[0], last[1]);
      }
      joined = part?.leave === 1;
    }
    return last;
  }

  /** The part of a polyline that is inside, as pixels a short way apart. */
  along(places) {
    const pixels = [];
    for (const piece of this.pieces(places))
      for (const place of piece) pixels.push(this.pixel(place));
    return pixels;
  }

  /** Each unbroken piece of a polyline that is inside, as places a few pixels apart. */
  pieces(places) {
    const pieces = [];
    let piece = null;
    for (let k = 1; k < places.length; k++) {
      const part = clipped(places[k - 1], places[k], this.low, this.high);
      if (part) {
        const a = towards(places[k - 1], places[k], part.enter);
        const b = towards(places[k - 1], places[k], part.leave);
        if (!piece || part.enter > 0) pieces.push((piece = [a]));
        const count = Math.min(60, Math.ceil(apart(this.pixel(a), this.pixel(b)) / 5) || 1);
        for (let index = 1; index <= count; index++) piece.push(towards(a, b, index / count));
      }
      if (part?.leave !== 1) piece = null;
    }
    return pieces;
  }

  /** A polyline's stretches in view, and its stretches behind the surface. */
  split(places) {
    const stretches = [[], []];
    for (const piece of this.pieces(places)) {
      let [current, hidden] = [null, null];
      for (let k = 1; k < piece.length; k++) {
        if (hidden !== (hidden = this.terrain.hides(piece[k])))
          stretches[hidden ? 1 : 0].push((current = [piece[k - 1]]));
        current.push(piece[k]);
      }
    }
    return stretches;
  }

  /** Polylines, with a `halo` in the card's colour. Returns the pixels where they were last seen. */
  strokeAll(polylines, style) {
    const { context } = this;
    context.beginPath();
    const ends = polylines.map((places) => this.trace(places));
    if (style.halo) {
      setStyle(context, { color: "card", width: (style.width ?? 2.4) + 2, alpha: 0.9 });
      context.stroke();
    }
    setStyle(context, style);
    context.stroke();
    return ends;
  }

  /** The same, but where a surface hides them their opacity is multiplied by `behind`. */
  stroke(polylines, style) {
    if (!this.terrain) return this.strokeAll(polylines, style);
    const { alpha = 1, behind = FAINT } = style;
    return polylines.map((places) => {
      const [seen, hidden] = this.split(places);
      if (behind) this.strokeAll(hidden, { ...style, halo: false, alpha: alpha * behind });
      this.strokeAll(seen, style);
      return this.inside(places[places.length - 1]) ? null : this.trace(places);
    });
  }

  symbols(places, style, exit = null) {
    const { alpha = 1, behind = FAINT } = style;
    const hidden = (place) => this.inside(place) && this.terrain?.hides(place);
    if (this.terrain && behind)
      this.symbolsAll(places.filter(hidden), { ...style, alpha: alpha * behind });
    this.symbolsAll(this.terrain ? places.filter((place) => !hidden(place)) : places, style, exit);
  }

  /** Symbols. One that lies outside becomes an arrowhead on the edge, at `exit` if that is given. */
  symbolsAll(places, style, exit = null) {
    const { context } = this;
    const size = (style.size ?? 4) * look.scale;
    context.beginPath();
    for (const place of places) {
      if (place.some(Number.isNaN)) continue;
      if (this.inside(place)) {
        outline(context, style.shape, ...this.pixel(place), size);
        continue;
      }
      const edge = place.map((share) => Math.max(this.low, Math.min(this.high, share)));
      const [x, y] = exit ?? this.pixel(edge);
      const [fromX, fromY] = this.pixel(
        edge.map((share, k) => (share === place[k] && !exit ? share : 0.5)),
      );
      outline(context, "triangle", x, y, size, Math.atan2(x - fromX, fromY - y));
    }
    finishSymbols(context, style);
  }

  /** Text beside a pixel, turned inwards at the edges. `finishTexts` writes it over later marks. */
  text(text, x, y) {
    const { context, box } = this;
    context.font = font(12, 600);
    const width = context.measureText(text).width;
    const left = Math.max(
      box.left + 2,
      x + 6 + width > box.left + box.width ? x - 6 - width : x + 6,
    );
    const top = Math.max(box.top + 13 * look.scale, y);
    const half = [width / 2, 7 * look.scale];
    this.taken.push({ centre: [left + half[0], top - 4 * look.scale], half });
    this.texts.push([text, left, top]);
  }

  finishTexts() {
    const { context } = this;
    for (const text of this.texts.splice(0)) {
      context.font = font(12, 600);
      setStyle(context, { color: "card", width: 4 });
      context.strokeText(...text);
      context.fillStyle = color("ink");
      context.fillText(...text);
    }
  }
}
