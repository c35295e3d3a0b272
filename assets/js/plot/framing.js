// Moves a 3D camera along and across its line of sight, until the picture fills its card.

import { look } from "../ui/theme.js";

const MARGIN = { left: 46, right: 40, top: 8, bottom: 30 }; // pixels, for the axes' labels
const HALF_VIEW = Math.tan(Math.PI / 8); // Plotly's camera sees 45° from top to bottom.

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const normalised = (vector) => vector.map((item) => item / Math.hypot(...vector));

/** The nearest camera that looks the same way as the scene's, and sees all of these places. */
export function framed({ camera: { eye }, aspectratio }, places, width, height) {
  const back = normalised([eye.x, eye.y, eye.z]);
  const right = normalised([-back[1], back[0], 0]);
  const up = [-back[2] * right[1], back[2] * right[0], back[0] * right[1] - back[1] * right[0]];
  const sides = [aspectratio.x, aspectratio.y, aspectratio.z];
  const points = places.map((place) => place.map((share, k) => (share - 0.5) * sides[k]));
  // The loss axis stands on the leftmost corner of the floor, with its title above it.
  const corner = [0, 1].map((k) => (-Math.sign(right[k]) * sides[k]) / 2);
  points.push([...corner, 0.66 * sides[2]]);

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
  const at = (reach) => {
    const [x, y, z] = back.map(
      (item, k) => reach * item + across.shift(distance) * right[k] + upright.shift(distance) * up[k],
    );
    return { x, y, z };
  };
  return { eye: at(distance), center: at(0) };
}
