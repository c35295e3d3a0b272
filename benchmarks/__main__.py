import argparse
import importlib

USUAL = ("pages", "maths", "controls", "large", "reader")

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument(
    "parts", nargs="*", help=f"of {', '.join(USUAL)}, load and soak (default: all but the last two)"
)
for part in parser.parse_args().parts or USUAL:
    if part not in (*USUAL, "load", "soak"):
        parser.error(f"there is no benchmark called {part}")
    print(f"\n## {part}\n", flush=True)
    importlib.import_module(f"benchmarks.{part}").main()
