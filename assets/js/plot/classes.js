// A model of two classes over two features: its shaded probabilities, and its decision boundary.

import { outline, finishSymbols, setStyle } from "./canvas.js";
import { combine, frameAt, thetaAt, through, written } from "../player/columns.js";
import { color, font, look } from "../ui/theme.js";

const DEEPEST = 0.34; // The shading has this opacity where a class is certain.

/** The model's score on a square grid, row by row from the bottom: `up` · C · `across`ᵀ. */
function scoresAt({ square, across, up, side }, theta) {
  const coefficients = combine(square, theta);
  const terms = up.length / side;
  const scores = new Float64Array(side * side);
  for (let row = 0; row < side; row++) {
    for (let i = 0; i < terms; i++) {
      let weight = 0;
      for (let j = 0; j < terms; j++) weight += coefficients[i * terms + j] * up[row * terms + j];
      for (let k = 0; k < side; k++) scores[row * side + k] += weight * across[k * terms + i];
    }
  }
  return scores;
}

/** The grid is kept with the model until θ moves, since the best fit stands still. */
function gridOf(mark, scene) {
  const theta = thetaAt(mark, scene);
  const [kept, name] = [(scene.model.grids ??= {}), mark.best ? "best" : mark.track];
  if (kept[name]?.at !== theta.join())
    kept[name] = { at: theta.join(), scores: scoresAt(scene.model, theta) };
  return kept[name];
}

const sheet = document.createElement("canvas");
const channels = (name) => [1, 3, 5].map((at) => parseInt(color(name).slice(at, at + 2), 16));

/** One pixel for each point of the grid, which the browser stretches smoothly over the plot. */
export function paintShading({ context, box }, mark, scene) {
  const { side, link } = scene.model;
  const image = new ImageData(side, side);
  const [pixels, colors] = [image.data, mark.colors.map(channels)];
  const { scores } = gridOf(mark, scene);
  for (let row = side - 1, at = 0; row >= 0; row--) {
    for (let k = row * side; k < (row + 1) * side; k++) {
      const lean = 2 * through(link, scores[k]) - 1;
      const shade = colors[lean > 0 ? 1 : 0];
      for (let channel = 0; channel < 3; channel++) pixels[at++] = shade[channel];
      pixels[at++] = 255 * Math.abs(lean);
    }
  }
  if (sheet.width !== side) Object.assign(sheet, { width: side, height: side });
  sheet.getContext("2d").putImageData(image, 0, 0);
  context.globalAlpha = DEEPEST;
  // The grid's outer points lie on the plot's edges, so half of each outer pixel is cut off.
  context.drawImage(sheet, 0.5, 0.5, side - 1, side - 1, box.left, box.top, box.width, box.height);
}

/** The lines on which the scores are zero, by marching squares, as places in the unit box. */
function zeroLines(scores, side) {
  // An edge of the grid is twice its first point's index, plus 1 if it runs upwards.
  const endsOf = (edge) => [edge >> 1, (edge >> 1) + (edge & 1 ? side : 1)];
  const crossed = (edge) => endsOf(edge).filter((k) => scores[k] > 0).length === 1;
  const joins = new Map();
  for (let k = 0; k < side * (side - 1); k++) {
    const above = scores[k] > 0;
    const even =
      above === scores[k + 1] > 0 &&
      above === scores[k + side] > 0 &&
      above === scores[k + side + 1] > 0;
    if (even || k % side === side - 1) continue;
    const edges = [2 * k, 2 * k + 3, 2 * (k + side), 2 * k + 1].filter(crossed);
    edges.forEach((edge, n) => joins.set(edge, [...(joins.get(edge) ?? []), edges[n ^ 1]]));
  }
  const placeOf = (edge) => {
    const [from, to] = endsOf(edge);
    const place = [from % side, Math.floor(from / side)];
    place[edge & 1] += scores[from] / (scores[from] - scores[to]);
    return place.map((steps) => steps / (side - 1));
  };
  // Pieces are joined, so that dashes run on. Open lines go first, each from one of its ends.
  const starts = [...joins.keys()].sort((a, b) => joins.get(a).length - joins.get(b).length);
  const lines = [];
  for (let edge of starts) {
    const line = [];
    while (joins.has(edge)) {
      const next = joins.get(edge);
      joins.delete(edge);
      line.push(edge);
      edge = next.find((each) => joins.has(each));
      if (edge === undefined && line.length > 2 && next.includes(line[0])) line.push(line[0]);
    }
    if (line.length) lines.push(line.map(placeOf));
  }
  return lines;
}

export function paintBoundary(canvas, mark, scene) {
  const grid = gridOf(mark, scene);
  grid.lines ??= zeroLines(grid.scores, scene.model.side);
  canvas.stroke(grid.lines, { color: scene.tracks[mark.track].color, ...mark });
}

/** A line of text above the plot, in which each {column} is the track's number at the playhead. */
export function paintFigures({ context, box }, mark, { tracks, time, placing }) {
  const track = tracks[mark.track];
  const { frame } = frameAt(track.columns.time, placing ? 0 : time);
  const text = mark.text.replace(/{(\w+)}/g, (_, name) => written(track.columns[name][frame]));
  const middle = box.top / 2;
  context.beginPath();
  outline(context, track.shape, box.left + 5 * look.scale, middle, 4 * look.scale);
  finishSymbols(context, track);
  setStyle(context, { color: "ink" });
  context.font = font(12, 600);
  context.fillText(text, box.left + 15 * look.scale, middle + 4 * look.scale, box.width - 15);
}
