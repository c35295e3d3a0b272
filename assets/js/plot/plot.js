// One plot: a canvas with a figure that stands still, and marks above it. surface.js extends it.

import { unpack } from "../player/columns.js";
import { layOut } from "./frame.js";
import { moves, paintMarks } from "./marks.js";
import { PlotCanvas } from "./canvas.js";
import { player } from "../player/player.js";
import { forSlides, look } from "../ui/theme.js";

const SMALLEST = 40; // pixels

/** Setting a canvas's size allocates it again, even if the size is the same. */
function resize(canvas, size) {
  const [width, height] = size.map((side) => Math.floor(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

const moment = () => `${player.time} ${Plot.placing}`;

export class Plot {
  /** Whether a start is being dragged, during which fits show the start. */
  static placing = false;

  constructor(wake) {
    this.node = Object.assign(document.createElement("div"), { className: "plot" });
    this.canvas = this.node.appendChild(
      Object.assign(document.createElement("canvas"), { className: "overlay" }),
    );
    this.backdrop = document.createElement("canvas"); // the figure
    Object.assign(this, { wake, size: [0, 0], version: 0, drawn: null });
    new ResizeObserver(wake).observe(this.node);
  }

  show({ figure, key, marks = [], pointer }, link, completes) {
    if (!completes || key !== this.key) this.named = {};
    this.lacking = !figure; // The last picture stays until the figure comes.
    if (this.lacking) return;
    if (key !== this.key) this.setFigure(figure, key);
    // A mark that `takes` an entry of the figure's model need not bring those fields itself.
    const whole = (mark) => (mark.takes ? { ...mark, ...this.model[mark.takes] } : mark);
    Object.assign(this, { marks: unpack(marks).map(whole), pointer, stale: true });
    this.moving = this.marks.some(moves);
    this.node.dataset.pointer = pointer?.mode ?? "";
    // The wait for the next frame is long enough to paint in. The microtask lets the player load first.
    queueMicrotask(() => player.playing || this.solid || this.paint());
  }

  setFigure(figure, key) {
    const axes = figure.frame ? [{ kind: "frame", ...figure.frame }] : [];
    const ownMarks = [...axes, ...unpack(figure.marks ?? [])];
    const model = unpack(figure.model);
    // A new key often brings the same axes, or the same scene.
    const still = JSON.stringify([figure.frame, figure.data, figure.layout, figure.terrain]);
    if (still !== this.still) Object.assign(this, { still, version: this.version + 1 });
    Object.assign(this, { figure, key, ownMarks, model, backdropFor: null });
  }

  /** All that the projection depends on, but for a camera. `drawn` is the one that it was made for. */
  get view() {
    return `${this.version} ${this.size} ${devicePixelRatio} ${look.version}`;
  }

  get isSeen() {
    return this.node.isConnected && !!this.figure && Math.min(...this.size) >= SMALLEST;
  }

  get hasChanged() {
    return this.stale || (this.moving && this.paintedAt !== moment());
  }

  measure() {
    if (this.node.isConnected) this.size = [this.node.clientWidth, this.node.clientHeight];
  }

  /** Bring the picture up to date. Returns whether work on it is under way, or has yet to begin. */
  refresh() {
    this.node.classList.toggle("behind", this.lacking);
    if (this.hasChanged || this.drawn !== this.view) this.paint();
    return false;
  }

  /** The projection for what is to be painted now, or null if painting has to wait. */
  project() {
    const same = this.drawn === this.view;
    this.drawn = this.view;
    return same ? this.projection : layOut(this.figure.frame, ...this.size);
  }

  /** The same plot in a slide's `box`. A surface also gives the SVG of its `figure`. */
  async apart({ width, height }) {
    return { projection: forSlides(() => layOut(this.figure.frame, width, height)) };
  }

  /** Clear a canvas and paint marks on it. Returns the boxes that their text has `taken`. */
  paintOn(canvas, marks, { under = null, taken = [] } = {}) {
    resize(canvas, this.size);
    const context = canvas.getContext("2d");
    context.resetTransform();
    context.globalAlpha = 1;
    context.clearRect(0, 0, canvas.width, canvas.height);
    if (under) context.drawImage(under, 0, 0);
    context.scale(devicePixelRatio, devicePixelRatio);
    const painted = new PlotCanvas(context, this.projection, this.terrain);
    painted.taken.push(...taken);
    const { model, named } = this;
    const { tracks, time } = player;
    paintMarks(painted, marks, { tracks, time, model, placing: Plot.placing, named });
    return painted.taken;
  }

  /** The figure is painted once, and copied under the marks in each frame. */
  paintedBackdrop() {
    const view = `${this.drawn} ${this.projection.signature}`;
    if (this.backdropFor !== view) {
      this.backdropFor = view;
      this.backdropText = this.paintOn(this.backdrop, this.ownMarks);
    }
    return { under: this.backdrop, taken: this.backdropText };
  }

  paint() {
    const projection = this.isSeen && !this.lacking && this.project();
    if (!projection) return;
    Object.assign(this, { projection, stale: false, paintedAt: moment() });
    this.paintOn(this.canvas, this.marks, this.paintedBackdrop());
  }
}
