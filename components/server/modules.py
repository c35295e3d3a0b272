"""Joins the JavaScript modules into one script, since each file costs a round trip.

Each module becomes a generator. Its first step offers its functions, which JavaScript hoists, so
that modules may import each other. Its second runs it, and offers its constants and classes.

Code outside the folder is loaded with `import()` when it is first used. It imports these modules
as usual, and gets a line that hands over the exports of the copy that is running.
"""

import json
import posixpath
import re
from pathlib import Path

from components.server.serving import ASSETS

ENTRY = "main.js"
_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[\w\s,]*\})) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(
    r"^export ((?:async )?function\*?|const|class) (\w+|\{[\w\s,:]*\})", re.MULTILINE
)
_OTHER = re.compile(r'^(?:import|export)\b.*|\bimport(?:\((?!"\.\./)|\.meta).*', re.MULTILINE)
_LATER = re.compile(r'(?<=\bimport\(")\.[^"]+')
_CALL = re.compile(r'\bimport\(("[^"]+")\)')
_RUN = """
const modules = {};
const started = Object.entries(sources).map(([name, source]) => {
  const steps = source(modules);
  const { functions, link } = steps.next().value;
  return { steps, link, offered: (modules[name] = functions) };
});
const linkAll = () => started.forEach(({ link }) => link());
for (const { steps, offered } of started) {
  linkAll();
  Object.assign(offered, steps.next().value);
}
window.lab.modules = modules;
"""


def _names(pattern: str) -> list[str]:
    """The variables that `a`, `{ a, b: c }` or `{ a as b }` declares."""
    return re.findall(r"(\w+)\s*(?:[,}]|$)", pattern)


def _resolved(name: str, relative: str) -> str:
    path = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
    return path.removeprefix("../js/")


def served_modules(folder: Path = ASSETS / "js", whole: bool = False) -> dict[str, str]:
    """The text to serve for each module. The entry's holds them all, in the order that they run.

    If `whole`, it also holds those that are loaded on first use, which then have no address.
    """
    served: dict[str, str] = {}
    generators: list[str] = []
    later: list[str] = []

    def add(name: str) -> None:
        text = (folder / name).read_text("utf-8")
        exports = [(kind, each) for kind, part in _EXPORT.findall(text) for each in _names(part)]
        names = ", ".join(each for _, each in exports)
        served[name] = f"export const {{ {names} }} = window.lab.modules[{json.dumps(name)}];"
        variables, links = [], []
        for alias, listed, relative in _IMPORT.findall(text):
            other = _resolved(name, relative)
            if other not in served:
                add(other)
            variables += _names(alias or listed)
            pattern = alias or " ".join(listed.split()).replace(" as ", ": ")
            links.append(f"({pattern} = $modules[{json.dumps(other)}]);")
        functions = ", ".join(each for kind, each in exports if "function" in kind)
        others = ", ".join(each for kind, each in exports if "function" not in kind)
        body = _EXPORT.sub(r"\1 \2", _IMPORT.sub("", text))
        body = _LATER.sub(lambda found: _resolved(name, found[0]), body)
        if whole:
            later.extend(_LATER.findall(body))
            body = _CALL.sub(r"Promise.resolve($modules[\1])", body)
            body = body.replace("import.meta.url", "undefined")
        if unknown := _OTHER.search(body):
            raise SyntaxError(f"{name} cannot be joined with the other modules: {unknown[0]}")
        generators.append(
            f"{json.dumps(name)}: function* ($modules) {{\n"
            + "".join(f"let {variable}; " for variable in variables)
            + f"\nyield {{ functions: {{ {functions} }}, link() {{ {' '.join(links)} }} }};\n"
            + f"{body}\nreturn {{ {others} }};\n}},\n"
        )

    add(ENTRY)
    for name in later:
        if name not in served:
            add(name)
    served[ENTRY] = f'"use strict";\n((sources) => {{{_RUN}}})({{\n{"".join(generators)}}});\n'
    return served
