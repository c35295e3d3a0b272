// Every plot of every page, and the one loop that draws them.
// A plot outlives its page: browsers allow few WebGL contexts, and Plotly never returns one.

import { isDragging } from "../state/pace.js";
import { player, tick, watchPlayer } from "../player/player.js";
import { Plot } from "./plot.js";
import { followPointer } from "./pointer.js";
import { hasWebGL, Surface } from "./surface.js";
import { subscribe } from "../state/store.js";

export const plots = {}; // page -> name -> Plot

const fontsReady = document.fonts.load('1em "Lab Inter"').catch(() => {});
let ready = false;
let scheduled = false;
let lastFrame = 0;

function frame(now) {
  tick(now);
  scheduled = false;
  const all = Object.values(plots).flatMap(Object.values);
  for (const plot of all) plot.measure();
  const seen = all.filter((plot) => plot.isSeen);
  const drawing = seen.map((plot) => plot.refresh(now - lastFrame)).includes(true);
  lastFrame = now;
  document.body.toggleAttribute("data-drawing", drawing);
  if (player.playing || isDragging()) wake();
}

export function wake() {
  if (scheduled || !ready) return;
  scheduled = true;
  requestAnimationFrame(frame);
}

export function startDrawing() {
  watchPlayer(wake);
  subscribe(wake);
  window.plotlyLoaded.then(wake, () => {});
  // Labels are measured, so the font has to be there first.
  fontsReady.then(() => {
    ready = true;
    wake();
  });
}

/** The figure that each plot of a page has, with its key. */
export function drawnFigures(page) {
  return Object.fromEntries(
    Object.entries(plots[page] ?? {}).map(([name, { key, figure }]) => [name, { key, figure }]),
  );
}

/** The part of a request that says what may be left out, if it is `hurried`. */
export function haste(page, hurried) {
  const flat = Object.values(plots[page] ?? {}).some((plot) => plot.turn?.isSlow);
  return { hurried, flat };
}

const NO_WEBGL = [
  "p",
  { className: "absent" },
  "The 3D surface needs WebGL, which this browser does not offer. The contour shows the same surface from above.",
];

/**
 * Hand a reply's cards to their plots, and return what the cards' frames need. A reply that only
 * `completes` the one on show leaves the names where they are.
 */
export function showPlots({ page, link }, cards, completes) {
  document.body.dataset.drawing = "";
  const frames = Object.entries(cards).map(([name, card]) => {
    const { title, caption, room, legend, summary, content, tiles } = card;
    if (content) return [name, { title, content }];
    plots[page] ??= {};
    plots[page][name] ??= followPointer(new ("camera" in card ? Surface : Plot)(wake));
    plots[page][name].show(card, link, completes);
    if ("camera" in card && !hasWebGL()) return [name, { title, content: NO_WEBGL }];
    return [name, { title, caption, room, legend, summary, tiles }];
  });
  return Object.fromEntries(frames);
}
