"""Print each benchmark's results as Markdown."""

import argparse
import os
import platform
import time
from importlib import import_module
from importlib.metadata import version

USUAL = (
    "library",
    "browser",
    "phone",
    "weight",
    "classroom",
    "joining",
    "room",
    "everything",
    "lessons",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", default=USUAL, help=f"{', '.join(USUAL)}, or soak")
parser.add_argument("--seed", type=int, default=0, help="draws other tables")
args = parser.parse_args()

libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scikit-learn", "streamlit"))
print(
    f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, {libraries}"
)
for part in args.parts:
    started = time.monotonic()
    import_module(f"benchmarks.{part}").run(args.seed)
    print(f"\n(`{part}` took {time.monotonic() - started:.0f} s.)", flush=True)
