// The only file that reads private parts of plotly.js. Browser tests hold it to within 2 px.

import { toUnit } from "./frame.js";

function times(matrix, vector) {
  return [0, 1, 2, 3].map((row) =>
    vector.reduce((sum, item, column) => sum + matrix[4 * column + row] * item, 0),
  );
}

/** A projection as in frame.js, which also has `depth`. */
function solid(layout) {
  const { glplot, dataScale } = layout.scene._scene;
  const { model, view, projection } = glplot.cameraParams;
  const axes = ["xaxis", "yaxis", "zaxis"].map((name) => layout.scene[name]);
  const { l: left, t: top, w: width, h: height } = layout._size;
  const clip = (point) => {
    const scaled = axes.map(
      ({ range: [low, high] }, k) => (low + point[k] * (high - low)) * dataScale[k],
    );
    return times(projection, times(view, times(model, [...scaled, 1])));
  };
  // The map is linear until the last division, so four corners determine it.
  const origin = clip([0, 0, 0]);
  const [a, b, c] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ].map((corner) => clip(corner).map((item, k) => item - origin[k]));
  return {
    box: { left, top, width, height },
    signature: String([width, height, ...[origin, a, b, c].flat().map((item) => item.toFixed(4))]),
    unit: axes.map(({ range }) => toUnit({ span: range })),
    depth: ([u, v, w]) => origin[3] + u * a[3] + v * b[3] + w * c[3],
    pixel([u, v, w]) {
      const at = (k) => origin[k] + u * a[k] + v * b[k] + w * c[k];
      const depth = 2 * Math.max(at(3), 1e-2);
      return [left + width * (0.5 + at(0) / depth), top + height * (0.5 - at(1) / depth)];
    },
  };
}

const sceneOf = (graph) => graph._fullLayout?.scene?._scene;

export function projectionOf(graph) {
  return sceneOf(graph)?.glplot ? solid(graph._fullLayout) : null;
}

export function cameraOf(graph) {
  return sceneOf(graph)?.glplot ? sceneOf(graph).getCamera() : null;
}

/** Plotly draws each trace a second time, to find what is hovered. Nothing in our scenes can be. */
function stopPicking(glplot) {
  const { add } = glplot;
  glplot.add = (object) => add(Object.assign(object, { pickSlots: 0 }));
  for (const object of [...glplot.objects]) {
    glplot.remove(object);
    glplot.add(object);
  }
}

/**
 * Call `listener` whenever a new 3D scene has been drawn, as it is all through a rotation.
 * Plotly's loop would run in every frame until the tab is closed, so `refreshScene` replaces it.
 */
export async function takeOverScene(graph, listener) {
  const scene = sceneOf(graph);
  const glplot = scene?.glplot;
  if (!glplot || glplot.taken) return;
  const { onrender } = glplot;
  glplot.taken = true;
  glplot.onrender = () => {
    onrender?.();
    listener();
  };
  stopPicking(glplot);
  scene.updateFx = () => {}; // At each redraw, this would hold the camera for half a second.
  glplot.oncontextloss = null; // Plotly would wait for a lost context, although we make a new one.
  glplot.contextLost = true; // Plotly's loop ends when it sees this.
  await new Promise(requestAnimationFrame);
  glplot.contextLost = false;
}

/** Draw a 3D scene if its camera has moved, or if it was emptied while it was out of the page. */
export function refreshScene(graph) {
  const glplot = sceneOf(graph)?.glplot;
  if (glplot && (glplot.camera.tick() || !glplot.canvas.width)) glplot.redraw();
}

/**
 * Draw a scene out of sight, and return its projection and its SVG, `scale` times as large.
 * Static plots share one WebGL context, so this uses up none of the few that a browser allows.
 */
export async function drawApart({ data, layout }, scale) {
  const graph = document.body.appendChild(document.createElement("div"));
  graph.style.cssText = "position: fixed; top: 0; right: 200vw";
  // A turntable camera drifts for half a second, so no two pictures would be alike.
  layout.scene.dragmode = "orbit";
  try {
    await window.Plotly.newPlot(graph, data, layout, { staticPlot: true, plotGlPixelRatio: scale });
    sceneOf(graph).toImage(); // Only this gives a static scene its size, and so its projection.
    const projection = projectionOf(graph);
    // Lines are to grow with the picture.
    const markup = window.Plotly.Snapshot.toSVG(graph, "svg", scale);
    return { projection, figure: markup.replaceAll("vector-effect: non-scaling-stroke;", "") };
  } finally {
    window.Plotly.purge(graph);
    graph.remove();
  }
}
