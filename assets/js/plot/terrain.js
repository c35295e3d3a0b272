// A 3D surface, given as a grid of points in the unit box: its traces, and what it hides.

const CELL = 2; // The depth map has one entry for a square of this many pixels.

export class Terrain {
  /** `columns` is the length of a row of the grid. A point without a height leaves a hole. */
  constructor({ at, shade, columns }) {
    this.shade = shade;
    this.points = Array.from(shade, (_, index) => at.map((column) => column[index]));
    this.triangles = [];
    for (let a = 0; a + columns + 1 < shade.length; a++) {
      const [b, c, d] = [a + 1, a + columns, a + columns + 1];
      if (b % columns) this.triangles.push([a, b, c], [b, d, c]);
    }
    this.triangles = this.triangles.filter((corners) =>
      corners.every((index) => Number.isFinite(this.points[index][2])),
    );
  }

  /** The figure's traces. The first two get their geometry: the surface, and its floor. */
  traces([surface, floor, ...others], scene) {
    const along = (name, share) => {
      const [low, high] = scene[`${name}axis`].range;
      return this.points.map((point) => low + (share(point) || 0) * (high - low));
    };
    const [i, j, k] = [0, 1, 2].map((corner) => this.triangles.map((corners) => corners[corner]));
    const [x, y, z] = ["x", "y", "z"].map((name, axis) => along(name, (point) => point[axis]));
    const shared = { x, y, i, j, k, intensity: this.shade };
    return [
      { ...surface, ...shared, z },
      { ...floor, ...shared, z: along("z", () => 0.004) },
      ...others,
    ];
  }

  /** The points that a picture has to hold: the surface, the floor and the top of the loss axis. */
  outline() {
    const shown = this.points.filter((point) => point.every((share) => share >= 0 && share <= 1));
    return [...shown, [0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0]];
  }

  /** Record, for each cell of the picture, how far away the surface is and which side shows. */
  lookFrom({ box, pixel, depth, signature }) {
    if (signature === this.signature) return;
    const [width, height] = [box.width, box.height].map((size) => Math.ceil(size / CELL));
    const nearest = new Float32Array(width * height).fill(Infinity);
    const underside = new Uint8Array(width * height);
    const seen = this.points.map((point) => {
      const at = pixel(point);
      return [at[0] / CELL, at[1] / CELL, depth(point)];
    });
    const area = (a, b, x, y) => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
    for (const corners of this.triangles) {
      const [a, b, c] = [seen[corners[0]], seen[corners[1]], seen[corners[2]]];
      const [p, q, r] = [this.points[corners[0]], this.points[corners[1]], this.points[corners[2]]];
      const whole = area(a, b, c[0], c[1]);
      if (!whole || Math.min(p[2], q[2], r[2]) > 1) continue;
      // Pixels count downwards, so a triangle that is seen from above changes its winding.
      const below = whole * area(p, q, r[0], r[1]) > 0 ? 1 : 0;
      const left = Math.max(0, Math.ceil(Math.min(a[0], b[0], c[0])));
      const top = Math.max(0, Math.ceil(Math.min(a[1], b[1], c[1])));
      const right = Math.min(width - 1, Math.max(a[0], b[0], c[0]));
      const bottom = Math.min(height - 1, Math.max(a[1], b[1], c[1]));
      for (let y = top; y <= bottom; y++) {
        for (let x = left; x <= right; x++) {
          const u = area(b, c, x, y) / whole;
          const v = area(c, a, x, y) / whole;
          const w = 1 - u - v;
          if (u < 0 || v < 0 || w < 0 || u * p[2] + v * q[2] + w * r[2] > 1) continue;
          const distance = u * a[2] + v * b[2] + w * c[2];
          if (distance >= nearest[y * width + x]) continue;
          nearest[y * width + x] = distance;
          underside[y * width + x] = below;
        }
      }
    }
    Object.assign(this, { signature, pixel, depth, width, nearest, underside });
  }

  /** Whether the surface is drawn at a pixel. */
  covers(x, y) {
    return this.nearest[this.cellAt(x, y)] < Infinity;
  }

  cellAt(x, y) {
    const column = Math.round(x / CELL);
    return column < 0 || column >= this.width ? -1 : Math.round(y / CELL) * this.width + column;
  }

  /** Whether the surface is in front of a place. Paths lie on top, so an underside hides its own. */
  hides(place) {
    const at = this.pixel(place);
    const cell = this.cellAt(at[0], at[1]);
    return this.depth(place) - this.nearest[cell] > (this.underside[cell] ? -0.04 : 0.12);
  }
}
