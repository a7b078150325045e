"""What the preview keeps of the last build, so that it can show a saved page without a look at any other."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from generator import TEMPLATES
from generator.diagnostics import ContentError
from generator.pages.records import PageCard, Surroundings
from generator.project import Project
from generator.publish import jobs
from generator.publish.cache import open_cache
from generator.publish.jobs import BuildContext
from generator.publish.placing import Addresses
from generator.publish.sources import SourceFile
from generator.text_files import read_file

SAMPLE = "Some *text*.\n\n```puzzle\nkind: jugs\ncapacities: [1, 2]\ngoal: 1\n```\n"


class KeptPlan(Struct, frozen=True):
    context: BuildContext
    addresses: Addresses
    surroundings: Mapping[str, Surroundings]  # by source, of each page that is no index
    assets_key: str  # of the theme, and of the files that are copied
    has_own_scripts: bool

    def files_of(self, file: SourceFile) -> dict[str, bytes]:
        """A page as it is now, among the others as they were. What is solved for it, the next build finds cached."""
        text = read_file(file.path, str)
        if not text:  # an editor empties a file before it writes it
            return {}
        source = self.addresses.source(file, text)
        result = jobs.render(self.context, source, None)
        if not (result.page and result.page.record):
            raise ContentError(*result.problems)
        return dict(jobs.page_files(self.context, source, result.page.record.card, self.surroundings[file.address]))

    def not_found_page(self) -> bytes:
        """A site without an address has none among its files."""
        return dict(jobs.listing_files(self.context, "404.html", "404.html", [], "index.html"))["404.html"]

    def warm_up(self) -> None:
        """Loads the libraries and the templates, which a build that found everything cached has not."""
        project = self.context.project
        source = self.addresses.source(SourceFile(project.content / "page.md", "page.html"), SAMPLE)
        # The site's own templates may need front matter.
        with open_cache(project.content, read=False, write=False) as scratch, suppress(ContentError):
            card = PageCard("page.html", project.settings.lang)
            list(jobs.page_files(replace(self.context, cache=scratch), source, card, Surroundings()))


def has_own_scripts(project: Project, theme: Mapping[str, Path]) -> bool:
    """They may work on a page's text as it loads, and would miss any that came later."""
    own = [file for file in theme.values() if not file.is_relative_to(TEMPLATES)]
    in_templates = (b"<script" in file.read_bytes().lower() for file in own if file.suffix == ".html")
    return project.settings.unsafe_html or any(file.suffix == ".js" for file in own) or any(in_templates)
