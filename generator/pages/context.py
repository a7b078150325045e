"""What rendering a page needs from the build around it."""

from collections.abc import Callable
from dataclasses import dataclass

from generator.project import Project
from generator.records import Store


@dataclass(frozen=True)
class PageContext:
    project: Project
    store: Store
    figure_fingerprint: str  # of the code, templates and catalogues that figures depend on
    watcher: Callable[[str, int], None] | None = None
