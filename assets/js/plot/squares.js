// The residuals' squares. They are measured in pixels, so they are square whatever the axes are.

import { combine, thetaAt } from "../player/columns.js";
import { setStyle } from "./canvas.js";
import { look } from "../ui/theme.js";

const INSET = 8; // pixels between the mean square and the corner of the plot

export function paintSquares(canvas, mark, scene) {
  const { context, box } = canvas;
  const { x, y, basis } = scene.model.points;
  const { color } = scene.tracks[mark.track];
  const pixels = (...columns) => canvas.places(columns).map((place) => canvas.pixel(place));
  const theta = thetaAt(mark, scene);
  const fitted = pixels(x, combine(basis, theta));
  const [first, last] = pixels(scene.model.x, combine(scene.model.basis, theta));
  const rise = Math.sign(first[1] - last[1]);
  const room = (across, way) => (way < 0 ? across - box.left : box.left + box.width - across);

  context.save();
  canvas.clip();
  let area = 0;
  pixels(x, y).forEach(([across, up], row) => {
    const height = fitted[row][1] - up;
    const side = Math.abs(height);
    area += side ** 2 / x.length;
    // A square keeps off the line if there is room for it there, and otherwise takes the wider side.
    const wider = room(across, 1) > room(across, -1) ? 1 : -1;
    const away = -rise * Math.sign(height);
    const way = away && room(across, away) >= side ? away : wider;
    setStyle(context, { color, width: 1, alpha: 0.13 });
    context.fillRect(across, up, way * side, height);
    context.globalAlpha = 0.55;
    context.strokeRect(across, up, way * side, height);
  });
  const side = Math.sqrt(area);
  const top = box.top + INSET + 14 * look.scale;
  const left = rise < 0 ? box.left + box.width - INSET - side : box.left + INSET;
  setStyle(context, { color: "ink", width: 1.5, dash: true });
  context.strokeRect(left, top, side, side);
  canvas.text(mark.label, rise < 0 ? box.left + box.width : left - 6, top - 5 * look.scale);
  context.restore();
}
