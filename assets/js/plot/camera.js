// Keeps a 3D plot's camera where the user put it, and in the link.

import { opened, set } from "../state/link.js";
import { cameraOf, refreshScene } from "./plotly-internals.js";

const COASTING_MS = 700; // It may go on moving for this long after it was last told to.

const numbersOf = ({ eye, center }) => [eye.x, eye.y, eye.z, center.x, center.y, center.z];

export class Camera {
  constructor(graph) {
    Object.assign(this, { graph, link: -1, chosen: null, applied: null, pending: false });
    for (const type of ["mousemove", "wheel", "touchstart", "touchmove"])
      graph.addEventListener(type, () => this.stir(), { capture: true, passive: true });
    new ResizeObserver(() => this.stir()).observe(graph);
  }

  /** Keep the scene in step with the camera for a moment. At rest, no frames are asked for. */
  async stir() {
    const following = !!this.until;
    this.until = performance.now() + COASTING_MS;
    if (following) return;
    for (let last = false; !last && cameraOf(this.graph) && this.graph.isConnected;) {
      last = (await new Promise(requestAnimationFrame)) > this.until;
      refreshScene(this.graph);
    }
    this.until = 0;
  }

  /** Take the camera of a link that has just been opened. Later replies only repeat this tab's camera. */
  offer(numbers, link) {
    if (link === this.link) return;
    this.pending = String(numbers ?? null) !== String(this.chosen);
    Object.assign(this, { link, chosen: numbers });
  }

  /** The camera for the next redraw. */
  next(usual) {
    const live = cameraOf(this.graph);
    if (live && !this.pending && this.hasMoved(live)) return live;
    const camera = this.chosenOr(usual);
    Object.assign(this, { applied: numbersOf(camera), pending: false });
    return camera;
  }

  /** The camera that the user or the link chose, if there is one. */
  chosenOr(usual) {
    const point = ([x, y, z]) => ({ x, y, z });
    return this.chosen ? { eye: point(this.chosen), center: point(this.chosen.slice(3)) } : usual;
  }

  hasMoved(live) {
    return numbersOf(live).some((item, k) => Math.abs(item - this.applied[k]) > 2e-3);
  }

  /** Called as the scene draws. Plotly's own events miss touches, and lag behind the wheel. */
  watch() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const live = cameraOf(this.graph);
      if (!live || !this.graph.isConnected || this.link !== opened.count || !this.hasMoved(live))
        return;
      this.applied = this.chosen = numbersOf(live).map((item) => Number(item.toFixed(3)));
      set({ camera: this.chosen.join(",") });
    }, 150);
  }
}
