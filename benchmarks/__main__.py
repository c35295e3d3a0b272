import argparse
import importlib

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
arguments = parser.parse_args()
for part in arguments.parts or USUAL:
    if part not in USUAL + CROWDS:
        parser.error(f"there is no benchmark called {part}")
    print(f"\n## {part} (the yardstick takes {yardstick():.0f} ms)\n", flush=True)
    length = [arguments.seconds] if arguments.seconds and part in CROWDS else []
    importlib.import_module(f"benchmarks.{part}").main(*length)
