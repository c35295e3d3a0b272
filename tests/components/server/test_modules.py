"""The JavaScript modules, joined into one script."""

import pytest

from app import app
from components.server.modules import served_modules
from components.server.serving import ASSETS


def joined(folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.js").write_text(text)
    return served_modules(folder)["main.js"]


def test_every_module_is_joined_and_keeps_its_address():
    folder = ASSETS / "js"
    names = {path.relative_to(folder).as_posix() for path in folder.rglob("*.js")}
    assert set(served_modules()) == names
    link = app.server.test_client().get(app.get_asset_url("js/state/link.js"))
    assert link.mimetype == "text/javascript" and "immutable" in link.headers["Cache-Control"]
    assert link.text.endswith('= window.lab.modules["state/link.js"];') and " set," in link.text


def test_a_module_runs_after_those_that_it_imports_and_only_once(tmp_path):
    uses_b = 'import { b } from "./b.js";\n'
    script = joined(
        tmp_path,
        main=f'import * as a from "./a.js";\n{uses_b}last();',
        a=f"{uses_b}second();",
        b='import * as a from "./a.js";\nexport const b = first();',
    )
    assert script.count("first()") == 1
    assert script.index("first()") < script.index("second()") < script.index("last()")


@pytest.mark.parametrize(
    "line",
    [
        "export default 1;",
        "export let count = 0;",
        "export { a };",
        "export const [a] = b;",
        'export * from "./a.js";',
        'import a from "./a.js";',
        'import "./a.js";',
        'import { a } from "react";',
        'const a = import("./a.js");',
        "const here = import.meta.url;",
    ],
)
def test_syntax_that_cannot_be_joined_is_refused_by_name(tmp_path, line):
    with pytest.raises(SyntaxError, match=r"main\.js cannot be joined"):
        joined(tmp_path, main=line, a="")
