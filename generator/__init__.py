"""Puzzlepress: a static site generator for puzzle explanations."""

from pathlib import Path

__version__ = "0.1.0"

PACKAGE = Path(__file__).parent
# A wheel carries the templates inside the package; a checkout keeps them beside it.
TEMPLATES = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"
