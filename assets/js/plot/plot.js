// One plot: Plotly draws its axes or its 3D scene, and a canvas above it draws the marks.

import { Camera } from "./camera.js";
import { unpack } from "../player/columns.js";
import { framed } from "./framing.js";
import { moves, paintMarks } from "./marks.js";
import { PlotCanvas } from "./canvas.js";
import { player } from "../player/player.js";
import { projectionOf, takeOverScene } from "./plotly-internals.js";
import { SurfaceTurn } from "./surface-turn.js";
import { Terrain } from "./terrain.js";
import { color, look, themed } from "../ui/theme.js";

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
  plotGlPixelRatio: 1.5,
};

let webgl = null;

export function hasWebGL() {
  if (webgl === null) {
    const context = document.createElement("canvas").getContext("webgl");
    webgl = !!context;
    context?.getExtension("WEBGL_lose_context")?.loseContext();
  }
  return webgl;
}

/** Setting a canvas's size allocates it again, even if the size is the same. */
function resize(canvas, { width, height }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

const moment = () => `${player.time} ${Plot.placing}`;

export class Plot {
  /** Whether a start is being dragged, during which fits show the start. */
  static placing = false;

  constructor(wake) {
    this.node = Object.assign(document.createElement("div"), { className: "plot" });
    this.graph = this.node.appendChild(document.createElement("div"));
    this.canvas = this.node.appendChild(
      Object.assign(document.createElement("canvas"), { className: "overlay" }),
    );
    this.backdrop = document.createElement("canvas"); // the figure's own marks, which stand still
    this.wake = wake;
    this.camera = new Camera(this.graph);
    this.turn = new SurfaceTurn(wake);
    this.drawn = null; // what Plotly last drew: the figure, size and theme
    new ResizeObserver(wake).observe(this.node);
  }

  show({ figure, key, marks = [], pointer, camera }, link, completes) {
    if (camera !== undefined) this.camera.offer(camera, link);
    if (!completes || key !== this.key) this.named = {};
    this.lacking = !figure; // The last picture stays until the figure comes.
    if (this.lacking) return;
    if (key !== this.key)
      Object.assign(this, {
        figure,
        key,
        solid: !!figure.layout.scene,
        // Often only the marks or the model are new, and Plotly has nothing to do.
        still: this.stillFor(figure),
        builtTerrain: null,
        model: unpack(figure.model),
        ownMarks: unpack(figure.marks ?? []),
        backdropFor: null,
      });
    // A mark that `takes` an entry of the figure's model need not bring those fields itself.
    const whole = (mark) => (mark.takes ? { ...mark, ...this.model[mark.takes] } : mark);
    Object.assign(this, { marks: unpack(marks).map(whole), pointer, stale: true });
    this.moving = this.marks.some(moves);
    this.node.dataset.pointer = pointer?.mode ?? "";
    // The wait for the next frame is long enough to paint in. The microtask lets the player load first.
    queueMicrotask(() => player.playing || this.solid || this.paint());
  }

  /** It is built when first needed, since a drag passes many surfaces that are never drawn. */
  get terrain() {
    return this.solid ? (this.builtTerrain ??= new Terrain(unpack(this.figure.terrain))) : null;
  }

  /** A number that changes when the part of the figure that Plotly draws does. */
  stillFor({ data, layout, terrain }) {
    const before = this.source;
    this.source = JSON.stringify([data, layout, terrain]);
    return (this.still ?? 0) + (this.source !== before);
  }

  /** Bring the picture up to date. Returns whether work on it is under way, or has yet to begin. */
  refresh(mayRedraw, gap) {
    if (!this.node.isConnected || !this.figure) return false;
    const { clientWidth: width, clientHeight: height } = this.node;
    if (width < 40 || height < 40) return false;
    const wanted = `${this.still} ${width} ${height} ${devicePixelRatio} ${look.version}`;
    this.node.classList.toggle("behind", this.lacking || (!mayRedraw && wanted !== this.drawn));
    if (this.lacking) return false;
    if (!this.drawing && (wanted !== this.drawn || this.camera.pending)) {
      if (!mayRedraw) return true;
      this.drawing = this.redraw(wanted, width, height);
    } else if (!this.drawing && (this.stale || (this.moving && this.paintedAt !== moment()))) {
      if (this.solid && this.turn.skips(gap)) return true;
      this.paint();
    }
    return !!this.drawing;
  }

  /** What Plotly is to draw at a size. `choose` turns the usual camera into the one to use. */
  drawingAt(width, height, choose) {
    const type = {
      family: color("font"),
      size: 12.5 * look.scale,
      color: color("muted"),
    };
    const clear = "rgba(0,0,0,0)";
    const layout = { paper_bgcolor: clear, plot_bgcolor: clear, ...themed(this.figure.layout) };
    Object.assign(layout, { width, height, font: type, showlegend: false, separators: "." });
    let data = themed(this.figure.data);
    if (this.solid) {
      const usual = framed(layout.scene, this.terrain.outline(), width, height);
      layout.scene.camera = choose(usual);
      data = this.terrain.traces(data, layout.scene);
    }
    return { data, layout };
  }

  async redraw(wanted, width, height) {
    const { solid } = this;
    const { data, layout } = this.drawingAt(width, height, (usual) => this.camera.next(usual));
    this.drawn = wanted;
    const first = !this.graph.on;
    if (solid && !first) this.turn.time();
    try {
      await window.Plotly.react(this.graph, data, layout, {
        ...CONFIG,
        staticPlot: !solid,
      });
      if (first && solid) this.recoverContext();
      await takeOverScene(this.graph, () => {
        if (projectionOf(this.graph)?.signature !== this.projection?.signature) this.paint();
        this.camera.watch();
      });
      this.camera.stir();
      const [across, down] = [width, height].map((size) => Math.floor(size * devicePixelRatio));
      resize(this.canvas, { width: across, height: down });
    } finally {
      this.drawing = null;
    }
    this.paint();
    this.wake();
  }

  recoverContext() {
    this.graph.on("plotly_webglcontextlost", () => {
      window.Plotly.purge(this.graph);
      this.drawn = null;
      this.wake();
    });
  }

  /** Clear a canvas and paint marks on it. Returns the boxes that their text has `taken`. */
  paintOn(canvas, marks, { under = null, taken = [] } = {}) {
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

  /** The figure's own marks are painted once, and copied under the others in each frame. */
  paintedBackdrop() {
    if (!this.ownMarks.length) return undefined;
    const view = `${this.drawn} ${this.projection.signature}`;
    if (this.backdropFor !== view) {
      resize(this.backdrop, this.canvas);
      this.backdropFor = view;
      this.backdropText = this.paintOn(this.backdrop, this.ownMarks);
    }
    return { under: this.backdrop, taken: this.backdropText };
  }

  paint() {
    const current = !this.drawing && !this.lacking && this.drawn?.startsWith(`${this.still} `);
    if (!current || !this.node.isConnected) return;
    this.projection = projectionOf(this.graph);
    if (this.projection) this.paintOn(this.canvas, this.marks, this.paintedBackdrop());
    this.stale = false;
    this.paintedAt = moment();
  }
}
