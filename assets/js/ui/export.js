// Saving a plot as a picture, and asking the server for tables and code.

import { player } from "../player/player.js";
import { plots } from "../plot/plots.js";
import { post } from "../state/request.js";
import { h, state, useState } from "../state/store.js";
import { paintSwatch } from "./swatch.js";
import { color, font, look } from "./theme.js";

const SHARPNESS = 2;

export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** Lay pieces of text out in lines no wider than `width`, and return the height used. */
function flow(context, pieces, width) {
  const [margin, line] = [12, 20 * look.scale];
  let [x, y] = [margin, line];
  for (const piece of pieces) {
    context.font = piece.font;
    const indent = piece.swatch ? 22 * look.scale : 0;
    const length = indent + context.measureText(piece.text).width;
    if (x > margin && (piece.breaks || x + length > width - margin)) [x, y] = [margin, y + line];
    Object.assign(piece, { x: x + indent, y });
    x += length + (piece.swatch ? 12 : 4) * look.scale;
  }
  return y + line / 2;
}

/** The table of text that a figure may carry: its size, and a function that paints it. */
function tableOf(context, rows = []) {
  const line = 20 * look.scale;
  let width = 0;
  context.font = font(12, 650);
  const edges = (rows[0] ?? []).map(
    (_, k) => (width += 16 + Math.max(...rows.map((row) => context.measureText(row[k]).width))),
  );
  const paint = (top) =>
    rows.forEach((row, place) =>
      row.forEach((text, k) => {
        Object.assign(context, { font: font(12, place && k ? 400 : 650), globalAlpha: 1 });
        Object.assign(context, { fillStyle: color("ink"), textAlign: k ? "right" : "left" });
        context.fillText(text, k ? edges[k] : 12, top + (place + 1) * line);
      }),
    );
  return { width: width + 12, height: rows.length && (rows.length + 0.7) * line, paint };
}

async function picture(name) {
  const plot = plots[state.page][name];
  const { title, legend = [], caption = "" } = state.cards[name];
  const { width, height } = plot.graph.layout;
  const image = new Image();
  image.src = await window.Plotly.toImage(plot.graph, {
    format: "png",
    width,
    height,
    scale: SHARPNESS,
  });
  await image.decode();

  const runs = plot.marks.some((mark) => "track" in mark)
    ? player.tracks.map((track) => ({ ...track, label: track.name }))
    : [];
  const pieces = [
    { text: title.split(":")[0], font: font(14, 700) },
    ...[...runs, ...legend.filter((entry) => !entry.blank)].map((entry, k) => ({
      text: entry.label,
      font: font(12),
      swatch: entry,
      breaks: !k,
    })),
    ...caption
      .split(" ")
      .filter(Boolean)
      .map((word, k) => ({ text: word, font: font(12), breaks: !k })),
  ];
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d");
  const top = flow(context, pieces, width);
  const table = tableOf(context, plot.model?.table);
  const [across, down] = [Math.max(width, table.width), top + height + table.height];
  Object.assign(canvas, { width: across * SHARPNESS, height: down * SHARPNESS });
  context.scale(SHARPNESS, SHARPNESS);
  context.fillStyle = color("card");
  context.fillRect(0, 0, across, down);
  for (const piece of pieces) {
    if (piece.swatch)
      paintSwatch(context, piece.swatch, piece.x - 13 * look.scale, piece.y - 4 * look.scale);
    Object.assign(context, { font: piece.font, fillStyle: color("ink"), globalAlpha: 1 });
    context.fillText(piece.text, piece.x, piece.y);
  }
  context.translate(0, top);
  context.drawImage(image, 0, 0, width, height);
  plot.paintOn(context);
  table.paint(height);
  save(await new Promise((resolve) => canvas.toBlob(resolve)), `descent-lab-${name}.png`);
}

async function download(kind, library) {
  const response = await post("export", {
    page: state.page,
    settings: state.values,
    kind,
    library,
  });
  save(
    await response.blob(),
    /filename=(.+)$/.exec(response.headers.get("Content-Disposition"))[1],
  );
}

export function Export() {
  const [message, setMessage] = useState("");
  const { libraries, table } = state.pages[state.page];
  const button = (label, task) => {
    const onClick = () =>
      task().then(
        () => setMessage(""),
        (error) => setMessage(error.message),
      );
    return h("button", { className: "action", onClick }, label);
  };
  const group = (title, buttons) =>
    buttons.length > 0 && h("section", null, h("h3", null, title), ...buttons);
  const pictured = Object.keys(state.cards).filter(
    (name) => plots[state.page]?.[name]?.node.isConnected,
  );
  const code = (kind) =>
    libraries.map((library) => button(`${library} ${kind}`, () => download(kind, library)));
  return h(
    "div",
    { className: "export" },
    group(
      "Picture (PNG)",
      pictured.map((name) => button(state.cards[name].title.split(":")[0], () => picture(name))),
    ),
    group("Numbers", table ? [button("Table (CSV)", () => download("table"))] : []),
    group("Code that repeats this experiment, zipped with its data", [
      ...code("script"),
      ...code("notebook"),
    ]),
    !pictured.length && !table && h("p", null, "This page has nothing to export."),
    h("p", { role: "alert", className: message ? "notice" : undefined }, message),
  );
}
