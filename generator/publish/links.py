"""Checks that every link within the site leads somewhere."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from generator.diagnostics import Diagnostic, suggest

# Anchors that every browser knows, and the steps of a tree, which its script looks after.
ALWAYS_THERE = re.compile(r"|top|.+-step-\d+")


def broken_links(
    page: Mapping[str, Any], pages: Mapping[str, Mapping[str, Any]], files: Collection[str], drafts: Collection[str]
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
