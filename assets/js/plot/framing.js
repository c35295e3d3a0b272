// Moves and aims a 3D camera, so that the picture fills its card.

import { look } from "../ui/theme.js";

const MARGIN = { left: 46, right: 40, top: 8, bottom: 30 }; // pixels, for the axes' labels
const HALF_VIEW = Math.tan(Math.PI / 8); // Plotly's camera sees 45° from top to bottom.

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const normalised = (vector) => vector.map((item) => item / Math.hypot(...vector));

/** The nearest camera that looks along −`back`, and sees all of these places. */
function nearest(back, aspectratio, places, width, height) {
  const right = normalised([-back[1], back[0], 0]);
  const up = [-back[2] * right[1], back[2] * right[0], back[0] * right[1] - back[1] * right[0]];
  const sides = [aspectratio.x, aspectratio.y, aspectratio.z];
  const points = places.map((place) => place.map((share, k) => (share - 0.5) * sides[k]));
  // The loss axis stands on the leftmost corner of the floor, with its title above it.
  const corner = [0, 1].map((k) => (-Math.sign(right[k]) * sides[k]) / 2);
  points.push([...corner, 0.7 * sides[2]]);

  // A point is inside an edge of the picture if ±(its offset − shift) ≤ slope·(distance − its
  // nearness). Two opposite edges give the least distance, and the shift that goes with it.
  const between = (axis, size, margins) => {
    const slopes = margins.map((gap) => (HALF_VIEW * (size - 2 * gap * look.scale)) / height);
    const [low, high] = slopes.map((slope, k) =>
      Math.max(...points.map((point) => (2 * k - 1) * dot(point, axis) + slope * dot(point, back))),
    );
    return {
      distance: (low + high) / (slopes[0] + slopes[1]),
      shift: (distance) => (high - low + (slopes[0] - slopes[1]) * distance) / 2,
    };
  };
  const across = between(right, width, [MARGIN.left, MARGIN.right]);
  const upright = between(up, height, [MARGIN.bottom, MARGIN.top]);
  const distance = Math.max(across.distance, upright.distance, 1);
  const at = (reach) =>
    back.map(
      (item, k) =>
        reach * item + across.shift(distance) * right[k] + upright.shift(distance) * up[k],
    );
  return [at(distance), at(0)];
}

/** A camera that shows all these places. The server chose the direction from the scene's centre to
 * its eye for a clear view, so the camera is turned until it stands in that direction again. */
export function framed({ camera: { eye, center }, aspectratio }, places, width, height) {
  const fromCentre = ([x, y, z]) => normalised([x - center.x, y - center.y, z - center.z]);
  const wanted = fromCentre([eye.x, eye.y, eye.z]);
  let [back, found] = [wanted, null];
  for (let round = 0; round < 4; round++) {
    found = nearest(back, aspectratio, places, width, height);
    const actual = fromCentre(found[0]);
    back = normalised(back.map((item, k) => item + wanted[k] - actual[k]));
  }
  const [from, to] = found.map(([x, y, z]) => ({ x, y, z }));
  return { eye: from, center: to };
}
