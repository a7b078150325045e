"""What rendering a page needs from the build around it."""

import re
from collections.abc import Callable

from msgspec import Struct

from generator.data_files import DataFolder
from generator.project import Project
from generator.records import Store

MAY_VARY = re.compile(r"(?i)\bvary[\"']?\s*[:：]")
MAY_READ_FILE = re.compile(r"(?i)\bfile[\"']?\s*[:：]")


class PageContext(Struct, frozen=True):
    project: Project
    store: Store
    figure_fingerprint: str  # of the code, templates and catalogues that figures depend on
    watcher: Callable[[str, int], None] | None = None
    variant: int = 0  # the page itself has no number, and draws variant 1
    seed: str = ""  # from the page's front matter
    folder: DataFolder | None = None  # the page's own
