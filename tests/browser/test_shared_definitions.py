"""What Python and JavaScript must agree on."""

import numpy as np

from components.framework.values import LINK_VERSION
from components.plotting.rounding import pack_rough, pack_rounded
from components.server.callback import to_json
from core.notation import format_number
from tests.components.replies import column

FORMAT = """(numbers) => {
    const {formatNumber} = lab.modules["player/notation.js"];
    return JSON.parse(numbers).map(formatNumber);
}"""


def test_the_browser_writes_numbers_as_python_does(visit):
    random = np.random.default_rng(0)
    powers = 10.0 ** np.arange(-307, 308)
    sizes = np.concatenate(
        [
            [0, 1.5e-7, 5e-324, 1.7976931348623157e308, 999_999_999.5],
            10 ** random.uniform(-6, 11, 10_000),
            10 ** random.uniform(-300, 300, 2000),
            *(powers * factor for factor in (1, 0.99994, 0.99995, 0.99996)),
            np.nextafter(powers, 0),
            # These hold exact ties, which the two languages round differently by default.
            np.arange(4000) / 32,
            np.arange(990, 1100) + 0.5,
            np.arange(10_005, 11_000, 10) * 1e6,
        ]
    )
    numbers = [*sizes.tolist(), *(-sizes).tolist()]
    written = visit("/data").page.evaluate(FORMAT, str(numbers))
    pairs = zip(map(format_number, numbers), written, strict=True)
    assert [pair for pair in pairs if pair[0] != pair[1]] == []


def test_the_browser_unpacks_columns_to_the_last_bit(visit):
    random = np.random.default_rng(0)
    numbers = random.normal(size=(1, 2000)) * 10.0 ** random.integers(-40, 40, 2000)
    packed = pack_rounded(numbers) + pack_rough(numbers, 7 * np.abs(numbers), [5])
    unpack = (
        "(text) => lab.modules['player/columns.js'].unpack(JSON.parse(text)).map((c) => [...c])"
    )
    found = visit("/data").page.evaluate(unpack, to_json(packed).decode())
    np.testing.assert_array_equal(np.array(found, float), [*map(column, packed)])


def test_the_browser_writes_pythons_link_version_and_lesson_keys(visit):
    lab = visit("/data").click("Lessons")
    assert lab.link() == {"v": LINK_VERSION, "lesson": "all"}
    lab = visit("/data#data=mpg&lesson=best-line&part=1&answer=1&explained=1").click("Lessons")
    assert lab.link() == {"v": LINK_VERSION, "data": "mpg"}
