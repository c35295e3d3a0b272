// Runs inside the page, and judges it by the pixels of the plots' canvases.

{
  // Plotly makes a blank Error as it loads. Only under a debugger, such as Playwright, does that
  // have its whole source parsed again, which takes several times as long as loading it.
  window.Error = new Proxy(Error, {
    construct: (kind, parts, heir) =>
      parts.length ? Reflect.construct(kind, parts, heir) : Object.create(heir.prototype),
  });

  const GIVE_UP_MS = 5000;
  /** A frame has ended when a task runs. `afterKey`, the next frame may begin before any does. */
  const frameEnd = async (afterKey) => {
    await new Promise(requestAnimationFrame);
    const task = window.scheduler.postTask(() => {}, { priority: "user-blocking" });
    await Promise.race(afterKey ? [task, new Promise(requestAnimationFrame)] : [task]);
    return performance.now();
  };
  /** After a frame's scripts. Unlike a task that follows the frame, this never misses the next. */
  const lastInFrame = async () => {
    await new Promise(requestAnimationFrame);
    let observer;
    await new Promise((done) => (observer = new ResizeObserver(done)).observe(document.body));
    observer.disconnect();
  };
  const inCard = (card, part) => document.querySelector(`[data-card=${card}] ${part}`);

  /** A checksum of a canvas, which is 0 if it is blank or missing. */
  const checksum = (canvas) => {
    if (!canvas?.width) return 0;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new Int32Array(data.buffer);
    let sum = 0;
    for (let at = 0; at < pixels.length; at++) sum = (Math.imul(sum, 31) + pixels[at]) | 0;
    return sum;
  };
  const ink = (card) => checksum(inCard(card, "canvas.overlay"));

  window.pixels = {
    /** Milliseconds from the next key until each card, and each selector's text, has changed. */
    async keyToPaint(cards, texts) {
      let looks = [
        ...cards.map((card) => () => ink(card)),
        ...texts.map((selector) => () => document.querySelector(selector)?.textContent),
      ].map((look) => ({ look, before: look() }));
      const { timeStamp } = await new Promise((done) =>
        addEventListener("keydown", done, { once: true, capture: true }),
      );
      const all = looks;
      while (looks.length) {
        const waited = (await frameEnd(looks === all)) - timeStamp;
        if (waited > GIVE_UP_MS) throw new Error(`The key did not change all of ${cards}.`);
        looks = looks.filter((each) => {
          const now = each.look();
          each.waited = waited;
          return !now || now === each.before;
        });
      }
      return all.map((each) => each.waited);
    },

    /**
     * The frames whose pixels are new, until the one after `held` is cleared. Reading pixels would
     * slow the page, so each frame is copied, and read afterwards.
     */
    async repaints(card) {
      const copy = () => createImageBitmap(inCard(card, "canvas.overlay"));
      const frames = [copy()];
      for (this.held = true; this.held; frames.push(copy())) await lastInFrame();
      const sums = (await Promise.all(frames)).map((frame) => {
        const canvas = new OffscreenCanvas(frame.width, frame.height);
        canvas.getContext("2d").drawImage(frame, 0, 0);
        frame.close();
        return checksum(canvas);
      });
      return sums.filter((sum, k) => k && sum !== sums[k - 1]).length;
    },

    /** Milliseconds from the start of the visit until 20 words show, a run moves and the surface shows. */
    opening: (async () => {
      let read, moved, first, raised;
      do read = await frameEnd();
      while ((document.body?.innerText.split(/\s+/).length ?? 0) < 20);
      do await frameEnd();
      while (!(first = ink("contour")));
      do moved = await frameEnd();
      while ([0, first].includes(ink("contour")));
      do raised = await frameEnd();
      while (!ink("surface"));
      return [read, moved, raised];
    })(),
  };
}
