// The little sample of a line or symbol that stands beside its name.

import { finishSymbols, outline, setStyle } from "../plot/canvas.js";
import { h, useLayoutEffect, useRef, useStore } from "../state/store.js";
import { look } from "./theme.js";

/** Draw a legend entry, 18 units wide, around (x, y). */
export function paintSwatch(context, entry, x, y) {
  const half = 9 * look.scale;
  context.beginPath();
  if (entry.shape === "line") {
    context.moveTo(x - half, y);
    context.lineTo(x + half, y);
    setStyle(context, entry);
    context.stroke();
  } else {
    outline(context, entry.shape, x, y, (entry.shape === "star" ? 6 : 4.5) * look.scale);
    finishSymbols(context, entry);
  }
}

export function Swatch(entry) {
  const canvas = useRef();
  const version = useStore(() => look.version);
  const [width, height] = [18 * look.scale, 16 * look.scale];
  useLayoutEffect(() => {
    Object.assign(canvas.current, { width: 2 * width, height: 2 * height });
    const context = canvas.current.getContext("2d");
    context.scale(2, 2);
    paintSwatch(context, entry, width / 2, height / 2);
  }, [version, JSON.stringify(entry)]);
  return h("canvas", {
    ref: canvas,
    className: "swatch",
    style: { width, height },
    "aria-hidden": true,
  });
}
