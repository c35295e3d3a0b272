// Labels on contours, and on a 3D box.

import { overlap, setStyle } from "./canvas.js";
import { color, font, look } from "../ui/theme.js";

const SHARES = [0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95]; // where along its edge a title may stand

/** Write text pushed `gap` pixels from a point in a direction, unless it would hit other text. */
function write({ context, box, taken }, text, [x, y], [dx, dy], gap, avoided = []) {
  const half = [context.measureText(text).width / 2 + 2, 7 * look.scale];
  const reach = gap + Math.abs(dx) * half[0] + Math.abs(dy) * half[1];
  const within = (value, k, from, size) =>
    Math.max(from + half[k], Math.min(from + size - half[k], value));
  const centre = [
    within(x + dx * reach, 0, box.left, box.width),
    within(y + dy * reach, 1, box.top, box.height),
  ];
  if ([...taken, ...avoided].some((other) => overlap(other, { centre, half }))) return false;
  taken.push({ centre, half });
  if (gap) context.strokeText(text, ...centre);
  context.fillText(text, ...centre);
  return true;
}

/** Small numbers on contours. One that would hit other text is left out. */
export function paintLevels(canvas, { at, texts }) {
  const { context } = canvas;
  context.save();
  Object.assign(context, { textAlign: "center", textBaseline: "middle", globalAlpha: 0.8 });
  Object.assign(context, { font: font(11, 500), fillStyle: color("ink") });
  canvas.places(at).forEach((place, k) => {
    if (place.every((share) => share > 0.05 && share < 0.95))
      write(canvas, texts[k], canvas.pixel(place), [0, 0], 0);
  });
  context.restore();
}

/** Upright labels for a 3D box, on whichever edges face the camera. */
export function paintAxes(canvas, { titles, ticks, texts }) {
  const { context, box } = canvas;
  // Of two opposite edges, labels go on the nearer, unless the surface covers it. A tie goes to the
  // right one, since the loss axis is on the left.
  const rank = (middle) => {
    const [x, y] = canvas.pixel(middle);
    const hidden = [0.1, 0.3, 0.5, 0.7, 0.9].filter((share) =>
      canvas.terrain.hides(middle.map((at) => (at === 0.5 ? share : at))),
    );
    return y + 0.25 * x - 0.08 * box.width * hidden.length;
  };
  const nearer = (a, b) => (rank(a) >= rank(b) ? a : b);
  const corners = [
    [0, 0, 0.5],
    [0, 1, 0.5],
    [1, 0, 0.5],
    [1, 1, 0.5],
  ];
  const leftmost = corners.reduce((a, b) => (canvas.pixel(a)[0] <= canvas.pixel(b)[0] ? a : b));
  const middles = [nearer([0.5, 0, 0], [0.5, 1, 0]), nearer([0, 0.5, 0], [1, 0.5, 0]), leftmost];
  const along = (axis, share) =>
    canvas.pixel(middles[axis].map((middle, k) => (k === axis ? share : middle)));
  const outward = (axis) => {
    if (axis === 2) return [-1, 0];
    const [from, to] = [canvas.pixel([0.5, 0.5, 0]), along(axis, 0.5)];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
    return [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  };
  const covered = (axis, share) =>
    [0, 14].some((gap) =>
      canvas.terrain.covers(...along(axis, share).map((at, k) => at + gap * outward(axis)[k])),
    );
  const clearFirst = (axis) => [...SHARES.filter((share) => !covered(axis, share)), ...SHARES];
  const onCard = ([x, y]) => x >= 0 && x <= box.width && y >= 0 && y <= box.height;
  const upright = [0, 1].map((share) => [leftmost[0], leftmost[1], share]);
  canvas.stroke([upright], { color: "muted", width: 1, alpha: 0.6 });
  const notches = ticks[2].map((value) => [leftmost[0], leftmost[1], canvas.unit[2](value)]);
  canvas.symbols(notches, { color: "muted", size: 1.6 });
  context.save();
  setStyle(context, { color: "card", width: 3 });
  Object.assign(context, {
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: color("muted"),
    globalAlpha: 1,
  });
  context.font = font(12.5, 400);
  const widths = texts.map((axis) =>
    Math.max(0, ...axis.map((text) => context.measureText(text).width)),
  );
  context.font = font(13.5, 500);
  // The loss's title has only one place, so it is written first and the others make way.
  write(canvas, titles[2], along(2, 1), [0, -1], 10);
  const [foot, head] = upright.map((end) => canvas.pixel(end));
  const lossAxis = {
    centre: [(foot[0] + head[0] - widths[2]) / 2, (foot[1] + head[1]) / 2],
    half: [(Math.abs(foot[0] - head[0]) + widths[2]) / 2, Math.abs(foot[1] - head[1]) / 2],
  };
  titles.slice(0, 2).forEach((title, axis) => {
    const [dx, dy] = outward(axis);
    const gap = 9 + Math.abs(dx) * widths[axis] + Math.abs(dy) * 14 * look.scale;
    [[lossAxis], []].some((avoided) =>
      clearFirst(axis).some((share) =>
        write(canvas, title, along(axis, share), [dx, dy], gap, avoided),
      ),
    );
  });
  context.font = font(12.5, 400);
  ticks.forEach((values, axis) =>
    values.forEach((value, k) => {
      const share = canvas.unit[axis](value);
      const at = along(axis, share);
      if (onCard(at) && (axis === 2 || !covered(axis, share)))
        write(canvas, texts[axis][k], at, outward(axis), 4);
    }),
  );
  context.restore();
}
