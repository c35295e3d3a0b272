"""The Data page's layout, and what it shows for given settings."""

from components.framework.digits import DIGITS, read_digits
from components.framework.markup import Node, button, cell_text, el, link, menu, table
from components.framework.page import Page
from components.framework.settings import declared_in, options
from components.framework.values import Values
from components.framework.view import Blocked, View
from components.framework.widgets import Widget, card, control, panel, row, workspace
from components.inputs import corrections, data_source, lesson_data, uploaded
from components.inputs.points import show_points
from components.plotting.charts import shortened
from components.server.config import CONFIG
from core.data.datasets import SYNTHETIC, Dataset
from core.data.splits import Split, sample_of
from core.data.two_classes import PATTERNS
from core.errors import InputError
from core.notation import count, format_number
from core.tables import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, TYPES, NeedsCorrection, NoNumbers, Table
from core.uploads.parsed import preview_of

MOST_CELLS = 1500

LAYOUT = workspace(
    main=[
        *data_source.data_controls(),
        Widget("Upload"),
        control(corrections.SHEET),
        row(corrections.SEPARATOR, corrections.DECIMAL),
        row(corrections.HEADER, corrections.ENCODING),
        control(corrections.MISSING),
        control(corrections.KEEP_ROWS),
    ],
    more=[data_source.more_data_controls()],
    says=[panel("file", live=True), Widget("OwnUploads"), panel("terms")],
    cards=[card("notes"), card("points"), card("preview", control(DIGITS))],
)

FORMATS = (
    f"You can upload CSV, TSV, Excel, or text with spaces between the columns: up to "
    f"{MAX_BYTES // 2**20} MB, {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."
)
STORAGE = (
    f"A file stays on this server for {count(CONFIG.upload_days, 'day')}, and anyone with its link "
    f"can open it. All uploads share {CONFIG.upload_room_mb:,} MB. When that is full, new files "
    "are refused."
)
IN_MEMORY = "Your DataFrame is not saved anywhere. It stays in the notebook's memory."
# A DataFrame was never text, so these have nothing to correct.
OF_TEXT = (
    corrections.SEPARATOR,
    corrections.DECIMAL,
    corrections.HEADER,
    corrections.ENCODING,
    corrections.KEEP_ROWS,
)


def render(values: Values, view: View) -> None:
    view.panel("terms", el("p.hint", FORMATS), el("p.hint", STORAGE))
    name = data_source.read_source(values, "tips")
    view.intro(el("strong", "This is the data that the models learn from."), _advice(name))
    dataset = (
        _read_upload(values, view) if name == "upload" else data_source.read_dataset(values, name)
    )
    key = values.given(corrections.FILE) if name == "upload" else None
    kept = uploaded.expiry(key) if key else None
    if key and key.startswith(lesson_data.PREFIX):
        view.panel("terms", el("p.hint", "This file comes with a lesson, and does not expire."))
    elif key and not kept:
        view.panel("terms", el("p.hint", IN_MEMORY))
        values.hide(*(setting for setting in OF_TEXT if not values.given(setting)))
    if dataset is None:
        return
    if name != "upload":
        digits = read_digits(values) if name in SYNTHETIC | PATTERNS else 0
        _show_preview(values, view, dataset, None, digits)
    notes = _show_plot(values, view, dataset) if len(dataset.numeric) > 1 else []
    chosen = data_source.same_data(values)
    onward = [
        link(title, path, chosen, "action")
        for title, path in (
            ("Descent", "/"),
            ("Overfitting", "/overfitting"),
            ("Features", "/features"),
        )
    ]
    until = f" It is kept until {kept.day} {kept:%B %Y}." if kept else ""
    view.panel(
        "file",
        el("p", el("strong", dataset.title), f" is ready.{until} Open it in:"),
        el("div.actions", *onward),
        *notes,
    )


def _advice(name: str) -> str:
    return {
        "drawn": " Click the plot to add your own points.",
        "drawn-classes": " Choose a class, and click the plot to add your own points.",
        "upload": " Check that your table was read correctly.",
    }.get(name, " Choose a data set, or bring your own file.")


def _show_plot(values: Values, view: View, dataset: Dataset) -> list[Node]:
    """Plot the chosen columns, and return the notes on them. The table shows even if this fails."""
    columns = data_source.read_columns(values, dataset)
    label = None if dataset.label in columns else dataset.label
    try:
        sample = sample_of(dataset, *columns, Split("none"), label)
    except InputError as error:
        return [el("p.caution", str(error))]
    show_points(values, view, dataset, sample)
    return data_source.data_notes(values, sample)


def _read_upload(values: Values, view: View) -> Dataset | None:
    """Show the upload and how it was read. None if that gives no usable table."""
    found: Table | None
    try:
        dataset, found = uploaded.read_upload(values)
    except Blocked as error:
        if values.given(corrections.FILE):
            raise
        view.card("notes", "Your file", el("p.absent", str(error)))
        return None
    except NeedsCorrection as error:
        found = error.table if isinstance(error, NoNumbers) else None
        message = el("p.danger", str(error))
        view.card(
            "notes", "The file could not be read as a table of numbers", message, _undoing(values)
        )
        _show_decisions(values, found, error.sheets)
        if found:
            _show_preview(values, view, Dataset(None, found.name, found.frame, "", ""), found)
        return None
    notes = found.notes or ("Nothing was left out, and nothing was unclear.",)
    view.card("notes", "How your table was read", el("ul", *(el("li", note) for note in notes)))
    _show_decisions(values, found, found.sheets)
    _show_preview(values, view, dataset, found)
    return dataset


def _undoing(values: Values) -> Node:
    """A button for each correction, since there may be no preview to change a type in."""
    given = [
        each
        for each in declared_in(corrections)
        if each is not corrections.FILE and values.given(each)
    ]
    types = corrections.read_types(values)
    buttons = [
        button(f"Undo: {each.label}", {each.name: None})
        for each in given
        if each is not corrections.TYPES
    ]
    buttons += [
        button(f"Undo: type of {shortened(name, 30)}", {corrections.TYPES.name: {name: None}})
        for name in types
    ]
    return el("div.actions", *buttons)


def _show_decisions(values: Values, found: Table | None, sheets: tuple[str, ...]) -> None:
    """The controls show what the reader decided, until the user decides otherwise."""
    if sheets:
        values.read(
            corrections.SHEET,
            options=options(*sheets),
            default=(found and found.sheet) or sheets[0],
        )
        values.hide(corrections.SEPARATOR, corrections.ENCODING)
    if found:
        decided = {
            corrections.SEPARATOR: found.separator,
            corrections.DECIMAL: found.decimal,
            corrections.ENCODING: found.encoding,
            corrections.HEADER: str(found.header_row),
        }
        for setting, value in decided.items():
            if value and not values.given(setting):
                values.adjust(setting, value=value)


def _show_preview(
    values: Values, view: View, dataset: Dataset, found: Table | None, digits: int = 0
) -> None:
    """`digits` rounds generated numbers. Real data is shown as it was read."""
    frame = dataset.frame
    names = [str(name) for name in frame.columns]
    preview = preview_of(frame)
    kinds: list[Node] = ["number" if name in dataset.numeric else "category" for name in names]
    if found:
        chosen = corrections.read_types(values)
        kinds = [
            menu(
                f"Type of {name}",
                [(label, {corrections.TYPES.name: {name: kind}}) for kind, label in TYPES.items()],
                list(TYPES).index(chosen.get(name, read_as)),
            )
            for name, read_as in found.types.items()
        ]
    head = preview.head[: MOST_CELLS // len(names)]
    text = (lambda value: format_number(value, digits)) if digits else cell_text
    rows = [
        ["Type", *kinds],
        ["Missing", *(el("td.caution" if gap else "td", f"{gap:,}") for gap in preview.gaps)],
        *([str(number), *map(text, cells)] for number, cells in enumerate(head, start=1)),
    ]
    heads = [el("th", shortened(name, 30), scope="col", title=name) for name in names]
    part = f"The first {len(head)} of " * (len(head) < len(frame))
    title = f"{part}{count(len(frame), 'row')}, in {count(len(names), 'column')}"
    view.card("preview", title, table(["Row", *heads], rows, "The first rows"))


PAGE = Page("/data", "Data", (*declared_in(data_source, corrections), DIGITS), LAYOUT, render)
