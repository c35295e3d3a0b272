// The part of a canvas's 2D context that our painters use, writing SVG. It keeps to plain elements
// and attributes, since PowerPoint knows neither nested SVG nor text baselines.

const SVG = "http://www.w3.org/2000/svg";
const ANCHORS = { left: "start", center: "middle", right: "end" };
const MIDDLE = 0.3; // The middle of a line of text is this share of its size above the baseline.

const ruler = document.createElement("canvas").getContext("2d");
const short = (...numbers) => numbers.map((number) => Number(number.toFixed(2))).join(" ");

function add(parent, name, attributes = {}) {
  const element = parent.appendChild(document.createElementNS(SVG, name));
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined) element.setAttribute(key, value);
  return element;
}

/** XML cannot hold control characters, which a column's name may. */
export const legal = (text) =>
  text.replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "");

export class SvgContext {
  constructor(width, height, pixels, title) {
    const size = { width: pixels, height: (pixels * height) / width };
    const viewBox = short(0, 0, width, height);
    const root = add(document.createDocumentFragment(), "svg", { ...size, viewBox });
    add(root, "title").textContent = title;
    // `save` and `restore` cover every field but `shared`.
    this.shared = { root, saved: [], path: "", clips: 0 };
    Object.assign(this, { group: root, globalAlpha: 1, lineWidth: 1, lineJoin: "miter", dash: [] });
    Object.assign(this, { textAlign: "left", textBaseline: "alphabetic" });
  }

  toString() {
    return legal(new XMLSerializer().serializeToString(this.shared.root));
  }

  /** Add the contents of another SVG, in this one's units. */
  include(markup) {
    const other = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    add(this.group, "g").append(...other.childNodes);
  }

  save() {
    this.shared.saved.push({ ...this });
  }

  restore() {
    Object.assign(this, this.shared.saved.pop());
  }

  translate(x, y) {
    this.group = add(this.group, "g", { transform: `translate(${short(x, y)})` });
  }

  rotate(angle) {
    this.group = add(this.group, "g", { transform: `rotate(${short((angle * 180) / Math.PI)})` });
  }

  clip() {
    const id = `clip-${this.shared.clips++}`;
    add(add(add(this.group, "defs"), "clipPath", { id }), "path", { d: this.shared.path });
    this.group = add(this.group, "g", { "clip-path": `url(#${id})` });
  }

  setLineDash(dash) {
    this.dash = dash;
  }

  beginPath() {
    this.shared.path = "";
  }

  closePath() {
    if (this.shared.path) this.shared.path += "Z";
  }

  /** A canvas skips a point that is not finite, and starts an empty path with a move. */
  step(letter, ...numbers) {
    if (numbers.every(Number.isFinite))
      this.shared.path += (this.shared.path ? letter : "M") + short(...numbers);
  }

  moveTo(x, y) {
    this.step("M", x, y);
  }

  lineTo(x, y) {
    this.step("L", x, y);
  }

  /** A clockwise arc, in two halves, since one SVG arc cannot be a whole circle. */
  arc(x, y, radius, from, to) {
    const sweep = to > from ? to - from : to - from + 2 * Math.PI;
    const at = (angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    this.lineTo(...at(from));
    for (const share of [0.5, 1])
      this.step("A", radius, radius, 0, 0, 1, ...at(from + share * sweep));
  }

  rect(x, y, width, height) {
    if (Number.isFinite(x + y + width + height))
      this.shared.path += `M${short(x, y)}h${short(width)}v${short(height)}h${short(-width)}Z`;
  }

  get filled() {
    return { fill: this.fillStyle, "fill-opacity": this.globalAlpha };
  }

  get stroked() {
    return {
      fill: "none",
      stroke: this.strokeStyle,
      "stroke-opacity": this.globalAlpha,
      "stroke-width": this.lineWidth,
      "stroke-linejoin": this.lineJoin,
      "stroke-dasharray": this.dash.join(" ") || undefined,
    };
  }

  draw(style) {
    if (this.shared.path) add(this.group, "path", { d: this.shared.path, ...style });
  }

  fill() {
    this.draw(this.filled);
  }

  stroke() {
    this.draw(this.stroked);
  }

  drawRect(style, sides) {
    const { path } = this.shared;
    this.beginPath();
    this.rect(...sides);
    this.draw(style);
    this.shared.path = path;
  }

  fillRect(...sides) {
    this.drawRect(this.filled, sides);
  }

  strokeRect(...sides) {
    this.drawRect(this.stroked, sides);
  }

  measureText(text) {
    return Object.assign(ruler, { font: this.font }).measureText(text);
  }

  drawText(style, text, x, y, room = Infinity) {
    const [, weight, size, family] = /^(\d+) ([\d.]+)px (.+)$/.exec(this.font);
    const narrowed = Math.min(1, room / this.measureText(text).width);
    const baseline = y + (this.textBaseline === "middle" ? MIDDLE * size : 0);
    add(this.group, "text", {
      x: short(x / narrowed),
      y: short(baseline),
      transform: narrowed < 1 ? `scale(${narrowed} 1)` : undefined,
      "font-family": family,
      "font-size": size,
      "font-weight": weight > 500 ? "bold" : "normal",
      "text-anchor": ANCHORS[this.textAlign],
      ...style,
    }).textContent = text;
  }

  fillText(...text) {
    this.drawText(this.filled, ...text);
  }

  strokeText(...text) {
    this.drawText(this.stroked, ...text);
  }

  /** Part of a canvas, stretched over a box. */
  drawImage(sheet, fromX, fromY, across, down, x, y, width, height) {
    const [wider, taller] = [width / across, height / down];
    this.save();
    this.beginPath();
    this.rect(x, y, width, height);
    this.clip();
    add(this.group, "image", {
      x: x - fromX * wider,
      y: y - fromY * taller,
      width: sheet.width * wider,
      height: sheet.height * taller,
      opacity: this.globalAlpha,
      preserveAspectRatio: "none",
    }).setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", sheet.toDataURL());
    this.restore();
  }
}
