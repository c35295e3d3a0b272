// Defines cutText(), which lists the text that a reader cannot see whole without scrolling sideways.
// It also sees what is written on canvases after this file has run.

{
  const SLACK = 1.5; // pixels
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, clearRect } = pen;
  const onCanvas = new WeakMap();

  pen.clearRect = function (...area) {
    onCanvas.delete(this.canvas);
    clearRect.apply(this, area);
  };
  pen.fillText = function (text, x, y) {
    const size = this.measureText(text);
    const { width, height } = this.canvas;
    const inside = [
      [x - size.actualBoundingBoxLeft, y - size.actualBoundingBoxAscent],
      [x + size.actualBoundingBoxRight, y + size.actualBoundingBoxDescent],
    ]
      .map((corner) => this.getTransform().transformPoint(new DOMPoint(...corner)))
      .map((at) => Math.min(at.x, at.y, width - at.x, height - at.y) > -SLACK);
    if (inside[0] !== inside[1])
      onCanvas.set(this.canvas, [...(onCanvas.get(this.canvas) ?? []), text]);
    fillText.call(this, text, x, y);
  };

  const isShown = (node) =>
    node.checkVisibility({ visibilityProperty: true, opacityProperty: true });

  /** Whether a line of text leaves the window, its card, or a box that clips it. */
  const isCut = (line, parent) => {
    const beside = ({ left, right }) => line.left < left - SLACK || line.right > right + SLACK;
    // A line's box is taller than its letters.
    const slack = line.height / 4;
    let scrolls = false;
    let cut = beside({ left: 0, right: document.documentElement.clientWidth });
    for (let node = parent; node !== document.body; node = node.parentElement) {
      const { overflowX, overflowY, clipPath, display } = getComputedStyle(node);
      if (clipPath === "inset(50%)") return false; // It is there for screen readers.
      if (display === "contents") continue;
      const box = node.getBoundingClientRect();
      const framed = node.matches(".card, .transport, .bar, button");
      if (framed || overflowX !== "visible") cut ||= beside(box);
      scrolls ||= ["auto", "scroll"].includes(overflowY);
      if (!scrolls && (framed || overflowY !== "visible"))
        cut ||= line.top < box.top - slack || line.bottom > box.bottom + slack;
    }
    return cut;
  };

  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  const shownIn = (field) => field.selectedOptions?.[0]?.text ?? (field.value || field.placeholder);
  const overfills = (field) => {
    const style = getComputedStyle(field);
    const type = field.value ? style : getComputedStyle(field, "::placeholder");
    ruler.font = `${type.fontWeight} ${type.fontSize} ${type.fontFamily}`;
    const room = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    return ruler.measureText(shownIn(field)).width > room + SLACK;
  };

  window.cutText = () => {
    const found = [];
    const note = (node, text) => {
      const { card, panel, setting } =
        node.closest("[data-card], [data-panel], [data-setting]")?.dataset ?? {};
      found.push(`${card ?? panel ?? setting ?? node.closest("[class]").className}: ${text}`);
    };
    const app = document.querySelector(".app");
    const texts = document.createTreeWalker(app, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (texts.nextNode()) {
      const { data, parentElement: parent } = texts.currentNode;
      let box = parent;
      while (getComputedStyle(box).display === "contents") box = box.parentElement;
      if (!data.trim() || !isShown(box)) continue;
      range.selectNodeContents(texts.currentNode);
      if ([...range.getClientRects()].some((line) => line.width && isCut(line, parent)))
        note(parent, data);
    }
    for (const field of app.querySelectorAll("select, input[type=text], textarea"))
      if (isShown(field) && overfills(field)) note(field, shownIn(field));
    for (const canvas of app.querySelectorAll("canvas"))
      for (const text of onCanvas.get(canvas) ?? []) note(canvas, text);
    return found;
  };
}
