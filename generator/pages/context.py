"""What rendering a page needs from the build around it."""

from collections.abc import Callable
from dataclasses import dataclass

from generator.project import Project
from generator.records import Store

# In a remembered figure these stand for what only its page can choose: prefixes for ids and files, and levels.
ID_PREFIX, FILE_PREFIX, HEADING_LEVEL, SUBHEADING_LEVEL = "\x01", "\x02", "\x03", "\x04"


@dataclass(frozen=True)
class PageContext:
    project: Project
    store: Store
    figure_fingerprint: str  # of the code, templates and catalogues that figures depend on
    watcher: Callable[[str, int], None] | None = None
