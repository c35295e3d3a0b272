// Runs inside both apps, and measures both the same way.

const GIVE_UP_MS = 10_000;
const frame = () => new Promise(requestAnimationFrame);
const frameEnd = async () => {
  await frame();
  await window.scheduler.postTask(() => {}, { priority: "user-blocking" });
};
const graphs = () => [...document.querySelectorAll(".js-plotly-plot")];
const ours = () => "lab" in window;

window.probe = {
  /** A count that rises each time the result of a reply has been drawn on every plot. */
  results() {
    if (ours()) {
      if (window.lab.state.panels !== this.panels)
        [this.panels, this.count] = [window.lab.state.panels, (this.count ?? 0) + 1];
      return this.count;
    }
    for (const graph of graphs().filter((each) => !("drawn" in each))) {
      graph.drawn = 0;
      graph.on("plotly_afterplot", () => graph.drawn++);
    }
    return Math.min(...graphs().map((graph) => graph.drawn));
  },

  /**
   * Milliseconds from the next key press, or from `act`, until the frame that shows its result.
   * The baseline now and then never draws one, which gives null.
   */
  async latency(act) {
    const before = this.results();
    let began = performance.now();
    if (act) act();
    else
      began = (
        await new Promise((done) =>
          addEventListener("keydown", done, { once: true, capture: true }),
        )
      ).timeStamp;
    const busy = () => ["waiting", "drawing"].some((flag) => flag in document.body.dataset);
    do {
      await frameEnd();
      if (performance.now() - began > GIVE_UP_MS) {
        if (ours()) throw new Error("Descent Lab never drew the result.");
        return null;
      }
    } while (this.results() === before || busy());
    await frame();
    return performance.now() - began;
  },

  /** Frames, and frames that show a new result, for each second that `running` holds. */
  async rates(running) {
    let [frames, repaints, last] = [0, 0, this.results()];
    const began = performance.now();
    while (running(performance.now() - began)) {
      await frame();
      frames++;
      repaints += last !== (last = this.results());
    }
    const seconds = (performance.now() - began) / 1000;
    return { frames: frames / seconds, repaints: repaints / seconds };
  },

  /** The baseline's playback: on each frame, give Plotly the paths so far. */
  async playBaseline(milliseconds) {
    const whole = graphs().map((graph) => graph._fullData.map(({ x, y, z }) => ({ x, y, z })));
    const began = performance.now();
    let step = 0;
    while (performance.now() - began < milliseconds) {
      step++;
      const updates = graphs().map((graph, k) => {
        const moving = k === 3 ? [0, 1, 2, 3, 4, 5] : [0, 1, 2];
        const cut = (axis) =>
          moving.map((trace) =>
            whole[k][trace][axis].slice(0, k === 2 ? undefined : 2 + (step % 119)),
          );
        const axes = [["x", "y", "z"], ["x", "y"], ["y"], ["y"]][k];
        return window.Plotly.restyle(
          graph,
          Object.fromEntries(axes.map((axis) => [axis, cut(axis)])),
          moving,
        );
      });
      await Promise.all(updates);
      await frame();
    }
    return (1000 * step) / (performance.now() - began);
  },
};
