// Contours of a square grid that covers a plot, row by row from the bottom. D3 traces them.

/**
 * The outlines of where a grid reaches a level, as places in the unit box. One that meets the edge
 * is closed outside the box.
 */
export function contoursOf(values, side, level) {
  const { coordinates } = window.d3.contours().size([side, side]).contour(values, level);
  const share = (at) => (at - 0.5) / (side - 1);
  return coordinates.flat().map((ring) => ring.map(([x, y]) => [share(x), share(y)]));
}

/** Each band is painted over the one below it. Where the grid has no number, nothing is. */
export function paintRelief(canvas, { shade, side, color, fills }) {
  const { context } = canvas;
  context.save();
  canvas.clip();
  fills.forEach((fill, band) => {
    const level = band ? band / (fills.length - 1) : -1;
    canvas.shape(contoursOf(shade, side, level), { color, width: 1 }, fill);
  });
  context.restore();
}
