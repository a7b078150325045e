"""Checks that whatever a page refers to is there: files, anchors, its original, its language."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping

from generator.diagnostics import Diagnostic, suggest
from generator.language import catalogue_for
from generator.project import Project
from generator.publish.jobs import PageSource
from generator.publish.navigation import original_of
from generator.records import Facts

# Anchors that every browser knows, and the steps of a tree, which its script looks after.
ALWAYS_THERE = re.compile(r"|top|.+-step-\d+")


def check_pages(
    project: Project,
    sources: Mapping[str, PageSource],
    pages: Mapping[str, Facts],
    files: Collection[str],
    drafts: Collection[str],
) -> Iterator[Diagnostic]:
    for path, page in pages.items():
        source = sources[path]
        found = list(_broken_links(page, pages, files, drafts))
        if (original := original_of(page)) and original not in files:
            hint = suggest(original, pages).replace(".html", ".md")
            found.append(_about("translation_of", source.text, f"there is no page `{page['translation_of']}`", hint))
        if not (lang := page["lang"]).startswith("en") and not catalogue_for(lang, project.templates):
            message = f"there is no catalogue for `{lang}`, so generated words are in English"
            found.append(_about("lang", source.text, message, f"add templates/locales/{lang}.po"))
        yield from (each.located(str(source.file), source.text) for each in found)


def _about(key: str, text: str, message: str, help: str) -> Diagnostic:
    """A warning at a key of the front matter."""
    line = re.search(rf"(?im)^{key}\s*:", text)
    return Diagnostic(message, text.count("\n", 0, line.start()) + 1 if line else 1, 1, help, "warning")


def _broken_links(
    page: Facts, pages: Mapping[str, Facts], files: Collection[str], drafts: Collection[str]
) -> Iterator[Diagnostic]:
    def as_written(path: str) -> str:
        relative = posixpath.relpath(f"/{path}", "/" + posixpath.dirname(page["path"]))
        return relative.removesuffix(".html") + ".md" if path in pages else relative

    for target, anchor, line, column in page["links"]:
        if target.startswith("../"):
            message, help = (
                "this link leads out of the content folder",
                "move the file into it; nothing outside is published",
            )
        elif target in drafts:
            message, help = (
                "this link leads to a draft, which is not published",
                "remove `draft: true` there, or the link here",
            )
        elif target not in files:
            wanted = as_written(target).removesuffix(".html") + ".md" * target.endswith(".html")
            candidates = [path for path in files if path.endswith(posixpath.splitext(target)[1] or ".html")]
            message, help = f"there is no `{wanted}` to link to", suggest(wanted, map(as_written, candidates))
        elif target in pages and anchor not in pages[target]["anchors"] and not ALWAYS_THERE.fullmatch(anchor):
            message, help = (
                f"`{as_written(target)}` has no anchor `#{anchor}`",
                suggest(anchor, pages[target]["anchors"]),
            )
        else:
            continue
        yield Diagnostic(message, line, column, help, "warning")
