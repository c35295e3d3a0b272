// Icons, as strokes on a 16 × 16 grid.

import { h } from "../state/store.js";

const PATHS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  rewind: "M3.5 3.5v9M13 3.5L6.5 8l6.5 4.5z",
  back: "M10 3.5L5.5 8l4.5 4.5",
  forward: "M6 3.5L10.5 8 6 12.5",
  enlarge: "M9.5 2.5h4v4M13.5 2.5L9 7M6.5 13.5h-4v-4M2.5 13.5L7 9",
  shrink: "M13 7H9V3M9 7l4.5-4.5M3 9h4v4M7 9l-4.5 4.5",
  close: "M4 4l8 8M12 4l-8 8",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2v12M8 5h5M8 8h6M8 11h5",
  present: "M2 3h12v8H2zM8 11v3M5.5 14h5",
  only: "M2 5.5V2.5h3M11 2.5h3v3M14 10.5v3h-3M5 13.5H2v-3M5 6c1 5 3 4.5 6 4",
  shown:
    "M1.5 8c3.2-5.6 9.8-5.6 13 0-3.2 5.6-9.8 5.6-13 0zM8 6.2a1.8 1.8 0 100 3.6 1.8 1.8 0 000-3.6",
  hidden: "M1.5 6c3.2 5 9.8 5 13 0M8 9.8v2.4M4.4 8.8l-1.3 2M11.6 8.8l1.3 2",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 015 0v2.5",
  keys: "M5.5 5.5a2.5 2.5 0 114 2C8.5 8.2 8 8.7 8 10M8 13v.1",
};

export function icon(name) {
  return h(
    "svg",
    { viewBox: "0 0 16 16", className: name, "aria-hidden": true },
    h("path", { d: PATHS[name] }),
  );
}
