"""Checks that whatever a page refers to is there: files, anchors, its original, its language."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from generator.addresses import Link
from generator.diagnostics import Diagnostic, Place, located, suggest, warning
from generator.language import catalogue_for
from generator.pages.records import PageRecord
from generator.project import Project
from generator.publish.jobs import PageSource
from generator.publish.translations import original_of

# Every browser knows these anchors.
ALWAYS_THERE = ("", "top")
# A tree or a race lists only its position 0 among a page's anchors, and its script looks after the others.
POSITION = re.compile(r"-(step|visit)-[0-9]+$")
# Finding the nearest name takes a look at every other, so only the first broken links of a build get one.
SUGGESTIONS = 10


class LinkChecker:
    def __init__(self, pages: Mapping[str, PageRecord], files: Collection[str], drafts: Collection[str]) -> None:
        self.pages, self.files, self.drafts = pages, files, drafts
        self.by_address = {page.card.path: page for page in pages.values()}
        self.suggestions_left = SUGGESTIONS

    def check_pages(self, project: Project, sources: Mapping[str, PageSource]) -> Iterator[Diagnostic]:
        for address, page in self.pages.items():
            source = sources[address]
            found = [*page.warnings, *filter(None, (self._problem_of(link, page) for link in page.links))]
            if (
                (original := original_of(page, self.pages))
                and original not in self.pages
                and original not in self.files
            ):
                help = self._help(original, lambda: self.pages).replace(".html", ".md")
                found.append(
                    _about("translation_of", source.text, f"there is no page `{page.card.translation_of}`", help)
                )
            if not (lang := page.card.lang).startswith("en") and not catalogue_for(lang, project.templates):
                message = f"there is no catalogue for `{lang}`, so generated words are in English"
                found.append(_about("lang", source.text, message, f"add templates/locales/{lang}.po"))
            yield from located(found, source.file, source.text) if found else ()

    def _problem_of(self, link: Link, page: PageRecord) -> Diagnostic | None:
        target, anchor, place = link
        if f"{target}/index.html" in self.files:  # an alias, to which a host adds the slash
            return None
        if target.startswith("../"):
            help = "move the file into it; nothing outside is published"
            return warning("this link leads out of the content folder", place, help)
        if target not in self.files and target in self.drafts:
            return warning(
                "this link leads to a draft, which is not published", place, "publish it, or remove the link"
            )
        if target not in self.files:
            wanted = re.sub(r"\.html$", ".md", self._as_written(target, page))
            suffix = posixpath.splitext(target)[1] or ".html"
            help = self._help(
                wanted, lambda: (self._as_written(each, page) for each in self.files if each.endswith(suffix))
            )
            return warning(f"there is no `{wanted}` to link to", place, help)
        other = self.by_address.get(target)
        if other and not _has_anchor(other, anchor):
            message = f"`{self._as_written(target, page)}` has no anchor `#{anchor}`"
            return warning(message, place, self._help(anchor, lambda: other.anchors))
        return None

    def _as_written(self, address: str, page: PageRecord) -> str:
        other = self.by_address.get(address)
        path = other.source.removesuffix(".html") + ".md" if other else address
        return posixpath.relpath(f"/{path}", "/" + posixpath.dirname(page.source))

    def _help(self, name: str, known: Callable[[], Iterable[str]]) -> str:
        self.suggestions_left -= 1
        return suggest(name, sorted(known())) if self.suggestions_left >= 0 else "check its spelling"


def _has_anchor(page: PageRecord, anchor: str) -> bool:
    return anchor in ALWAYS_THERE or anchor in page.anchors or POSITION.sub(r"-\1-0", anchor) in page.anchors


def _about(key: str, text: str, message: str, help: str) -> Diagnostic:
    """A warning at a key of the front matter."""
    line = re.search(rf"(?im)^{key}\s*[:=]", text)
    return warning(message, Place(text.count("\n", 0, line.start()) + 1 if line else 1), help)
