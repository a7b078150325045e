import os
import shutil

import pytest

from generator.export.converters import Png, shows_text
from generator.stylesheets import with_common_fonts


def need(is_there, what):
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {what} on this machine")


@pytest.fixture
def fonts():
    need(shows_text(Png(), with_common_fonts("sans-serif")), "common font")


@pytest.fixture
def pdflatex():
    need(shutil.which("pdflatex"), "pdflatex")
