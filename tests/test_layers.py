"""The layers that docs/architecture.md describes, checked in the source."""

import ast
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]


def nodes(package):
    """Each syntax node of the package, with its file's path from the root."""
    found = [
        (path.relative_to(ROOT), node)
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    ]
    assert found
    return found


def imports(package):
    """Each file's path, with the parts of a full name that it imports, even inside a function."""
    for path, node in nodes(package):
        if isinstance(node, ast.Import):
            yield from ((path, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), ".".join(path.parts[:-1]))
            yield from ((path, [*module.split("."), alias.name]) for alias in node.names)


def test_the_core_imports_nothing_of_the_interface():
    used = {name[0] for _, name in imports("core")}
    assert "numpy" in used
    assert not used & {"dash", "plotly", "flask", "components", "app", "cli"}


def test_the_components_import_no_library_of_models_or_statistics():
    used = {name[0] for _, name in imports("components")}
    assert "core" in used and not used & {"scipy", "sklearn"}


def test_the_folders_of_the_core_have_no_import_cycle():
    needs = defaultdict(set)
    for path, name in imports("core"):
        folder = Path(path.parts[1]).stem
        if name[0] == "core" and name[1] != folder:
            needs[folder].add(name[1])
    order = list(TopologicalSorter(needs).static_order())  # A cycle raises CycleError.
    assert order.index("polynomial") < order.index("validation")


def test_no_two_classes_share_a_name():
    every = nodes("core") + nodes("components")
    names = Counter(node.name for _, node in every if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []
