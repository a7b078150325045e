"""`python -m benchmarks [SECTION ...]` prints the tables of docs/speed.md."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

SECTIONS = ("builds", "surveys", "methods", "constraints", "features", "exports", "browser")

if unknown := set(sys.argv[1:]) - set(SECTIONS):
    raise SystemExit(f"unknown section {min(unknown)}: choose from {', '.join(SECTIONS)}")
for section in sys.argv[1:] or SECTIONS:
    with TemporaryDirectory() as scratch:
        import_module(f"benchmarks.{section}").run(Path(scratch))
