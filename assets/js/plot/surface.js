// A 3D plot. Plotly draws its scene, under the canvas that has its labels and marks.

import { Camera } from "./camera.js";
import { unpack } from "../player/columns.js";
import { framed } from "./framing.js";
import { Plot } from "./plot.js";
import { drawApart, projectionOf, takeOverScene } from "./plotly-internals.js";
import { SurfaceTurn } from "./surface-turn.js";
import { Terrain } from "./terrain.js";
import { forSlides, themed } from "../ui/theme.js";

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

export class Surface extends Plot {
  constructor(wake) {
    super(wake);
    this.solid = true;
    this.graph = this.node.insertBefore(document.createElement("div"), this.canvas);
    this.camera = new Camera(this.graph);
    this.turn = new SurfaceTurn(wake);
  }

  show(card, link, completes) {
    this.camera.offer(card.camera, link);
    super.show(card, link, completes);
  }

  /** It is built when first needed, since a drag passes many surfaces that are never drawn. */
  get terrain() {
    if (this.built?.version !== this.version)
      this.built = { version: this.version, terrain: new Terrain(unpack(this.figure.terrain)) };
    return this.built.terrain;
  }

  /** `gap` is the time since the last frame. */
  refresh(gap) {
    const outdated = this.view !== this.drawn;
    const mayRedraw = this.turn.hasCome(this) && !!window.Plotly;
    this.node.classList.toggle("behind", this.lacking || (outdated && !mayRedraw));
    if (this.lacking || this.drawing) return !this.lacking;
    if (outdated || this.camera.pending) {
      if (mayRedraw) this.drawing = this.redraw();
      return true;
    }
    if (this.hasChanged && this.turn.skips(gap)) return true;
    if (this.hasChanged) this.paint();
    return false;
  }

  project() {
    return !this.drawing && this.drawn === this.view ? projectionOf(this.graph) : null;
  }

  /** What Plotly is to draw at a size. `choose` turns the usual camera into the one to use. */
  drawingAt(width, height, choose) {
    const layout = { paper_bgcolor: "rgba(0,0,0,0)", ...themed(this.figure.layout) };
    Object.assign(layout, { width, height, showlegend: false });
    layout.scene.camera = choose(framed(layout.scene, this.terrain.outline(), width, height));
    return { data: this.terrain.traces(themed(this.figure.data), layout.scene), layout };
  }

  async apart({ width, height }, scale) {
    const choose = (usual) => this.camera.chosenOr(usual);
    const drawing = forSlides(() => this.drawingAt(width, height, choose));
    // A terrain remembers what it hides from one camera, so the slide has its own.
    const terrain = new Terrain(unpack(this.figure.terrain));
    await window.plotlyLoaded;
    return { ...(await drawApart(drawing, scale)), terrain };
  }

  async redraw() {
    const { data, layout } = this.drawingAt(...this.size, (usual) => this.camera.next(usual));
    this.drawn = this.view;
    const first = !this.graph.on;
    if (!first) this.turn.time();
    try {
      await window.Plotly.react(this.graph, data, layout, CONFIG);
      if (first) this.recoverContext();
      await takeOverScene(this.graph, () => {
        if (projectionOf(this.graph)?.signature !== this.projection?.signature) this.paint();
        this.camera.watch();
      });
      this.camera.stir();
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
}
