// When a surface is drawn again. It takes far longer than the flat plots, so they go first.

import { isDragging } from "../state/pace.js";
import { player } from "../player/player.js";

const WAITING_MS = 40; // It waits this long for a reply that is on its way.
// Its first drawing also compiles shaders, which holds up the page, so the runs set off before it.
const FIRST_MS = 200;
const FRAME_MS = 17;
const LONGEST_MS = 150;
const MOST_SKIPPED = 2; // frames

export class SurfaceTurn {
  constructor(wake) {
    Object.assign(this, { wake, timer: null, figure: null, pause: LONGEST_MS, skipped: 0 });
  }

  /** Whether it may take so long that no drag leaves time for it. */
  get isSlow() {
    return this.pause === LONGEST_MS;
  }

  /** Called in each frame. */
  hasCome(plot) {
    if (plot.version === this.figure) return !this.timer;
    this.figure = plot.version;
    const waits = [
      "waiting" in document.body.dataset && WAITING_MS,
      !plot.drawn && player.playing && FIRST_MS,
      isDragging() && this.pause,
    ];
    clearTimeout(this.timer);
    const release = () => {
      this.timer = null;
      this.wake();
    };
    this.timer = setTimeout(release, Math.max(0, ...waits));
    return false;
  }

  /** Whether new marks wait for the next frame, because this one came `gap` after the last. */
  skips(gap) {
    // A drag that has had one late frame would have more.
    this.struggling = gap > 1.5 * FRAME_MS || (this.struggling && isDragging());
    const late = this.struggling && !player.playing;
    this.skipped = late && this.skipped < MOST_SKIPPED ? this.skipped + 1 : 0;
    if (this.skipped) this.wake();
    return this.skipped > 0;
  }

  /**
   * Time the drawing that begins now. In a drag, a slow one would make the flat plots miss stops,
   * so it waits for a pause that is long enough. A GPU's work shows only in the frames after it.
   */
  async time() {
    const began = performance.now();
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    const lost = performance.now() - began - 2 * FRAME_MS;
    this.pause = Math.min(LONGEST_MS, 4 * lost);
  }
}
