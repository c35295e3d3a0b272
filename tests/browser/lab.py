"""The app in a browser, driven as a user would."""

import base64
from urllib.parse import parse_qsl, urlsplit

SETTLED = """() => document.querySelector('.app') && Object.keys(lab.state.controls).length > 0
    && !('waiting' in document.body.dataset) && !('drawing' in document.body.dataset)"""
TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


ADDRESS_IS_CURRENT = """() => {
    const text = (entries) => entries.filter(([name]) => name !== "v").sort().join();
    const written = [...new URLSearchParams(location.hash.slice(1))];
    return text(Object.entries(lab.state.values)) === text(written);
}"""
PIXELS_OF_COLOUR = """async ([png, color, tolerance]) => {
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const {data} = context.getImageData(0, 0, image.width, image.height);
    const found = [];
    for (let at = 0; 4 * at < data.length; at++) {
        if (color.some((part, k) => Math.abs(data[4 * at + k] - part) > tolerance)) continue;
        found.push([at % image.width + 0.5, Math.floor(at / image.width) + 0.5]);
    }
    return found;
}"""

# Paints a figure again, and notes each text with the box that its letters fill.
LABELS = """(() => {
    const [context, found] = [plot.backdrop.getContext("2d"), []];
    context.fillText = (text, x, y, room) => {
        const ink = context.measureText(text);
        const narrowed = Math.min(1, (room ?? Infinity) / ink.width);
        const corners = [
            [x - ink.actualBoundingBoxLeft * narrowed, y - ink.actualBoundingBoxAscent],
            [x + ink.actualBoundingBoxRight * narrowed, y + ink.actualBoundingBoxDescent],
        ].map(([x, y]) => context.getTransform().transformPoint({x, y}));
        const ends = (k) => corners.map((at) => at[k] / devicePixelRatio).sort((a, b) => a - b);
        found.push({text, x: ends("x"), y: ends("y"), align: context.textAlign});
        CanvasRenderingContext2D.prototype.fillText.call(context, text, x, y, room);
    };
    plot.paintOn(plot.backdrop, plot.ownMarks.filter(({kind}) => /frame|tiles/.test(kind)));
    delete context.fillText;
    plot.backdropFor = null;
    return found;
})()"""


class Lab:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def visit(self, address):
        self.page.goto(self.url + address)
        return self.settle()

    def settle(self):
        for _ in range(2):  # a reply can resize a card, which then draws again
            self.page.evaluate(TWO_FRAMES)
            self.page.wait_for_function(SETTLED)
        return self

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()
        return self.settle()

    def type(self, label, text):
        box = self.page.get_by_role("textbox", name=label)
        box.fill(text)
        box.press("Enter")
        return self.settle()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
        return self.settle()

    def press(self, key):
        self.page.keyboard.press(key)
        return self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        self.page.mouse.up()
        return self.settle()

    def rest(self):
        """Plotly's 3D camera ignores input for 500 ms after it is first drawn, and glides."""
        self.page.wait_for_timeout(900)
        return self

    def slide(self, label, start, end):
        """Drag a slider between two shares of its length."""
        box = self.page.get_by_role("slider", name=label).bounding_box()
        return self.drag(
            *(
                (box["x"] + share * box["width"], box["y"] + box["height"] / 2)
                for share in (start, end)
            )
        )

    def plot(self, name, expression, argument=None):
        """Evaluate JavaScript with `plot` bound to a card's plot."""
        return self.page.evaluate(
            "(argument) => "
            f"{{ const plot = lab.plots[lab.state.page].{name}; return {expression}; }}",
            argument,
        )

    def pixel(self, name, *point):
        """Where on the screen the overlay of a plot puts a point of the data."""
        x, y = self.plot(
            name,
            "plot.projection.pixel(plot.projection.unit.map((unit, k) => unit(argument[k])))",
            point,
        )
        box = self.page.locator(f"[data-card={name}] .plot").bounding_box()
        return box["x"] + x, box["y"] + y

    def ink(self, name):
        """The overlay's pixels, for telling whether it has changed."""
        return self.plot(name, "plot.canvas.toDataURL()")

    def labels(self, name):
        """The texts on a flat plot's axes, each with the `x` and `y` between which it lies."""
        return self.plot(name, LABELS)

    def pixels(self, png, color, tolerance):
        """Where a picture has this colour."""
        return self.page.evaluate(
            PIXELS_OF_COLOUR, [base64.b64encode(png).decode(), color, tolerance]
        )

    def text(self, selector=".app"):
        return self.page.locator(selector).first.inner_text()

    def link(self):
        """The settings in the address, once it has caught up with them."""
        self.page.wait_for_function(ADDRESS_IS_CURRENT)
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).fragment))

    @property
    def time(self):
        return self.page.evaluate("lab.player.time")
