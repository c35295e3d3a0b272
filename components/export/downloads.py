"""A page's experiment as a file: a CSV table, a notebook, or code zipped with its data."""

import io
import zipfile
from textwrap import fill

from components.export.notebook import as_notebook
from components.export.spreadsheets import to_csv
from components.framework.page import Page, Script
from components.framework.values import Values
from core.errors import InputError

MOST_BYTES_INSIDE = 500_000  # of CSV in a notebook. An editor is slow to open a longer cell.
_ORIGIN = "An experiment exported from Descent Lab."

# A notebook can show any character, so only a script needs this.
_ANY_CHARACTER = """import io
import sys

# A file or pipe may have an encoding without some letter. Print its code then, and carry on.
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="backslashreplace")"""


def download(page: Page, values: Values, kind: object, library: object) -> tuple[str, bytes]:
    """The file's name and content."""
    stem = f"descent-lab-{page.title.lower()}"
    if kind == "table" and page.table:
        return f"{stem}.csv", to_csv(page.table(values))
    if not (page.script and kind in ("script", "notebook") and library in page.libraries):
        raise InputError(f"The {page.title} page has no such export.")
    script = page.script(values, str(library))
    frames = {} if script.data is None else {"data.csv": script.data, **script.other_files}
    files = {name: to_csv(frame) for name, frame in frames.items()}
    if kind == "notebook" and sum(map(len, files.values())) <= MOST_BYTES_INSIDE:
        return f"{stem}.ipynb", as_notebook(script, _ORIGIN, files)
    origin = _ORIGIN + f" Run it in the folder that holds {' and '.join(files)}." * bool(files)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        if kind == "script":
            zipped.writestr("experiment.py", _as_python(script, origin))
        else:
            zipped.writestr("experiment.ipynb", as_notebook(script, origin, {}))
        for name, content in files.items():
            zipped.writestr(name, content)
    return f"{stem}-{kind}.zip", archive.getvalue()


def _as_python(script: Script, origin: str) -> str:
    heading = f'"""{script.title}\n\n{origin}\n"""\n\n{_ANY_CHARACTER}'
    cells = (
        fill(about, 96, initial_indent="# ", subsequent_indent="# ") + f"\n{code}"
        for about, code in script.cells
    )
    return "\n\n\n".join([heading, *cells]) + "\n"
