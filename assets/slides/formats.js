// A slide as a file. This folder is outside js/, so it is downloaded only when a picture is saved.

import { isAsking } from "../js/state/link.js";
import { state } from "../js/state/store.js";
import { PIXELS, slideOf } from "./slide.js";
import { SvgContext } from "./svg.js";

const GIF = { pixels: 1280, mostFrames: 60, longestSeconds: 6, firstMs: 700, lastMs: 2000 };

/** A function that paints the slide at a time, on one canvas this many pixels wide. */
async function painterOf(slide, pixels) {
  const image = new Image();
  if (slide.figure) {
    image.src = `data:image/svg+xml,${encodeURIComponent(slide.figure)}`;
    await image.decode();
  }
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: pixels, height: (pixels * 9) / 16 });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.scale(pixels / slide.width, pixels / slide.width);
  return (time) => {
    slide.paint(context, (box) => context.drawImage(image, 0, 0, box.width, box.height), time);
    return context;
  };
}

async function png(slide) {
  const { canvas } = (await painterOf(slide, PIXELS))();
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function svg(slide) {
  const context = new SvgContext(slide.width, slide.height, PIXELS, slide.title);
  slide.paint(context, () => context.include(slide.figure));
  return new Blob([context.toString()], { type: "image/svg+xml" });
}

/** Whole steps from the start to `end`, each with its delay. They keep the player's slow start. */
function framesOf(clock, end) {
  const count = Math.min(end, GIF.mostFrames - 1);
  const power = end > count && !clock.even ? 2 : 1;
  const delay = (1000 * Math.min(GIF.longestSeconds, (clock.seconds * end) / clock.end)) / count;
  return Array.from({ length: count + 1 }, (_, k) => ({
    time: k + Math.round((end - count) * (k / count) ** power),
    delay: k === count ? GIF.lastMs : Math.max(k ? 100 : GIF.firstMs, delay),
  }));
}

async function gif(slide, onProgress) {
  // The path ahead is one of the answers.
  const end = isAsking(state) ? Math.floor(slide.time + 1e-9) : slide.clock.end;
  if (!end) throw new Error("There is nothing to animate yet. Play or step the run first.");
  await import("../vendor/modern-gif.js");
  const size = { width: GIF.pixels, height: (GIF.pixels * 9) / 16 };
  // A static page has no address to start a worker from, so it does the encoding itself.
  const here = import.meta.url;
  const workerUrl = here && new URL("../vendor/modern-gif-worker.js", here).href;
  const encoder = new window.modernGif.Encoder({ ...size, workerUrl });
  const paint = await painterOf(slide, GIF.pixels);
  const frames = framesOf(slide.clock, end);
  for (const [k, { time, delay }] of frames.entries()) {
    onProgress({ text: `Drawing frame ${k + 1} of ${frames.length}`, share: k / frames.length });
    const { data } = paint(time).getImageData(0, 0, size.width, size.height);
    await encoder.encode({ data, delay });
    await new Promise((resume) => setTimeout(resume)); // This lets the progress show.
  }
  onProgress({ text: "Compressing" });
  await new Promise((resume) => setTimeout(resume, 50));
  return encoder.flush("blob");
}

export const fileOf = async ({ format, ...card }, onProgress) =>
  ({ png, svg, gif })[format](await slideOf({ ...card, animated: format === "gif" }), onProgress);
