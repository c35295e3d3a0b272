import argparse
import importlib
import inspect

from benchmarks.report import yardstick

USUAL = (
    "pages",
    "views",
    "network",
    "maths",
    "losses",
    "controls",
    "large",
    "reader",
    "bypasses",
    "site",
)
CROWDS = ("load", "saturation", "soak")

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument(
    "parts", nargs="*", help=f"of {', '.join(USUAL + CROWDS)} (default: all but the last three)"
)
parser.add_argument("--seconds", type=int, help=f"each scenario's length in {', '.join(CROWDS)}")
parser.add_argument("--students", type=int, help="the size of the class in load")
arguments = parser.parse_args()
for part in arguments.parts or USUAL:
    if part not in USUAL + CROWDS:
        parser.error(f"there is no benchmark called {part}")
    print(f"\n## {part} (the yardstick takes {yardstick():.0f} ms)\n", flush=True)
    main = importlib.import_module(f"benchmarks.{part}").main
    taken = inspect.signature(main).parameters
    main(**{name: value for name, value in vars(arguments).items() if value and name in taken})
