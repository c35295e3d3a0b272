// A model of two classes over two features: its shaded probabilities, and its decision boundary.

import { outline, finishSymbols, setStyle } from "./canvas.js";
import { contoursOf } from "./contours.js";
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

export function paintBoundary(canvas, mark, scene) {
  const grid = gridOf(mark, scene);
  grid.lines ??= contoursOf(grid.scores, scene.model.side, 0);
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
